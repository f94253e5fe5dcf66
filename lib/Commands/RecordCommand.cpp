#include "Arguments.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Process.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Verify/Verify.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cu2cl {

namespace diag {
#include "cu2cl/Support/Diagnostics/Verify.def"
} // namespace diag

namespace {

void passLimit(const Arguments &Args, OptionId Option, const char *Variable, Diagnostics &Diags) {
  const opt::Arg *Given = Args.getLastArg(Option);
  if (Given && recording::parseLimit(Given->getValue()))
    setenv(Variable, Given->getValue(), 1);
  else if (Given)
    reportUsage("'" + Given->getSpelling() +
                    "' takes a number above 0, which may end in K, M or G, or 'all'; not '" +
                    Given->getValue() + "'",
                Diags);
}

/// The loader splits its list at spaces and colons, so the library goes by a link if it has any.
Error preloadRecorder(const ScratchDirectory &Scratch) {
  std::string Library = installPrefix() + "/lib/libcu2cl-record.so";
  if (!sys::fs::exists(Library))
    return createStringError("the recorder '" + Library + "' is missing");
  if (Library.find_first_of(" :") != std::string::npos) {
    std::string Link = Scratch.path("libcu2cl-record.so");
    if (std::error_code Failure = sys::fs::create_link(std::exchange(Library, Link), Link))
      return errorCodeToError(Failure);
  }
  // A sanitizer's library must stay first.
  std::string Others = sys::Process::GetEnv("LD_PRELOAD").value_or("");
  setenv("LD_PRELOAD", ((Others.empty() ? "" : Others + ":") + Library).c_str(), 1);
  return Error::success();
}

/// The program has our streams and our terminal, and does not outlive us.
Expected<ProcessResult> runInForeground(std::vector<std::string> Command) {
  ErrorOr<std::string> Path = sys::findProgramByName(Command.front());
  if (!Path || !sys::fs::can_execute(*Path))
    return createStringError("there is no program '" + Command.front() + "'");
  std::vector<char *> Words;
  Words.reserve(Command.size() + 1);
  for (std::string &Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);
  pid_t Child = fork();
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execvp(Path->c_str(), Words.data());
    perror(Path->c_str());
    _exit(127);
  }
  // Ctrl-C is for the program. What it recorded is then still reported.
  signal(SIGINT, SIG_IGN);
  int Status = 0;
  if (Child < 0 || sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
    return errorCodeToError(errnoAsErrorCode());
  return WIFSIGNALED(Status) ? ProcessResult{0, WTERMSIG(Status)}
                             : ProcessResult{WEXITSTATUS(Status)};
}

/// Says what the run added, and returns whether that is any launch.
bool summarize(const std::string &Folder, ArrayRef<std::string> Earlier, Diagnostics &Diags) {
  size_t Launches = 0;
  uint64_t Bytes = 0;
  std::set<std::string> Kernels;
  for (const std::string &Path : verify::recordingFiles(Folder)) {
    if (is_contained(Earlier, Path))
      continue;
    try {
      recording::RecordedProcess Process(Path);
      for (const recording::Launch &Each : Process.Launches)
        Kernels.insert(Each.Symbol);
      Launches += Process.Launches.size();
      if (uint64_t Size = 0; Process.Launches.empty())
        (void)sys::fs::remove(Path);
      else if (!sys::fs::file_size(Path, Size))
        Bytes += Size;
    } catch (const recording::Problem &Cause) {
      Diags.error(diag::BadRecording, {}, Cause.what());
    }
  }
  if (Launches)
    errs() << formatv("cu2cl: recorded {0} launch{1} of {2} kernel{3} in '{4}' ({5:F1} MiB)\n",
                      Launches, Launches == 1 ? "" : "es", Kernels.size(),
                      Kernels.size() == 1 ? "" : "s", Folder, double(Bytes) / (1 << 20));
  return Launches;
}

} // namespace

void runRecord(const Arguments &Args, raw_ostream &, Diagnostics &Diags) {
  std::string Folder = Args.getLastArgValue(OPT_Output).str();
  std::vector<std::string> Command = Args.getAllArgValues(OPT_Remaining);
  if (Folder.empty() || Command.empty() || Args.hasArg(OPT_INPUT))
    reportUsage("expected 'cu2cl record -o DIR -- PROGRAM [ARGS]'", Diags);
  passLimit(Args, OPT_Launches, recording::LaunchesVariable, Diags);
  passLimit(Args, OPT_MaxSize, recording::SizeVariable, Diags);
  if (Diags.hasErrors())
    return;
  std::error_code Unwritable = sys::fs::create_directories(Folder);
  if (Unwritable || (Unwritable = sys::fs::access(Folder + "/.", sys::fs::AccessMode::Write))) {
    Diags.error(diag::UnwritableOutput, {Folder},
                "cannot write to the folder: " + Unwritable.message());
    return;
  }
  setenv(recording::FolderVariable, absolutePath(Folder).c_str(), 1);
  std::vector<std::string> Earlier = verify::recordingFiles(Folder);

  Expected<ProcessResult> Run = [&]() -> Expected<ProcessResult> {
    Expected<ScratchDirectory> Scratch = ScratchDirectory::create();
    if (Error Failure = Scratch ? preloadRecorder(*Scratch) : Scratch.takeError())
      return Failure;
    return runInForeground(Command);
  }();
  if (!Run) {
    Diags.error(diag::ProgramFailed, {}, toString(Run.takeError()));
    return;
  }
  if (!Run->succeeded())
    Diags.error(diag::ProgramFailed, {},
                "'" + Command.front() + "' failed (" + Run->describeEnd() + ")");
  if (!summarize(Folder, Earlier, Diags))
    Diags.error(diag::NothingRecorded, {}, "no launch of '" + Command.front() + "' was recorded")
        .note({}, "a program from nvcc must be linked with '-cudart shared', and one from an "
                  "older cu2cl must be built again");
  if (!Diags.hasErrors() && !Args.hasArg(OPT_Append))
    for (const std::string &Path : Earlier)
      (void)sys::fs::remove(Path);
}

} // namespace cu2cl
