#include "SelfTest.h"

#include "Discovery.h"
#include "Program/ProgramCache.h"
#include "Quirks/RandomState.h"
#include "cu2cl/Target/SelfTest.h"

#include <map>

namespace cu2cl::runtime {
namespace {

constexpr size_t WarpSize = 32;

class Prober {
public:
  Prober(cl_device_id Id, const target::Target &Tried) : Id(Id), Tried(Tried) {}

  SelfTestResult run() {
    DriversRandomState WhileBuilding;
    const char *Source = target::selfTestSource();
    Context.reset(clCreateContext(nullptr, 1, &Id, nullptr, nullptr, nullptr));
    Queue.reset(clCreateCommandQueue(Context.get(), Id, 0, nullptr));
    Program.reset(clCreateProgramWithSource(Context.get(), 1, &Source, nullptr, nullptr));
    std::string Options = "-w";
    for (const std::string &Macro : target::optionsChoosing(Tried))
      Options += " " + Macro;
    if (cl_int Status = clBuildProgram(Program.get(), 1, &Id, Options.c_str(), nullptr, nullptr))
      return {SelfTestResult::Failed, "the code does not build: " + describeStatus(Status)};
    for (const target::Probe &Next : target::selfTestProbes()) {
      SelfTestResult Result = run(Next);
      // Those probes come last.
      if (!Result.passed() && Next.Block[0] % WarpSize != 0 && Next.Block[1] > 1)
        return {SelfTestResult::PassedInRows, {}};
      if (!Result.passed())
        return Result;
    }
    return {SelfTestResult::Passed, {}};
  }

private:
  SelfTestResult run(const target::Probe &Next) {
    Owned<cl_kernel> Kernel(clCreateKernel(Program.get(), Next.Kernel, nullptr));
    if (Next.UsesWarps && &Tried == &target::subGroupTarget() &&
        !subGroupsHoldWarps(Kernel.get(), Id, Next.Block))
      return {SelfTestResult::TooNarrow, "its sub-groups cannot hold a warp"};
    size_t Threads = Next.Block[0] * Next.Block[1] * Next.Block[2];
    std::vector<cl_uint> Words(Threads + 1, ~0U);
    size_t Bytes = Words.size() * sizeof(cl_uint);
    Owned<cl_mem> Buffer(
        clCreateBuffer(Context.get(), CL_MEM_COPY_HOST_PTR, Bytes, Words.data(), nullptr));
    cl_mem Handle = Buffer.get();
    cl_int Status =
        clSetKernelArg(Kernel.get(), 0, sizeof(cl_mem), static_cast<const void *>(&Handle));
    if (!Status)
      Status = clEnqueueNDRangeKernel(Queue.get(), Kernel.get(), 3, nullptr, Next.Block.data(),
                                      Next.Block.data(), 0, nullptr, nullptr);
    if (!Status)
      Status = clEnqueueReadBuffer(Queue.get(), Handle, CL_TRUE, 0, Bytes, Words.data(), 0, nullptr,
                                   nullptr);
    if (Status)
      return {SelfTestResult::Failed, "the code does not run: " + describeStatus(Status)};
    cl_uint Untrue = 0;
    for (size_t I = 0; I < Threads; ++I)
      Untrue |= Words[I];
    return {Untrue ? SelfTestResult::Failed : SelfTestResult::Passed,
            target::describeUntrueFacts(Untrue)};
  }

  cl_device_id Id;
  const target::Target &Tried;
  Owned<cl_context> Context;
  Owned<cl_command_queue> Queue;
  Owned<cl_program> Program;
};

} // namespace

bool subGroupsHoldWarps(cl_kernel Kernel, cl_device_id Id, const std::array<size_t, 3> &Block) {
  auto Lanes =
      query<size_t>(clGetKernelSubGroupInfo, Kernel, Id, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                    sizeof Block, static_cast<const void *>(Block.data()));
  return Lanes != 0 && (Lanes % WarpSize == 0 || Lanes >= Block[0] * Block[1] * Block[2]);
}

SelfTestResult runSelfTest(cl_device_id Id, const target::Target &Tried, bool Reuse) {
  static auto *Known = new std::map<std::pair<cl_device_id, target::TargetSet>, std::string>;
  std::string &Answer = (*Known)[{Id, Tried.Bit}];
  if (Answer.empty() || !Reuse) {
    std::string Folder = cacheFolder();
    std::string Key =
        "self-test 1" + driverIdentity(Id) + std::string(Tried.Name) + target::selfTestSource();
    Answer = Reuse && !Folder.empty() ? loadCachedProgram(Folder, Key) : "";
    if (Answer.empty()) {
      SelfTestResult Fresh = Prober(Id, Tried).run();
      Answer = char(Fresh.Outcome) + Fresh.Reason;
      if (!Folder.empty())
        storeCachedProgram(Folder, Key, Answer);
    }
  }
  return {static_cast<decltype(SelfTestResult::Outcome)>(Answer[0]), Answer.substr(1)};
}

} // namespace cu2cl::runtime
