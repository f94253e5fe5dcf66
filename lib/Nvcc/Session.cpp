#include "Session.h"
#include "Kinds.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

std::string hostCompiler(const Options &Opts) {
  std::string Name = Opts.HostCompiler;
  if (Name.empty())
    Name = sys::Process::GetEnv("NVCC_CCBIN").value_or("g++");
  return sys::fs::is_directory(Name) ? Name + "/g++" : Name;
}

} // namespace

bool Session::report(Diagnostics &Diags) const {
  if (!Opts.Warnings)
    erase_if(Diags.all(), [](const Diagnostic &D) { return D.Level == Severity::Warning; });
  Diags.print(errs());
  return !Diags.hasErrors();
}

bool Session::fail(const DiagnosticKind &Kind, const Twine &Message) const {
  Diagnostics Diags;
  Diags.error(Kind, {}, Message.str());
  return report(Diags);
}

void Session::trace(const Twine &Step) const {
  if (Opts.Verbose)
    errs() << "#$ " << Step << '\n';
}

std::optional<std::string> Session::scratchFile(const Twine &Name) {
  if (!Scratch) {
    Expected<ScratchDirectory> Folder = ScratchDirectory::create();
    if (!Folder) {
      fail(diag::UnwritableOutput,
           "cannot make a temporary folder: " + toString(Folder.takeError()));
      return std::nullopt;
    }
    Scratch.emplace(std::move(*Folder));
  }
  return Scratch->path((Twine(++ScratchFiles) + "-" + Name).str());
}

bool Session::write(StringRef Path, StringRef Contents) const {
  if (Opts.DryRun)
    return true;
  if (Error Failure = writeFileAtomically(Path, Contents))
    return fail(diag::UnwritableOutput,
                "cannot write '" + Path + "': " + toString(std::move(Failure)));
  return true;
}

std::optional<int> Session::run(const Words &Command) const {
  trace(joinWords(Command));
  if (Opts.DryRun)
    return 0;
  std::string Reason = "it is not on PATH";
  if (ErrorOr<std::string> Program = sys::findProgramByName(Command.front())) {
    SmallVector<StringRef> Arguments(Command.begin(), Command.end());
    int Status = sys::ExecuteAndWait(*Program, Arguments, std::nullopt, {}, 0, 0, &Reason);
    if (Status >= 0)
      return Status;
  }
  fail(diag::HostToolFailed, "cannot run '" + Command.front() + "': " + Reason);
  return std::nullopt;
}

bool Session::runHostCompiler(const Words &Arguments) const {
  Words Command = {hostCompiler(Opts)};
  append_range(Command, Arguments);
  return run(Command) == 0;
}

std::string joinWords(const Words &Command) {
  std::string Line;
  raw_string_ostream Out(Line);
  ListSeparator Space(" ");
  for (const std::string &Word : Command) {
    Out << Space;
    sys::printArg(Out, Word, /*Quote=*/false);
  }
  return Line;
}

} // namespace cu2cl::nvcc
