#include "Jobs.h"
#include "Paths.h"
#include "cu2cl/Support/Process.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cu2cl::migrate {
namespace {

constexpr unsigned TimeLimitSeconds = 20 * 60;

/// Draws on standard error. Where that is no terminal, each job gets a line as it starts.
class ProgressBar {
public:
  ProgressBar(StringRef Activity, size_t Total) : Activity(Activity), Total(Total) {}
  ProgressBar(const ProgressBar &) = delete;
  ~ProgressBar() {
    if (errs().is_displayed())
      errs() << "\r\033[K";
  }

  void announce(size_t Number, StringRef File) const {
    if (!errs().is_displayed())
      errs() << formatv("[{0}/{1}] {2} {3}\n", Number, Total, Activity, printable(File)).str();
  }

  void draw(size_t Done, StringRef File) const {
    if (!errs().is_displayed())
      return;
    constexpr size_t Width = 24, NameWidth = 28;
    size_t Full = Done * Width / Total;
    std::string Name = printable(sys::path::filename(File).take_front(NameWidth));
    errs() << formatv("\r\033[K{0,-11} [{1}{2}] {3}/{4} {5}", Activity, std::string(Full, '#'),
                      std::string(Width - Full, '.'), Done, Total, Name);
  }

private:
  StringRef Activity;
  size_t Total;
};

struct Worker {
  const Job *Task;
  pid_t Process;
  int Pipe;
  std::string Received;
};

[[noreturn]] void workAndExit(const Job &Task, int Pipe, pid_t Parent) {
  // Killing the migration must end its workers too.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  // A stack dump would break into the progress bar. The parent reports the crash.
  if (int Null = open("/dev/null", O_WRONLY); Null >= 0)
    dup2(Null, STDERR_FILENO);
  alarm(TimeLimitSeconds);
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false);
  Out << toBytes(Task.Work());
  Out.flush();
  _exit(Out.has_error());
}

ErrorOr<Worker> start(const Job &Task) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return errnoAsErrorCode();
  pid_t Parent = getpid(), Child = fork();
  if (Child == 0)
    workAndExit(Task, Ends[1], Parent);
  std::error_code Failure = errnoAsErrorCode();
  close(Ends[1]);
  if (Child > 0)
    return Worker{&Task, Child, Ends[0], ""};
  close(Ends[0]);
  return Failure;
}

/// Reads from all workers until one has no more to say, and takes that one out of the list.
Worker awaitAny(std::vector<Worker> &Workers) {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Workers.size());
  for (const Worker &Each : Workers)
    Pipes.push_back({Each.Pipe, POLLIN, 0});
  std::string Buffer(1 << 16, '\0');
  while (true) {
    if (poll(Pipes.data(), Pipes.size(), -1) <= 0)
      continue;
    for (auto [Index, Pipe] : enumerate(Pipes)) {
      if (!Pipe.revents)
        continue;
      ssize_t Count = read(Pipe.fd, Buffer.data(), Buffer.size());
      if (Count > 0) {
        Workers[Index].Received.append(Buffer, 0, Count);
      } else if (Count == 0 || errno != EINTR) {
        Worker Finished = std::move(Workers[Index]);
        Workers.erase(Workers.begin() + static_cast<ptrdiff_t>(Index));
        return Finished;
      }
    }
  }
}

ProcessResult reap(const Worker &Finished) {
  close(Finished.Pipe);
  int Status = 0;
  while (waitpid(Finished.Process, &Status, 0) < 0 && errno == EINTR) {
  }
  ProcessResult End;
  End.Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  End.ExitStatus = WIFEXITED(Status) ? WEXITSTATUS(Status) : 0;
  return End;
}

void reportCrash(Unit &Subject, StringRef Activity, StringRef Cause) {
  Subject.Crashed = true;
  Subject.Diags.error(diag::WorkerCrashed, {Subject.File},
                      formatv("the process {0} this file did not finish: {1}", Activity, Cause));
}

/// Changes when the program, its data or the settings that it reads do.
std::string toolVersion() {
  std::set<std::string> Files = {sys::fs::getMainExecutable(nullptr, nullptr)};
  std::error_code Failure;
  for (const std::string &Folder : {headersDirectory(), builtinsDirectory()})
    for (sys::fs::recursive_directory_iterator It(Folder + "/", Failure), End;
         It != End && !Failure; It.increment(Failure))
      Files.insert(It->path());
  std::string Stamps;
  for (const std::string &File : Files)
    Stamps += toBytes(File, fileStamp(File));
  for (const char *Name : {"CU2CL_QUIRKS", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Stamps += toBytes(sys::Process::GetEnv(Name));
  return digest(Stamps);
}

} // namespace

JobRunner::JobRunner(unsigned Processes, DiskCache &Cache, std::string Root)
    : Processes(Processes), Cache(Cache), Root(std::move(Root)), ToolVersion(toolVersion()) {}

void JobRunner::run(StringRef Activity, const std::vector<Job> &Jobs) {
  std::string Prefix = ToolVersion + Activity.str();
  std::deque<const Job *> Waiting;
  for (const Job &Task : Jobs)
    if (std::unique_ptr<MemoryBuffer> Kept = Cache.load(Prefix + Task.Key))
      Task.Accept(Kept->getBuffer());
    else
      Waiting.push_back(&Task);

  ProgressBar Progress(Activity, Jobs.size());
  std::vector<Worker> Workers;
  while (!Waiting.empty() || !Workers.empty()) {
    if (!Waiting.empty() && Workers.size() < Processes) {
      const Job &Next = *Waiting.front();
      Waiting.pop_front();
      Worked.insert(Next.Subject);
      Progress.announce(Jobs.size() - Waiting.size(), relativePath(Next.Subject->File, Root));
      if (ErrorOr<Worker> Started = start(Next))
        Workers.push_back(std::move(*Started));
      else
        reportCrash(*Next.Subject, Activity, Started.getError().message());
      continue;
    }
    Progress.draw(Jobs.size() - Waiting.size() - Workers.size(), Workers[0].Task->Subject->File);
    Worker Finished = awaitAny(Workers);
    ProcessResult End = reap(Finished);
    const Job &Task = *Finished.Task;
    std::optional<JobResult> Result = fromBytes<JobResult>(Finished.Received);
    if (!End.succeeded() || !Result) {
      reportCrash(*Task.Subject, Activity, End.describeEnd());
      continue;
    }
    if (Result->Dependencies)
      Cache.store(Prefix + Task.Key, Result->Bytes, *Result->Dependencies);
    Task.Accept(Result->Bytes);
  }
}

} // namespace cu2cl::migrate
