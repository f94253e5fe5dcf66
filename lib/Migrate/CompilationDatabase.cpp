#include "cu2cl/Migrate/CompilationDatabase.h"
#include "Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using cu2cl::migrate::normalPath;

namespace cu2cl {
namespace {

/// The parser recurses, so deep nesting is turned away before it can exhaust the stack.
bool nestsTooDeeply(StringRef Text) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    if (Text[I] == '"')
      InString = !InString;
    else if (InString)
      I += Text[I] == '\\';
    else
      Depth += int(Text[I] == '[' || Text[I] == '{') - int(Text[I] == ']' || Text[I] == '}');
  }
  return Depth > MaxDepth;
}

Expected<json::Value> readJSON(StringRef File) {
  if (sys::fs::exists(File) && !sys::fs::is_regular_file(File))
    return createStringError("not a regular file");
  auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  if (nestsTooDeeply(Text))
    return createStringError("the JSON nests too deeply");
  return json::parse(Text);
}

Expected<std::vector<std::string>> commandWords(const json::Object &Entry) {
  std::vector<std::string> Words;
  if (const json::Array *Arguments = Entry.getArray("arguments")) {
    for (const json::Value &Argument : *Arguments) {
      if (!Argument.getAsString())
        return createStringError("\"arguments\" holds something other than a string");
      Words.push_back(Argument.getAsString()->str());
    }
  } else if (std::optional<StringRef> Command = Entry.getString("command")) {
    Words = splitCommand(*Command);
  }
  if (Words.empty())
    return createStringError("it has neither \"command\" nor \"arguments\"");
  return Words;
}

/// Adds the entry's command to `Commands`, unless it compiles another language.
Error readEntry(const json::Value &Value, StringRef Folder, std::vector<CompileCommand> &Commands) {
  const json::Object *Entry = Value.getAsObject();
  if (!Entry || Entry->getString("file").value_or("").empty())
    return createStringError("it has no \"file\"");
  Expected<std::vector<std::string>> Words = commandWords(*Entry);
  if (!Words)
    return Words.takeError();
  std::string Directory = normalPath(Entry->getString("directory").value_or("."), Folder);
  std::string File = normalPath(*Entry->getString("file"), Directory);
  Expected<std::optional<CompileCommand>> Command = readCompileCommand(*Words, File, Directory);
  if (!Command)
    return Command.takeError();
  if (!*Command)
    return Error::success();
  if (std::optional<StringRef> Output = Entry->getString("output");
      Output && (*Command)->Output.empty())
    (*Command)->Output = normalPath(*Output, Directory);
  Commands.push_back(std::move(**Command));
  return Error::success();
}

} // namespace

Expected<CompilationDatabase> CompilationDatabase::load(StringRef Path) {
  SmallString<256> File(Path);
  if (sys::fs::is_directory(File))
    sys::path::append(File, "compile_commands.json");
  Expected<json::Value> Root = readJSON(File);
  if (!Root)
    return createFileError(File, Root.takeError());
  if (!Root->getAsArray())
    return createFileError(File, createStringError("expected a list of commands"));

  std::string Folder = normalPath(sys::path::parent_path(File), "");
  CompilationDatabase Database;
  for (auto [Index, Entry] : enumerate(*Root->getAsArray()))
    if (Error Failure = readEntry(Entry, Folder, Database.Commands))
      return createFileError(File, createStringError("entry " + Twine(Index + 1) + ": " +
                                                     toString(std::move(Failure))));
  return Database;
}

const CompileCommand *CompilationDatabase::find(StringRef File) const {
  std::string Path = normalPath(File, "");
  for (const CompileCommand &Command : Commands)
    if (Command.Input.Path == Path || sys::fs::equivalent(Command.Input.Path, Path))
      return &Command;
  return nullptr;
}

} // namespace cu2cl
