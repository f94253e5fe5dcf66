#include "Replay.h"

#include "Judge.h"
#include "Orders.h"
#include "cu2cl/Recording/OutputCapture.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iterator>

namespace cu2cl::replay {
namespace {

/// Ends the process if the driver takes too long.
struct Watchdog {
  explicit Watchdog(unsigned Seconds) { alarm(Seconds); }
  ~Watchdog() { alarm(0); }
};

/// Both builds of the file are to share its variables, and no other file defines any.
std::string withSharedVariables(const std::string &Text) {
  std::string Why;
  std::optional<abi::Manifest> Contents = abi::readManifest(Text, Why);
  if (!Contents)
    throw Problem("the manifest is bad: " + Why);
  size_t Count = 0;
  for (abi::VariableInfo &Each : Contents->Variables) {
    Each.LinkName = std::to_string(++Count);
    Each.Defined = true;
  }
  return abi::writeManifest(*Contents);
}

void requireFit(const abi::KernelInfo &Kernel, const Launch &Recorded) {
  size_t Count = std::count_if(Kernel.Parameters.begin(), Kernel.Parameters.end(),
                               [](const abi::ParameterInfo &Each) { return Each.isArgument(); });
  if (Count != Recorded.Arguments.size())
    throw Problem("it has " + std::to_string(Count) + " parameters, and was recorded with " +
                  std::to_string(Recorded.Arguments.size()));
  for (size_t I = 0; I < Count; ++I)
    if (const abi::ParameterInfo &Each = Kernel.Parameters[I];
        Each.Size != Recorded.Arguments[I].size())
      throw Problem("its parameter " + Each.Name + " has " + std::to_string(Each.Size) +
                    " bytes, and was recorded with " +
                    std::to_string(Recorded.Arguments[I].size()));
}

/// One launch, ready to run, and what its runs have given.
struct Trial {
  const TypedMemory &Typed;
  Placement &Placed;
  runtime::Launch Plain;
  Evidence Runs;
};

class Replayer {
public:
  Replayer(std::string Folder, const Job &Work) : Folder(std::move(Folder)), Work(Work) {}

  void run() {
    try {
      start();
      std::optional<uint64_t> Faulty;
      for (const Task &Each : Work.Tasks) {
        if (Faulty.value_or(Each.Kernel) != Each.Kernel)
          return;
        replay(Each);
        if (Result.isFault())
          Faulty = Each.Kernel;
        ++Current;
      }
    } catch (const runtime::Failure &Error) {
      if (Error.Code == cudaErrorInvalidPc && RanOnCuda)
        Result.Excuse = "its memory holds addresses of functions or vtables, which mean nothing "
                        "outside nvcc's build";
      stop(Error.Reason.empty() ? cudaGetErrorString(Error.Code) : Error.Reason);
    } catch (const std::exception &Error) {
      stop(Error.what());
    }
  }

private:
  void save(Stage Reached) {
    Result.Reached = Reached;
    std::string Path = outcomeFile(Folder, Current), Unready = Path + ".new";
    if (!(std::ofstream(Unready, std::ios::binary) << encode(Result) << std::flush) ||
        std::rename(Unready.c_str(), Path.c_str()) != 0)
      throw Problem("cannot write '" + Path + "'");
  }

  void stop(const std::string &Reason) {
    Result.Reason = Reason;
    save(Result.Reached);
  }

  const RecordedProcess &processOf(const Task &Each) {
    return Processes.try_emplace(Each.File, Each.File).first->second;
  }

  void resetBuildOptions() const {
    setenv(BuildOptionsVariable, (UsersOptions + Work.BuildOptions).c_str(), 1);
  }

  void start() {
    save(Stage::Building);
    uint64_t HeapBytes = 0;
    for (const Task &Each : Work.Tasks)
      HeapBytes = std::max(HeapBytes, processOf(Each).Launches.at(Each.Launch).HeapBytes);
    setenv("CU2CL_DEVICE", std::to_string(Work.Device).c_str(), 1);
    setenv("CUDA_MODULE_LOADING", "LAZY", 1);
    resetBuildOptions();
    Watchdog Guard(Work.buildTimeLimit());
    inRuntime([&] {
      std::string Manifest = withSharedVariables(Work.Manifest);
      Code = &runtime::getModule(nullptr);
      runtime::setImage(*Code, {Manifest, Work.Source});
      Orders.emplace(Manifest, Work.Source);
      Owner = &runtime::currentContext();
      Owner->setLimit(cudaLimitMallocHeapSize,
                      std::max(HeapBytes, Owner->limit(cudaLimitMallocHeapSize)));
      Owner->Code.program(*Code, {});
    });
  }

