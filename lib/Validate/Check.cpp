#include "cu2cl/Validate/Check.h"

#include "Build.h"
#include "BuildLog.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl {
namespace {

std::string describeCharacter(StringRef Character) {
  const UTF8 *Begin = Character.bytes_begin();
  UTF32 Code = 0;
  convertUTF8Sequence(&Begin, Character.bytes_end(), &Code, lenientConversion);
  StringRef Name = Code == 0xA0                       ? "a no-break space"
                   : Code == 0x200B || Code == 0xFEFF ? "a zero-width space"
                   : Code >= 0x2018 && Code <= 0x201F ? "a curly quote"
                   : Code >= 0x2010 && Code <= 0x2015 ? "a dash"
                                                      : "a character that is not ASCII";
  return formatv("{0} (U+{1:X-4})", Name, Code);
}

void reportHiddenCharacters(StringRef Bytes, const CleanSource &Source, const std::string &File,
                            Diagnostics &Diags) {
  constexpr size_t MaxReported = 10;
  if (Bytes.starts_with("\xEF\xBB\xBF"))
    Diags.warning(
        diag::HiddenCharacter, {File, 1, 1},
        "the file starts with a byte order mark (BOM, U+FEFF), which some drivers reject");
  for (const auto &[Offset, Character] : ArrayRef(Source.StrayCharacters).take_front(MaxReported))
    Diags.warning(diag::HiddenCharacter, positionAt(Source.Text, Offset, File),
                  "the code holds " + describeCharacter(Character));
  if (Bytes.rtrim().ends_with("\x1A"))
    Diags.warning(diag::HiddenCharacter, positionAt(Source.Text, Source.Text.size(), File),
                  "the file ends with Ctrl-Z (U+001A)");
}

/// Lets the driver find the headers beside the file, as a C compiler would, and warns that the
/// user's own program has to do the same.
void findHeadersBeside(ArrayRef<std::string> Headers, CheckOptions &Options, Diagnostics &Diags) {
  std::string Folder = absolutePath(sys::path::parent_path(Options.FileName));
  for (const std::string &Header : Headers) {
    auto Holds = [&](StringRef Directory) { return sys::fs::exists(Directory + "/" + Header); };
    if (!Holds(Folder) || any_of(Options.IncludeDirectories, Holds))
      continue;
    Diags.warning(diag::OpenCLInclude, {Options.FileName},
                  formatv("'{0}' is beside this file, where a driver looks only if the build "
                          "options have -I {1}",
                          Header, Folder));
    Options.IncludeDirectories.push_back(Folder);
  }
}

void explainFailure(const BuildOutcome &Build, const std::string &File, Diagnostics &Diags) {
  std::vector<Note> Errors = errorsInLog(Build.Log);
  for (const Note &Error : Errors)
    if (StringRef(Error.Message).contains("' file not found"))
      Diags.error(diag::OpenCLInclude, Error.Where, Error.Message + "; name its folder with -I");
  if (Errors.empty())
    return reportBuildFailure(Build, {File}, {}, Diags);
  reportBuildFailure(Build, Errors.front().Where,
                     {{{}, "the first error is: " + Errors.front().Message}}, Diags);
}

void printSuccess(const BuildOutcome &Build, StringRef File, raw_ostream &Out) {
  if (StringRef Log = StringRef(Build.Log).trim(); !Log.empty())
    Out << Log << '\n';
  Out << File << ": " << (Build.Device ? "built on " : "accepted by ") << Build.builder();
  if (Build.Device && Build.Kernels.empty())
    Out << ", but has no kernel";
  for (const BuiltKernel &Kernel : Build.Kernels)
    Out << "\n  kernel " << Kernel.Name << ": " << Kernel.LocalBytes << " bytes of local memory";
  Out << '\n';
}

/// Gives the text to build, unless no driver could read it.
std::optional<std::string> readSource(CheckOptions &Options, Diagnostics &Diags) {
  ErrorOr<std::string> Bytes = readFile(Options.FileName);
  if (!Bytes) {
    reportUnreadable(Options.FileName, Bytes.getError(), Diags);
    return std::nullopt;
  }
  if (Options.FileName == "-")
    Options.FileName = "<stdin>";
  std::vector<std::string> Headers;
  CleanSource Source = cleanSource(*Bytes, [&](StringRef Name, bool Quoted) {
    if (Quoted)
      Headers.push_back(Name.str());
    return Name.str();
  });
  if (Source.Refusal) {
    Diags.all().emplace_back(*Source.Refusal).Where.File = Options.FileName;
    return std::nullopt;
  }
  StringRef Text = StringRef(*Bytes);
  if (Text.drop_back(!Text.empty()).contains('\0')) {
    Diags.error(diag::HiddenCharacter, {Options.FileName},
                "the file is UTF-16 or UTF-32, and drivers read only UTF-8");
    return std::nullopt;
  }
  reportHiddenCharacters(Text, Source, Options.FileName, Diags);
  findHeadersBeside(Headers, Options, Diags);
  // The mark is harmless only at the very start, and a `#line` goes there.
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

} // namespace

bool checkOpenCLFile(const CheckOptions &Given, raw_ostream &Out, Diagnostics &Diags) {
  CheckOptions Options = Given;
  std::optional<std::string> Source = readSource(Options, Diags);
  if (!Source)
    return false;
  for (const BuildOutcome &Build : buildEverywhere(*Source, Options, Diags)) {
    if (!Build.Error.empty()) {
      explainFailure(Build, Options.FileName, Diags);
      continue;
    }
    bool Fits = true;
    for (const BuiltKernel &Kernel : Build.Kernels)
      if (Build.Device && checkLocalMemory(Kernel, *Build.Device, {Options.FileName}, Diags))
        Fits = false;
    if (Fits)
      printSuccess(Build, Options.FileName, Out);
  }
  return !Diags.hasErrors();
}

} // namespace cu2cl
