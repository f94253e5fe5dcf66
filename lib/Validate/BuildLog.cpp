#include "BuildLog.h"
#include "cu2cl/Support/Replace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cu2cl {

constexpr char SourceMark[] = "cu2cl-marked-source";

std::string markSource(StringRef Source, ArrayRef<std::string> Macros) {
  // Drivers split their options at spaces, and disagree about quotes, so macros become directives.
  std::string Text;
  for (StringRef Macro : Macros) {
    auto [Name, Value] = Macro.drop_front(2).split('=');
    if (Macro.starts_with("-U"))
      Text += formatv("#undef {0}\n", Name);
    else
      Text +=
          formatv("#define {0} {1}\n", Name, Macro.contains('=') ? Value.split('\n').first : "1");
  }
  return (Text + "#line 1 \"" + Twine(SourceMark) + "\"\n" + Source).str();
}

std::string nameSource(StringRef Log, StringRef Name) { return replaced(Log, SourceMark, Name); }

std::vector<Note> errorsInLog(StringRef Log) {
  // PoCL puts the severity first, and adds where a macro was spelled. The others follow Clang.
  Regex Pocl("^error: ([^<]+|<[^>]+>):([0-9]+):([0-9]+)( <Spelling=.*:[0-9]+>)?: (.*)$");
  Regex Clang("^(.+):([0-9]+):([0-9]+): (fatal )?error: (.*)$");
  std::vector<Note> Errors;
  for (StringRef Line : split(Log, '\n')) {
    SmallVector<StringRef, 6> Parts;
    if (!Line.contains("error: ") || (!Pocl.match(Line, &Parts) && !Clang.match(Line, &Parts)))
      continue;
    Note Error{{Parts[1].str()}, Parts[5].trim().str()};
    if (to_integer(Parts[2], Error.Where.Line, 10) && to_integer(Parts[3], Error.Where.Column, 10))
      Errors.push_back(std::move(Error));
  }
  return Errors;
}

void reportBuildFailure(const BuildOutcome &Build, Position Where, std::vector<Note> Notes,
                        Diagnostics &Diags) {
  Diagnostic &D = Diags.error(diag::BuildFailed, std::move(Where),
                              Build.builder() + " failed while " + Build.Step + ": " + Build.Error);
  D.Notes = std::move(Notes);
  StringRef Log = StringRef(Build.Log).trim();
  D.note({}, Log.empty() ? "the build log is empty" : "the build log:\n" + Log.str());
}

} // namespace cu2cl
