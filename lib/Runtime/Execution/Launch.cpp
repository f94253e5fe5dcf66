#include "Launch.h"

#include "Device/Context.h"
#include "DeviceLaunches.h"
#include "DeviceLimits.h"
#include "KernelArguments.h"
#include "Phases.h"
#include "Recording.h"
#include "Spill.h"

#include <cstdio>
#include <exception>

namespace cu2cl::runtime {
namespace {

std::array<size_t, 3> sizesOf(dim3 Shape) { return {Shape.x, Shape.y, Shape.z}; }

template <class Sizes> std::string spell(const Sizes &Shape) {
  return "(" + std::to_string(Shape[0]) + ", " + std::to_string(Shape[1]) + ", " +
         std::to_string(Shape[2]) + ")";
}

std::string describeLaunch(const Launch &Operation) {
  return Operation.Target.Info.CudaName + "<<<" + spell(sizesOf(Operation.Grid)) + ", " +
         spell(sizesOf(Operation.Block)) + ", " + std::to_string(Operation.SharedBytes) + ">>>";
}

[[noreturn]] void refuse(const Launch &Operation, const std::string &Why,
                         cudaError_t Code = cudaErrorInvalidValue) {
  fail(Code, "cannot launch " + describeLaunch(Operation) + ": " + Why);
}

void validateShape(const Launch &Operation, const char *What, dim3 Shape, const int (&Limits)[3]) {
  for (size_t I = 0; I < 3; ++I) {
    if (sizesOf(Shape)[I] == 0)
      refuse(Operation, std::string("the ") + What + " is empty");
    if (sizesOf(Shape)[I] > static_cast<size_t>(Limits[I]))
      refuse(Operation, std::string("a ") + What + " can be at most " + spell(Limits));
  }
}

/// OpenCL must be told of SVM that a kernel reaches other than through its arguments, even if it
/// can reach all of the host's memory.
void declareReachableMemory(Context &Owner, cl_kernel Handle) {
  if (Owner.Target.has(Quirk::CostlyMemoryLists))
    return;
  std::vector<void *> Blocks = Owner.Memory.blockAddresses();
  if (!Blocks.empty())
    check(clSetKernelExecInfo(Handle, CL_KERNEL_EXEC_INFO_SVM_PTRS, Blocks.size() * sizeof(void *),
                              static_cast<const void *>(Blocks.data())),
          "list a kernel's memory");
}

[[noreturn]] void explainRefusal(const Launch &Operation, const Device &Target,
                                 const KernelObject &Object, cl_int Status) {
  cl_kernel Handle = Object.handle();
  auto Local =
      query<cl_ulong>(clGetKernelWorkGroupInfo, Handle, Target.Id, CL_KERNEL_LOCAL_MEM_SIZE);
  auto Threads =
      query<size_t>(clGetKernelWorkGroupInfo, Handle, Target.Id, CL_KERNEL_WORK_GROUP_SIZE);
  std::string Why = Target.Name + " refused it with " + describeStatus(Status);
  // A driver may put off allocating a buffer until a kernel uses it.
  if (Status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
    refuse(Operation, Why + "; its memory does not fit in the device", cudaErrorMemoryAllocation);
  if (std::string Excess = excessOfLaunch(Operation, Object.variant().WithOffsets, Target);
      !Excess.empty())
    refuse(Operation, Why + "; " + Excess, cudaErrorLaunchOutOfResources);
  if (Status != CL_OUT_OF_RESOURCES && Status != CL_INVALID_WORK_GROUP_SIZE)
    refuse(Operation, Why, cudaErrorLaunchFailure);
  refuse(Operation,
         Why + "; it needs " + std::to_string(Local) + " of " +
             std::to_string(Target.Properties.sharedMemPerBlockOptin) +
             " bytes of shared memory, and is sure to fit in blocks of " + std::to_string(Threads) +
             " threads",
         cudaErrorLaunchOutOfResources);
}

void enqueueKernel(Stream &Target, const Launch &Operation, KernelArguments &Arguments) {
  Context &Owner = Target.context();
  // Past this limit nothing is defined. Drivers for CPUs have room for more than they promise.
  if (std::string Excess =
          excessOfParameters(Operation.Target.Info, Arguments.needOffsets(), Owner.Target);
      !Excess.empty() && !Owner.Target.isCpu())
    refuse(Operation, "on " + Owner.Target.Name + ", " + Excess, cudaErrorLaunchOutOfResources);
  KernelObject &Object = Arguments.bind();
  if (Operation.Target.Info.StoredPointers ||
      (Object.variant().WithOffsets && Owner.Target.Memory != MemoryModel::Buffers))
    declareReachableMemory(Owner, Object.handle());
  std::array<size_t, 3> Local = sizesOf(Operation.Block), Global = sizesOf(Operation.Grid);
  if (Object.variant().RowOf[0])
    Local = {Local[0] * Local[1] * Local[2], 1, 1};
  if (Owner.Code.giveUpNarrowSubGroups(Operation.Target, Object, Local))
    return enqueueKernel(Target, Operation, Arguments);
  for (size_t I = 0; I < 3; ++I)
    Global[I] *= Local[I];
  cl_int Status =
      clEnqueueNDRangeKernel(Target.submit(), Object.handle(), 3, Operation.GlobalOffset.data(),
                             Global.data(), Local.data(), 0, nullptr, nullptr);
  if (Status == CL_SUCCESS) {
    Arguments.updateImages(Target);
    return Target.flushLaunch();
  }
  // OpenCL C has no __launch_bounds__, so the driver may have taken too many registers.
  if ((Status != CL_OUT_OF_RESOURCES && Status != CL_INVALID_WORK_GROUP_SIZE) ||
      !Owner.Code.limitRegisters(Operation.Target, Local[0] * Local[1] * Local[2]))
    explainRefusal(Operation, Owner.Target, Object, Status);
  enqueueKernel(Target, Operation, Arguments);
}

} // namespace

void validate(const Launch &Operation, const Device &Target) {
  const KernelInfo &Info = Operation.Target.Info;
  const cudaDeviceProp &Limits = Target.Properties;
  validateShape(Operation, "grid", Operation.Grid, Limits.maxGridSize);
  validateShape(Operation, "block", Operation.Block, Limits.maxThreadsDim);
  int Threads = static_cast<int>(Operation.Block.x * Operation.Block.y * Operation.Block.z);
  if (Threads > Limits.maxThreadsPerBlock)
    refuse(Operation, "a block can have at most " + std::to_string(Limits.maxThreadsPerBlock) +
                          " threads on " + Target.Name);
  if (Info.MaxThreads && static_cast<size_t>(Threads) > Info.MaxThreads)
    refuse(Operation,
           "its __launch_bounds__ allow " + std::to_string(Info.MaxThreads) + " threads");
  size_t Room = mostDynamicShared(Info, Target);
  if (Operation.SharedBytes > Room)
    refuse(Operation, Target.Name + " has room for " + std::to_string(Room) +
                          " bytes of dynamic shared memory");
  if (!Operation.Arguments && !Info.Parameters.empty() && Info.Parameters.front().isArgument())
    refuse(Operation, "it has no arguments");
}

/// Leaves what the kernel launches in `Queue`.
static void startAlone(Stream &Target, const Launch &Asked, DevicePointer Queue) {
  Context &Owner = Target.context();
  if (isLogging())
    log("launch " + describeLaunch(Asked));
  validate(Asked, Owner.Target);
  const Launch Operation = withRoomForShared(Asked, Owner.Target);
  const KernelInfo &Info = Operation.Target.Info;
  KernelArguments Arguments(Owner, Operation);
  Arguments.supply(ParameterKind::LaunchQueue, Queue);
  Arguments.prepareImages(Target);
  if (Info.UsesPrintf) {
    Owner.Prints = true;
    std::fflush(stdout);
  }
  auto Once = [&] { enqueueKernel(Target, Operation, Arguments); };
  auto InPhases = [&] {
    Info.SyncsGrid ? runInPhases(Target, Operation, Arguments, Once) : Once();
  };
  auto Whole = [&] {
    &Info != &Asked.Target.Info ? runInWindows(Target, Operation, Arguments, InPhases) : InPhases();
  };
  runOnMirrors(Target, Arguments.mirrors(), Whole);
}

static void start(Stream &Target, const Launch &Operation) {
  if (Operation.Target.Info.takes(ParameterKind::LaunchQueue))
    runWithDescendants(Target, Operation, startAlone);
  else
    startAlone(Target, Operation, {});
}

void runOnMirrors(Stream &Target, const std::vector<Mirror *> &Mirrors,
                  const std::function<void()> &Enqueue) {
  if (Mirrors.empty())
    return Enqueue();
  // Earlier commands may write the host's memory, and later ones read it.
  Target.submit();
  Target.finish();
  for (Mirror *Copy : Mirrors)
    Copy->upload();
  Enqueue();
  Target.finish();
  for (Mirror *Copy : Mirrors)
    Copy->download();
}

DrainOnExit::~DrainOnExit() {
  if (std::uncaught_exceptions() > 0)
    clFinish(Target.queue());
}

void run(Stream &Target, const Launch &Operation) {
  if (isRecording())
    runRecorded(Target, Operation, start);
  else
    start(Target, Operation);
}

} // namespace cu2cl::runtime