  /// `Choose` gives the launch, once memory is as it was.
  template <class Function> RunResult runOnce(Trial &This, const Function &Choose) {
    Placement &Placed = This.Placed;
    Placed.upload();
    Result.Excuse = Placed.Excuse;
    Result.HasDoubtfulWords = Placed.HasDoubtfulWords;
    save(Result.Reached);
    RunResult Run;
    inRuntime([&] {
      Watchdog Guard(Work.TimeLimit);
      OutputCapture Capture(Run.Printed);
      runtime::Launch Operation = Choose();
      auto Start = std::chrono::steady_clock::now();
      runtime::run(*Owner->defaultStream(), Operation);
      Owner->synchronize();
      Seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
    });
    Run.Regions = Placed.download(This.Runs.Scratch);
    return Run;
  }

  void replay(const Task &Each) {
    const RecordedProcess &Process = processOf(Each);
    const Launch &Recorded = Process.Launches.at(Each.Launch);
    const abi::KernelInfo &Kernel = Code->manifest().Kernels.at(Each.Kernel);
    RanOnCuda = Recorded.ranOnCuda();
    Result = {};
    save(Stage::Running);
    requireFit(Kernel, Recorded);
    TypedMemory Typed(Code->manifest(), Kernel, Recorded, Process.File);
    Placement Placed(*Owner, *Code, Typed, Work);
    auto Shape = [](const std::array<uint32_t, 3> &Sizes) {
      return dim3(Sizes[0], Sizes[1], Sizes[2]);
    };
    Trial This{Typed,
               Placed,
               {{*Code, Kernel},
                Shape(Recorded.Grid),
                Shape(Recorded.Block),
                Recorded.SharedBytes,
                Placed.arguments()},
               {Pack::create(Folder + "/results")}};
    std::remove(This.Runs.Scratch.path().c_str());

    // The first run's time would count the driver's compiler.
    resetBuildOptions();
    for (int Run = 0; Run < 2; ++Run)
      This.Runs.Plain.push_back(runOnce(This, [&] { return This.Plain; }));
    Result.Seconds = Seconds;
    conclude(This);

    bool HasOneOrder = Recorded.Grid == std::array{1U, 1U, 1U} && Recorded.Grid == Recorded.Block &&
                       !Recorded.SharedBytes && !Kernel.StaticSharedBytes;
    if (!HasOneOrder) {
      // The verdict so far stands if the other orders cannot be run.
      save(Stage::Reordering);
      tryOrders(This);
      tryHalves(This);
    }
    save(Stage::Done);
  }

  void conclude(const Trial &This) {
    Result.Findings = judge(This.Runs, This.Typed, This.Placed, Work);
    Result.State = Result.Findings.empty()            ? Verdict::Same
                   : Result.Findings[0].Cause.empty() ? Verdict::Different
                                                      : Verdict::OrderDependent;
  }

  /// A kernel without atomics that passes in the reverse order is spared the shuffles.
  void tryOrders(Trial &This) {
    inRuntime([&] {
      Watchdog Guard(Work.buildTimeLimit());
      Orders->prepare(*Owner);
    });
    for (unsigned Order = 0; Order < OrderCount; ++Order) {
      const RunResult &Run = This.Runs.Reordered.emplace_back(
          runOnce(This, [&] { return Orders->inOrder(*Owner, This.Plain, Order); }));
      if ((Order == 0 && !(Run == This.Runs.Plain[0])) || Order + 1 == OrderCount)
        conclude(This);
      if (Result.State == Verdict::Same && !This.Typed.Kernel.UsesAtomics)
        return;
    }
  }

  /// With atomics, several writers are no sign of a race.
  void tryHalves(Trial &This) {
    // Their results are far from the recorded ones, so all of each goes to the disk.
    constexpr uint64_t MaxBytes = 256 << 20;
    uint64_t Bytes = 0;
    for (const Region &Each : This.Typed.Recorded.Regions)
      Bytes += Each.Before == Each.After ? 0 : Each.size();
    if (This.Typed.Kernel.UsesAtomics || Bytes > MaxBytes)
      return;
    // Blocks of another size cost some drivers another compilation.
    bool SplitBlocks = Result.isFault() || This.Plain.Grid.x == 1;
    for (const runtime::Launch &Half : Orders->halves(This.Plain, SplitBlocks))
      This.Runs.Halves.push_back(runOnce(This, [&] { return Half; }));
    if (!This.Runs.Halves.empty())
      conclude(This);
  }

  std::string Folder, UsersOptions = runtime::environment(BuildOptionsVariable);
  const Job &Work;
  std::map<std::string, RecordedProcess> Processes;
  runtime::Module *Code = nullptr;
  runtime::Context *Owner = nullptr;
  std::optional<Reordering> Orders;

  /// About the task in hand.
  size_t Current = 0;
  Outcome Result;
  bool RanOnCuda = false;
  double Seconds = 0;
};

} // namespace

void runJob(const std::string &Folder) {
  std::ifstream File(jobFile(Folder), std::ios::binary);
  Job Work = decode<Job>(std::string(std::istreambuf_iterator<char>(File), {}));
  Replayer(Folder, Work).run();
}

} // namespace cu2cl::replay
