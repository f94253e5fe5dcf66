// Reads flags out of build files. It runs nothing, so it takes only what is literal and
// unconditional; a compilation database is the way to get the rest.

#include "Guesses.h"
#include "Paths.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

/// The lines without comments. A line that `Continues` is joined with the next.
std::vector<std::string> statements(StringRef Text, function_ref<bool(StringRef)> Continues) {
  std::vector<std::string> Found(1);
  for (StringRef Line : split(Text, '\n')) {
    Found.back() += Line.split('#').first.rtrim();
    if (!Continues(Found.back()))
      Found.emplace_back();
    else if (Found.back().back() == '\\')
      Found.back().back() = ' ';
    else
      Found.back() += ' ';
  }
  return Found;
}

std::vector<std::string> makeLines(StringRef Text) {
  return statements(Text, [](StringRef Line) { return Line.ends_with("\\"); });
}

std::vector<std::string> cmakeCommands(StringRef Text) {
  return statements(Text, [](StringRef Line) { return Line.count('(') > Line.count(')'); });
}

std::string nameOfCommand(StringRef Line) { return Line.split('(').first.trim().lower(); }

/// Without the target that a `target_` command names, and without its keywords.
std::vector<std::string> valuesOfCommand(StringRef Line) {
  std::vector<std::string> Values = splitCommand(Line.split('(').second.rsplit(')').first);
  if (!Values.empty() && Line.ltrim().starts_with_insensitive("target_"))
    Values.erase(Values.begin());
  erase_if(Values,
           [](StringRef Value) { return is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, Value); });
  return Values;
}

std::vector<std::string> wordsOfMakefile(StringRef Text) {
  static const Regex Assignment(
      "^ *(override +|export +)?([A-Z_]*(FLAGS|DEFINES|DEFS|OPTIONS|OPTS))"
      "[ \t]*[:+?]?=(.*)$");
  static const Regex SpecialBuild("DEBUG|DBG|EMU|PROF|TEST|WIN|OMP|MPI");
  std::vector<std::string> Words;
  int Depth = 0;
  for (const std::string &Line : makeLines(Text)) {
    StringRef Keyword = StringRef(Line).ltrim().take_while(isAlpha);
    Depth +=
        int(is_contained({"ifdef", "ifndef", "ifeq", "ifneq"}, Keyword)) - (Keyword == "endif");
    SmallVector<StringRef> Parts;
    if (Depth == 0 && Assignment.match(Line, &Parts) &&
        (Parts[2].starts_with("COMP") || !SpecialBuild.match(Parts[2])))
      append_range(Words, splitCommand(Parts[4]));
  }
  return Words;
}

std::vector<std::string> wordsOfCMakeLists(StringRef Text) {
  std::vector<std::string> Words;
  int Depth = 0;
  for (const std::string &Line : cmakeCommands(Text)) {
    std::string Command = nameOfCommand(Line);
    Depth += int(is_contained({"if", "function", "macro", "foreach"}, Command)) -
             int(is_contained({"endif", "endfunction", "endmacro", "endforeach"}, Command));
    if (Depth != 0 || !StringRef(Command).ends_with("_definitions") || Command[0] == 'r')
      continue;
    for (StringRef Argument : valuesOfCommand(Line))
      Words.push_back((Argument.starts_with("-") ? "" : "-D") + Argument.str());
  }
  return Words;
}

} // namespace

std::optional<BuildFile> nearestBuildFile(const CodeBase &Code, StringRef Source) {
  for (StringRef Folder = sys::path::parent_path(Source);
       isWithin(Folder, Code.Root) && !Folder.empty(); Folder = sys::path::parent_path(Folder))
    for (StringRef Name : {"GNUmakefile", "makefile", "Makefile", "CMakeLists.txt"})
      if (auto File = Code.Files.find((Folder + "/" + Name).str()); File != Code.Files.end()) {
        ErrorOr<std::string> Text = readFile(File->first);
        return BuildFile{File->second.Path, Name == "CMakeLists.txt", Text ? *Text : ""};
      }
  return std::nullopt;
}

std::vector<std::string> librariesOfBuildFile(const BuildFile &File) {
  static const Regex Plain("^[A-Za-z_][A-Za-z0-9_+.-]*$");
  static const Regex Provided(
      "^(cu(da|blas|fft|rand|sparse|libos).*|cutil.*|nv.*|OpenCL|c|m|pthread|stdc\\+\\+|g?omp)$");
  std::vector<std::string> Names;
  auto Add = [&](StringRef Name) {
    if (Plain.match(Name) && !Provided.match(Name))
      Names.push_back(Name.str());
  };
  for (const std::string &Line : cmakeCommands(File.IsCMake ? StringRef(File.Text) : ""))
    if (StringRef(nameOfCommand(Line)).ends_with("link_libraries"))
      for (StringRef Value : valuesOfCommand(Line))
        Add(Value);
  for (StringRef Line : split(File.Text, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line.split('#').first, Words, " \t\r=\"'()");
    for (StringRef Word : Words)
      if (Word.consume_front("-l"))
        Add(Word);
  }
  return Names;
}

std::string programOfBuildFile(const BuildFile &File) {
  static const Regex Executable("^ *add_executable *\\( *([^ )]+)", Regex::IgnoreCase);
  static const Regex Rule("^([A-Za-z0-9_-]+) *:([^=]|$)");
  std::set<std::string> Names;
  std::string Target;
  for (const std::string &Line : File.IsCMake ? cmakeCommands(File.Text) : makeLines(File.Text)) {
    StringRef Text = Line;
    SmallVector<StringRef> Parts;
    if (File.IsCMake && Executable.match(Text, &Parts))
      Names.insert(Parts[1].str());
    else if (!File.IsCMake && !Text.starts_with("\t"))
      Target = Rule.match(Text, &Parts) ? Parts[1] : "";
    else if (!Target.empty() && (Text.contains("-o $@") || Text.contains("-o " + Target)))
      Names.insert(Target);
  }
  return Names.size() == 1 && !StringRef(*Names.begin()).contains('$') ? *Names.begin() : "";
}

std::vector<std::string> flagsOfBuildFile(const BuildFile &File) {
  static const Regex Literal("^(-D[A-Za-z_][A-Za-z0-9_]*(=[^$`]*)?|--?std=c\\+\\+2[0-9a-c])$");
  std::map<std::string, std::set<std::string>> ByName;
  for (const std::string &Word :
       File.IsCMake ? wordsOfCMakeLists(File.Text) : wordsOfMakefile(File.Text))
    if (std::string Flag = "-" + StringRef(Word).ltrim('-').str(); Literal.match(Word))
      ByName[Flag.substr(0, Flag.find('='))].insert(Flag);
  std::vector<std::string> Flags;
  for (const std::set<std::string> &Values : make_second_range(ByName))
    if (Values.size() == 1)
      Flags.push_back(*Values.begin());
  return Flags;
}

} // namespace cu2cl::migrate
