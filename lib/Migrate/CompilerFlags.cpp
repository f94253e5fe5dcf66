#include "CompilerFlags.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cu2cl {
namespace {

class FlagReader {
public:
  FlagReader(StringRef File, StringRef Directory) : Kind(languageOfFile(File)) {
    Command.Input.Path = File.str();
    Command.Input.Directory = Directory.str();
  }

  Error read(ArrayRef<std::string> Words, unsigned Depth) {
    while (!Words.empty())
      if (Error Failure = readOne(Words, Depth))
        return Failure;
    return Error::success();
  }

  std::optional<CompileCommand> finish() {
    if (!Kind)
      return std::nullopt;
    Command.Kind = *Kind;
    return std::move(Command);
  }

private:
  /// Takes an option that has a value: `-Ix`, `-I x`, `-I=x`, `--include-path x` and so on.
  static std::optional<StringRef> take(ArrayRef<std::string> &Words, StringRef Short,
                                       StringRef Long, bool Joined = false) {
    for (StringRef Name : {Long, Short}) {
      StringRef Rest = Words.front();
      if (!Rest.consume_front(Name))
        continue;
      if (Rest.empty() && Words.size() > 1) {
        Rest = Words[1];
        Words = Words.drop_front();
      } else if (!Rest.consume_front("=") && !(Joined && Name == Short && !Rest.empty())) {
        continue;
      }
      Words = Words.drop_front();
      return Rest;
    }
    return std::nullopt;
  }

  std::string path(StringRef Path) const { return normalPath(Path, Command.Input.Directory); }
  void add(const Twine &Flag) { Command.Input.Flags.push_back(Flag.str()); }

  Error readFile(StringRef Name, unsigned Depth) {
    constexpr unsigned MaxDepth = 16;
    if (Depth == MaxDepth)
      return createFileError(Name, createStringError("options files nest too deeply"));
    auto Buffer = MemoryBuffer::getFile(path(Name));
    if (!Buffer)
      return createFileError(path(Name), Buffer.getError());
    return read(splitCommand((*Buffer)->getBuffer()), Depth + 1);
  }

  Error readOne(ArrayRef<std::string> &Words, unsigned Depth) {
    if (auto Name = take(Words, "-optf", "--options-file"))
      return readFile(*Name, Depth);
    if (auto Folder = take(Words, "-I", "--include-path", true))
      add("-I" + path(*Folder));
    else if (auto Folder = take(Words, "-isystem", "--system-include", true))
      add("-isystem" + path(*Folder));
    else if (auto Macro = take(Words, "-D", "--define-macro", true))
      add("-D" + *Macro);
    else if (auto Macro = take(Words, "-U", "--undefine-macro", true))
      add("-U" + *Macro);
    else if (auto File = take(Words, "-include", "--pre-include"))
      add("-include" + (sys::fs::exists(path(*File)) ? path(*File) : File->str()));
    else if (auto Standard = take(Words, "-std", "--std"))
      add("-std=" + *Standard);
    else if (auto Output = take(Words, "-o", "--output-file"))
      Command.Output = path(*Output);
    else if (auto Value = take(Words, "-rdc", "--relocatable-device-code"))
      Command.Relocatable = *Value == "true";
    else if (auto Flags = take(Words, "-Xcompiler", "--compiler-options"))
      Command.OpenMP |= Flags->contains("-fopenmp");
    else if (auto Name = take(Words, "-x", "--x"))
      Kind = StringSwitch<std::optional<Language>>(*Name)
                 .Cases({"cu", "cuda"}, Language::Cuda)
                 .Case("c++", Language::Cxx)
                 .Case("c", Language::C)
                 .Default(std::nullopt);
    else
      return readSwitch(Words.consume_front(), Depth);
    return Error::success();
  }

  Error readSwitch(StringRef Word, unsigned Depth) {
    Command.Relocatable |= Word == "-dc" || Word == "--device-c" || Word == "-fgpu-rdc";
    Command.FastMath |= Word == "--use_fast_math" || Word == "-use_fast_math";
    Command.OpenMP |= Word.starts_with("-fopenmp");
    return Word.consume_front("@") ? readFile(Word, Depth) : Error::success();
  }

  CompileCommand Command;
  std::optional<Language> Kind;
};

} // namespace

std::string normalPath(StringRef Path, StringRef Base) {
  SmallString<256> Result(absolutePath(Path, Base));
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

std::vector<std::string> splitCommand(StringRef Text) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

Expected<std::optional<CompileCommand>> interpretCommand(ArrayRef<std::string> Words,
                                                         StringRef File, StringRef Directory) {
  FlagReader Reader(File, Directory);
  if (Error Failure = Reader.read(Words.drop_front(), 0))
    return Failure;
  return Reader.finish();
}

} // namespace cu2cl
