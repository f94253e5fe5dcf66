// Decides which launches are stored, and keeps the file. Whatever goes wrong here, the launch runs.

#include "Recorder.h"

#include "Snapshot.h"
#include "cu2cl/Recording/OutputCapture.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <optional>
#include <sys/stat.h>
#include <unordered_map>

namespace cu2cl::recording {
namespace {

void say(const std::string &Message) { std::fprintf(stderr, "cu2cl: %s\n", Message.c_str()); }

std::string setting(const char *Name, const char *Default) {
  const char *Value = std::getenv(Name);
  return Value && *Value ? Value : Default;
}

uint64_t limit(const char *Name, const char *Default) {
  if (uint64_t Value = parseLimit(setting(Name, Default)))
    return Value;
  say(std::string("warning: ") + Name + " is not a number above 0, so it is " + Default);
  return parseLimit(Default);
}

/// Why a program that has kernels never came here, or null if it has none.
const char *whyUnheard() {
  int File = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  off_t Size = lseek(File, 0, SEEK_END);
  void *Bytes = mmap(nullptr, Size, PROT_READ, MAP_PRIVATE, File, 0);
  close(File);
  if (Bytes == MAP_FAILED)
    return nullptr;
  auto Has = [&](std::string_view Text) { return memmem(Bytes, Size, Text.data(), Text.size()); };
  const char *Cause = nullptr;
  if (usesSharedRuntime() || Has(abi::RecorderEntryName))
    Cause = "launched no kernel";
  else if (Has("\"cu2cl-manifest\""))
    Cause = "was built with an older cu2cl; build it again";
  else if (Has(".nv_fatbin"))
    Cause = "has the CUDA runtime linked in; build it with `nvcc -cudart shared`";
  munmap(Bytes, Size);
  return Cause;
}

class Recorder {
public:
  /// Never destroyed, since programs launch kernels from their own static destructors.
  static Recorder &get() {
    static auto *Only = new Recorder;
    return *Only;
  }

  cudaError_t handle(abi::PendingLaunch &Pending) {
    // No other thread's kernel may run between the two snapshots.
    std::lock_guard Guard(Lock);
    ++Seen;
    if (Stopped || Counts[Pending.Kernel] >= MaxLaunches || getpid() != Owner)
      return Pending.start();
    std::optional<cudaError_t> Status;
    try {
      record(Pending, Status);
    } catch (const PackIsFull &) {
      stop("the recording stops at launch " + std::to_string(Seen) + ", which would take it past " +
           std::to_string(MaxBytes) + " bytes; --max-size or " + SizeVariable + " raises that");
    } catch (const std::exception &Cause) {
      stop("the recording stops at launch " + std::to_string(Seen) + ": " + Cause.what());
    }
    return Status ? *Status : Pending.start();
  }

  void finish() {
    std::unique_lock Guard(Lock, std::try_to_lock);
    if (!Guard || getpid() != Owner)
      return;
    if (const char *Cause = Seen ? nullptr : whyUnheard())
      say("warning: nothing was recorded: '" + Whole.Program + "' " + Cause);
    try {
      if (File)
        save(/*Finish=*/true);
    } catch (const std::exception &Cause) {
      say(std::string("warning: ") + Cause.what());
    }
  }

private:
  Recorder() { Whole.Program = program_invocation_short_name; }

  void record(abi::PendingLaunch &Pending, std::optional<cudaError_t> &Status) {
    const abi::CudaCalls &Calls = *Pending.Calls;
    Snapshot Taken(Whole, Calls);
    if (const char *Obstacle = Pending.describe(Taken))
      return note(Obstacle);
    ++Counts[Pending.Kernel];
    if (Calls.DeviceSynchronize() != cudaSuccess)
      return note("launches are not recorded once a kernel has failed");
    Launch &Stored = Taken.Result;
    size_t HeapBytes = 0;
    Calls.DeviceGetLimit(&HeapBytes, cudaLimitMallocHeapSize);
    Taken.storeBefore(file());
    std::string Printed;
    bool Ended = false;
    {
      OutputCapture Capture(Printed);
      auto Start = std::chrono::steady_clock::now();
      Status = Pending.start();
      Ended = Status == cudaSuccess && Calls.DeviceSynchronize() == cudaSuccess;
      Stored.Seconds =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
    }
    std::fwrite(Printed.data(), 1, Printed.size(), stdout);
    if (!Ended) {
      File->rollBack();
      return note("a launch of " + sourceName(Stored.Symbol) + " failed, and is not recorded");
    }
    Taken.storeAfter(*File);
    File->append(Stored.Printed, Printed);
    Stored.Number = Seen;
    Stored.Grid = {Pending.Grid.x, Pending.Grid.y, Pending.Grid.z};
    Stored.Block = {Pending.Block.x, Pending.Block.y, Pending.Block.z};
    Stored.SharedBytes = Pending.SharedBytes;
    Stored.HeapBytes = HeapBytes;
    save();
    File->add(EntryKind::Launch, encode(Stored));
    File->commit();
  }

  /// The names sort by time, and never replace an earlier recording's.
  Pack &file() {
    if (File)
      return *File;
    mkdir(Folder.c_str(), 0777);
    std::chrono::nanoseconds Now = std::chrono::system_clock::now().time_since_epoch();
    return File.emplace(Pack::create(Folder + "/" + std::to_string(Now.count()) + "-" +
                                         std::to_string(Owner) + std::string(FileExtension),
                                     MaxBytes));
  }

  void save(bool Finish = false) {
    std::pair Sizes(Whole.Modules.size(), Whole.Notes.size());
    if (Sizes != SavedSizes)
      File->add(EntryKind::Process, encode(Whole));
    File->commit(Finish);
    SavedSizes = Sizes;
  }

  void note(const std::string &Text) {
    if (std::count(Whole.Notes.begin(), Whole.Notes.end(), Text))
      return;
    say("warning: " + Text);
    Whole.Notes.push_back(Text);
  }

  void stop(const std::string &Why) {
    Stopped = true;
    note(Why);
    try {
      if (File) {
        File->rollBack();
        save();
      }
    } catch (const Problem &) {
      // The header still vouches for the launches before.
      File.reset();
    }
  }

  std::mutex Lock;
  /// A forked child has the parent's file, and no working device.
  pid_t Owner = getpid();
  std::string Folder = setting(FolderVariable, "cu2cl-recording");
  uint64_t MaxLaunches = limit(LaunchesVariable, "4"), MaxBytes = limit(SizeVariable, "8G");
  uint64_t Seen = 0;
  bool Stopped = false;
  std::unordered_map<const void *, uint64_t> Counts;
  Process Whole;
  std::pair<size_t, size_t> SavedSizes;
  std::optional<Pack> File;
};

__attribute__((destructor)) void finishRecording() { Recorder::get().finish(); }

} // namespace
} // namespace cu2cl::recording

cudaError_t cu2clRecordLaunch1(cu2cl::abi::PendingLaunch &Pending) {
  return cu2cl::recording::Recorder::get().handle(Pending);
}
