#include "Nvrtc.h"
#include "Flags.h"
#include "Image.h"
#include "Kinds.h"
#include "cu2cl/Abi/Compilation.h"
#include "cu2cl/Abi/LoadableModule.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

/// Unlike nvcc, NVRTC takes an option and its value as one text, and splits none at commas.
std::optional<std::string> asSourceFlag(StringRef Option) {
  static constexpr std::pair<StringLiteral, StringLiteral> Spellings[] = {
      {"--define-macro", "-D"},   {"-D", "-D"},
      {"--undefine-macro", "-U"}, {"-U", "-U"},
      {"--include-path", "-I"},   {"-I", "-I"},
      {"-include", "-include"},   {"--pre-include", "-include"}};
  for (auto [Written, Flag] : Spellings)
    if (Option.consume_front(Written) && !Option.ltrim("= ").empty())
      return (Flag + Option.ltrim("= ")).str();
  return std::nullopt;
}

/// NVRTC's own options that ask for what is so anyway, or that tune its compiler.
bool hasNoEffect(StringRef Name) {
  return Name.contains("pch") ||
         is_contained({"builtin-move-forward", "builtin-initializer-list", "device-int128",
                       "minimal", "no-source-include", "no-cache", "version-ident", "dQ"},
                      Name);
}

struct NvrtcOptions {
  Options AsNvcc;
  bool DeviceByDefault = false;
};

NvrtcOptions readOptions(const abi::Texts &Given, Diagnostics &Diags) {
  NvrtcOptions Result;
  // The headers in memory lie in the current folder.
  Words SourceFlags = {"-I.", "-D__CUDACC_RTC__"}, Rest;
  for (StringRef Option : Given) {
    StringRef Name = Option.trim().ltrim('-').split('=').first;
    if (std::optional<std::string> Flag = asSourceFlag(Option.trim()))
      SourceFlags.push_back(*Flag);
    else if (Name == "default-device" || Name == "device-as-default-execution-space")
      Result.DeviceByDefault = true;
    else if (!hasNoEffect(Name))
      append_range(Rest, splitWords(Option));
  }
  Result.AsNvcc = parseOptions(Rest, Diags);
  append_range(Result.AsNvcc.SourceFlags, SourceFlags);
  for (const InputFile &Stray : Result.AsNvcc.Inputs)
    Diags.error(diag::NvccUnknownOption, {}, "unknown option '" + Stray.Path + "'");
  return Result;
}

} // namespace

ExitStatus answerNvrtc() {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Input = MemoryBuffer::getSTDIN();
  std::optional<abi::CompileRequest> Request =
      Input ? abi::readRequest((*Input)->getBuffer()) : std::nullopt;
  Diagnostics Diags;
  if (!Request)
    Diags.error(diag::NvccUsage, {}, "the input is no request of this release's NVRTC library");
  NvrtcOptions Chosen = readOptions(Request ? Request->Options : abi::Texts(), Diags);
  Session Build(Chosen.AsNvcc);
  if (Diags.hasErrors()) {
    Build.report(Diags);
    return Request ? WrongUsage : NotBuilt;
  }

  StringRef Name = Request->FileNames.front();
  DeviceUnit Unit{
      deviceSideOptions(Build.Opts, Name.starts_with("-") ? "./" + Name.str() : Name.str())};
  SourceInput &Source = Unit.Options.Input;
  for (auto [File, Contents] : zip(Request->FileNames, Request->FileContents))
    Source.Files.emplace(absolutePath(File), Contents);
  if (Chosen.DeviceByDefault) {
    std::string Pragma = absolutePath("cu2cl-default-device.h");
    Source.Files[Pragma] = "#pragma clang force_cuda_host_device begin\n";
    Source.Flags.insert(Source.Flags.begin(), "-include" + Pragma);
  }
  Unit.Options.NameExpressions = Request->NameExpressions;
  Translation Result = translateUnit(Build, Unit, Diags);
  if (!Build.report(Diags))
    return NotBuilt;

  abi::CompileAnswer Answer{abi::writeModule({Result.Manifest, Result.OpenCL}),
                            Result.NamedSymbols};
  for (const std::string &File : Result.Dependencies)
    if (!Source.Files.count(absolutePath(File)))
      Answer.Dependencies.push_back(File);
  outs() << abi::writeAnswer(Answer);
  return Done;
}

} // namespace cu2cl::nvcc
