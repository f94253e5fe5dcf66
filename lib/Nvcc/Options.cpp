#include "Options.h"
#include "Kinds.h"
#include "OptionTable.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

constexpr unsigned MaxOptionsFileDepth = 16;

/// Splits at commas, except inside double quotes or after a backslash.
Words splitList(StringRef Text) {
  // nvcc would tear these apart, which nobody means.
  if (Text.starts_with("-Wl,") || Text.starts_with("-Wa,"))
    return {Text.str()};
  Words Items(1);
  bool Quoted = false;
  while (!Text.empty()) {
    if (Text.consume_front("\\,")) {
      Items.back() += ',';
      continue;
    }
    Quoted ^= Text.front() == '"';
    if (Text.front() == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += Text.front();
    Text = Text.drop_front();
  }
  erase(Items, "");
  return Items;
}

struct Match {
  const OptionRow *Row = nullptr;
  /// The value, if the same word holds it.
  std::optional<StringRef> Value;
};

Match matchOption(StringRef Word) {
  StringRef Body = Word.drop_front(Word.starts_with("--") ? 2 : 1);
  auto [Name, Value] = Body.split('=');
  if (const OptionRow *Row = findOption(Name))
    return {Row, Name == Body ? std::nullopt : std::optional(Value)};
  if (Word.starts_with("--"))
    return {};
  for (StringRef Joined : {"isystem", "I", "D", "U", "L", "l", "O"})
    if (Body.consume_front(Joined))
      return {findOption(Joined), Body};
  if (Body.size() > 1 && is_contained({'t', 'm'}, Body.front()) &&
      all_of(Body.drop_front(), isDigit))
    return {findOption(Body.take_front()), Body.drop_front()};
  return {};
}

class Parser {
public:
  Parser(Diagnostics &Diags, StringRef Directory) : Diags(Diags), Directory(Directory) {}

  void parse(ArrayRef<std::string> Arguments) {
    while (!Arguments.empty()) {
      StringRef Word = Arguments.consume_front();
      if (Word.consume_front("@"))
        parseFile(Word);
      else if (Word.starts_with("-"))
        parseOption(Word, Arguments);
      else if (!Word.empty())
        Opts.Inputs.push_back({Word.str(), kindOfFile(Word)});
    }
  }

  Options finish() {
    for (InputFile &Input : Opts.Inputs)
      if (Opts.Language && Input.Kind != FileKind::Linkable)
        Input.Kind = *Opts.Language;
    if (!Opts.ForwardUnknown)
      for (const std::string &Flag : Unknown)
        Diags.error(diag::NvccUnknownOption, {},
                    "unknown option '" + Flag + "'; pass a host compiler's flag with -Xcompiler");
    return std::move(Opts);
  }

private:
  void parseOption(StringRef Word, ArrayRef<std::string> &Rest) {
    if (asksForNvidiaCode(Word.ltrim('-'))) {
      Diags.error(diag::NvccNvidiaOutput, {},
                  "'" + Word.str() +
                      "' asks for NVIDIA's code, and cu2cl makes OpenCL C; -fatbin writes a module "
                      "that cuModuleLoad takes");
      return;
    }
    auto [Row, Value] = matchOption(Word);
    if (!Row) {
      Unknown.push_back(Word.str());
      Opts.HostFlags.push_back(Word.str());
      return;
    }
    if (Row->Takes == Arity::Switch && Value)
      return misuse("'" + Word.split('=').first + "' takes no value");
    if (Row->Takes != Arity::Switch && !Value) {
      if (Rest.empty())
        return misuse("'" + Word + "' needs a value");
      Value = Rest.consume_front();
    }
    StringRef Text = Value.value_or("");
    for (const std::string &Item : Row->Takes == Arity::List ? splitList(Text) : Words{Text.str()})
      apply(*Row, Item);
  }

  void apply(const OptionRow &Row, StringRef Value) {
    if (Row.Long == "options-file")
      parseFile(Value);
    else if (Row.Apply && !Row.Apply(Opts, Value))
      misuse("'" + Value + "' is not a valid value for '--" + Row.Long + "'");
  }

  void parseFile(StringRef Path) {
    if (Diags.hasErrors())
      return;
    if (Depth == MaxOptionsFileDepth)
      return misuse("options files nest more than " + Twine(Depth) + " deep at '" + Path + "'");
    ErrorOr<std::string> Text = readFile(absolutePath(Path, Directory));
    if (!Text)
      return misuse("cannot read options file '" + Path + "': " + Text.getError().message());
    ++Depth;
    parse(splitWords(*Text));
    --Depth;
  }

  void misuse(const Twine &Message) { Diags.error(diag::NvccUsage, {}, Message.str()); }

  Diagnostics &Diags;
  StringRef Directory;
  Options Opts;
  Words Unknown;
  unsigned Depth = 0;
};

} // namespace

Options parseOptions(ArrayRef<std::string> Arguments, Diagnostics &Diags, StringRef Directory) {
  Parser Reader(Diags, Directory);
  Reader.parse(Arguments);
  return Reader.finish();
}

Words splitWords(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Found;
  cl::TokenizeGNUCommandLine(Text, Saver, Found);
  return {Found.begin(), Found.end()};
}

FileKind kindOfFile(StringRef Path) {
  if (sys::path::filename(Path).contains(".so."))
    return FileKind::Linkable;
  return StringSwitch<FileKind>(sys::path::extension(Path))
      .Case(".cu", FileKind::Cuda)
      .Case(".c", FileKind::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, FileKind::Cxx)
      .Cases({".o", ".obj", ".a", ".lib", ".so"}, FileKind::Linkable)
      .Default(FileKind::Unknown);
}

} // namespace cu2cl::nvcc
