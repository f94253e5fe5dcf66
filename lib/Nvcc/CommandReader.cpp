#include "cu2cl/Nvcc/CommandReader.h"
#include "Flags.h"
#include "OptionTable.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace cu2cl::nvcc;

namespace cu2cl {
namespace {

std::optional<Language> languageOf(FileKind Kind) {
  if (Kind == FileKind::Linkable || Kind == FileKind::Unknown)
    return std::nullopt;
  return Kind == FileKind::Cuda ? Language::Cuda
         : Kind == FileKind::C  ? Language::C
                                : Language::Cxx;
}

Expected<Options> readNvccCommand(ArrayRef<std::string> Arguments, StringRef Directory) {
  Diagnostics Diags;
  Options Opts = parseOptions(Arguments, Diags, Directory);
  // A flag that cu2cl-nvcc refuses, such as -ptx, does not change how the source reads.
  for (const Diagnostic &D : Diags.all())
    if (StringRef(D.Message).contains("options file"))
      return createStringError(D.Message);
  return Opts;
}

/// Clang's spellings of what shapes device code.
void readClangDeviceFlag(StringRef Word, Options &Opts) {
  if (Word == "-fgpu-rdc" || Word == "-fcuda-rdc")
    Opts.Relocatable = true;
  else if (Word == "-fgpu-flush-denormals-to-zero" || Word == "-fcuda-flush-denormals-to-zero")
    Opts.Code.Ftz = true;
  else if (Word.consume_front("-ffp-contract="))
    Opts.Code.Fmad = Word != "off";
  else if (Word.consume_front("--cuda-gpu-arch=") || Word.consume_front("--offload-arch="))
    for (StringRef Name : split(Word, ','))
      findOption("arch")->Apply(Opts, Name);
}

/// All of a host compiler's flags are what nvcc would call host flags.
Expected<Options> readHostCommand(ArrayRef<std::string> Arguments, StringRef Directory) {
  SmallVector<const char *> Expanded;
  for (const std::string &Argument : Arguments)
    Expanded.push_back(Argument.c_str());
  BumpPtrAllocator Memory;
  if (Error Failure = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                          .setCurrentDir(Directory)
                          .expandResponseFiles(Expanded))
    return Failure;
  Options Opts;
  Opts.HostFlags.assign(Expanded.begin(), Expanded.end());
  StringRef Previous;
  for (StringRef Word : Opts.HostFlags) {
    if (Word.starts_with("@"))
      return createStringError("cannot read options file '" + Word.drop_front() + "'");
    if (Previous == "-o")
      Opts.Output = Word;
    else if (Previous == "-x" || Word.consume_front("-x"))
      Opts.Language = StringSwitch<FileKind>(Word)
                          .Cases({"cuda", "cu"}, FileKind::Cuda)
                          .Case("c++", FileKind::Cxx)
                          .Case("c", FileKind::C)
                          .Default(FileKind::Unknown);
    readClangDeviceFlag(Word, Opts);
    Previous = Word.empty() ? "-x" : Word;
  }
  return Opts;
}

} // namespace

void addLibrary(TranslationOptions &User, const TranslationOptions &Library) {
  User.Libraries.push_back(Library.Input);
  if (!Library.fusesMultiplyAdd())
    User.Fmad = false;
}

std::optional<Language> languageOfFile(StringRef Path) { return languageOf(kindOfFile(Path)); }

std::vector<std::string> splitCommand(StringRef Text) { return splitWords(Text); }

std::string withAbsolutePath(StringRef Flag, StringRef Directory) {
  if (Flag.consume_front("-I") || Flag.consume_front("-iquote"))
    return "-I" + absolutePath(Flag, Directory);
  if (Flag.consume_front("-isystem") || Flag.consume_front("-idirafter"))
    return "-isystem" + absolutePath(Flag, Directory);
  // Otherwise the file is found on the include path.
  if (StringRef File = Flag;
      File.consume_front("-include") && sys::fs::exists(absolutePath(File, Directory)))
    return "-include" + absolutePath(File, Directory);
  return Flag.str();
}

Expected<std::optional<CompileCommand>> readCompileCommand(ArrayRef<std::string> Words,
                                                           StringRef File, StringRef Directory) {
  // A launcher such as ccache may come first.
  const std::string *Nvcc = find_if(Words.take_front(2), [](StringRef Word) {
    return sys::path::filename(Word).contains("nvcc") && !Word.starts_with("-") &&
           !languageOfFile(Word);
  });
  Expected<Options> Opts = Nvcc != Words.take_front(2).end()
                               ? readNvccCommand({Nvcc + 1, Words.end()}, Directory)
                               : readHostCommand(Words.drop_front(), Directory);
  if (!Opts)
    return Opts.takeError();
  std::optional<Language> Kind = languageOf(Opts->Language.value_or(kindOfFile(File)));
  if (!Kind)
    return std::nullopt;

  CompileCommand Command{deviceSideOptions(*Opts, File), *Kind, "",
                         is_contained(Opts->HostFlags, "-fopenmp")};
  Command.Input.Directory = Directory;
  if (!Opts->Output.empty())
    Command.Output = absolutePath(Opts->Output, Directory);
  for (std::string &Flag : Command.Input.Flags)
    Flag = withAbsolutePath(Flag, Directory);
  // The device side raises old C++ standards, and would take C11 for one.
  if (*Kind == Language::C) {
    auto IsStandard = [](StringRef Flag) { return Flag.starts_with("-std="); };
    erase_if(Command.Input.Flags, IsStandard);
    copy_if(Opts->HostFlags, std::back_inserter(Command.Input.Flags), IsStandard);
  }
  return Command;
}

} // namespace cu2cl
