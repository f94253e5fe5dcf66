// Reads macros out of build files. It runs nothing, so it takes only what is literal and
// unconditional; a compilation database is the way to get the rest.

#include "Guesses.h"
#include "llvm/ADT/StringExtras.h"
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

std::vector<std::string> wordsOfMakefile(StringRef Text) {
  static const Regex Assignment(
      "^ *(override +|export +)?([A-Z_]*(FLAGS|DEFINES|DEFS|OPTIONS|OPTS))"
      "[ \t]*[:+?]?=(.*)$");
  static const Regex SpecialBuild("DEBUG|DBG|EMU|PROF|TEST|WIN|OMP|MPI");
  std::vector<std::string> Words;
  int Depth = 0;
  for (const std::string &Line : statements(Text, [](StringRef L) { return L.ends_with("\\"); })) {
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
  for (const std::string &Line :
       statements(Text, [](StringRef L) { return L.count('(') > L.count(')'); })) {
    std::string Command = StringRef(Line).split('(').first.trim().lower();
    Depth += int(is_contained({"if", "function", "macro", "foreach"}, Command)) -
             int(is_contained({"endif", "endfunction", "endmacro", "endforeach"}, Command));
    if (Depth != 0 || !StringRef(Command).ends_with("_definitions") || Command[0] == 'r')
      continue;
    std::vector<std::string> Arguments =
        splitCommand(StringRef(Line).split('(').second.rsplit(')').first);
    bool NamesTarget = Command[0] == 't' && !Arguments.empty();
    for (StringRef Argument : drop_begin(Arguments, NamesTarget))
      if (!is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, Argument))
        Words.push_back((Argument.starts_with("-") ? "" : "-D") + Argument.str());
  }
  return Words;
}

} // namespace

std::vector<std::string> flagsOfBuildFile(StringRef Name, StringRef Text) {
  static const Regex Literal("^(-D[A-Za-z_][A-Za-z0-9_]*(=[^$`]*)?|--?std=c\\+\\+2[0-9a-c])$");
  std::map<std::string, std::set<std::string>> ByName;
  for (const std::string &Word :
       Name == "CMakeLists.txt" ? wordsOfCMakeLists(Text) : wordsOfMakefile(Text))
    if (std::string Flag = "-" + StringRef(Word).ltrim('-').str(); Literal.match(Word))
      ByName[Flag.substr(0, Flag.find('='))].insert(Flag);
  std::vector<std::string> Flags;
  for (const std::set<std::string> &Values : make_second_range(ByName))
    if (Values.size() == 1)
      Flags.push_back(*Values.begin());
  return Flags;
}

} // namespace cu2cl::migrate
