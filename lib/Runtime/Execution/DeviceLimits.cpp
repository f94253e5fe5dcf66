#include "DeviceLimits.h"

#include "Failure.h"

namespace cu2cl::runtime {
namespace {

std::string excessOf(const char *What, size_t Needed, size_t Limit) {
  if (Needed <= Limit)
    return {};
  return "it has " + std::to_string(Needed) + " " + What + ", and the device takes " +
         std::to_string(Limit);
}

std::string excessOfConstants(const Kernel &Asked, const Device &Target) {
  size_t Count = 0, Bytes = 0;
  for (const ParameterInfo &Parameter : Asked.Info.Parameters) {
    if (Parameter.Kind != ParameterKind::Variable)
      continue;
    const VariableInfo &Info = *Asked.Home.Variables[Parameter.Variable]->Info;
    Count += Info.Constant;
    Bytes += Info.Constant ? Info.Size : 0;
  }
  std::string Excess = excessOf("bytes of constant memory", Bytes, Target.Properties.totalConstMem);
  return !Excess.empty() ? Excess
                         : excessOf("__constant__ variables", Count,
                                    Target.info<cl_uint>(CL_DEVICE_MAX_CONSTANT_ARGS));
}

} // namespace

void requireHostLayout(const Device &Target) {
  if (Target.info<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 8 * sizeof(void *))
    fail(cudaErrorDevicesUnavailable,
         Target.Name + " has 32-bit addresses, so kernels would lay out pointers and size_t "
                       "unlike the host; choose another device with CU2CL_DEVICE");
  if (!Target.info<cl_bool>(CL_DEVICE_ENDIAN_LITTLE))
    fail(cudaErrorDevicesUnavailable,
         Target.Name + " is big-endian, unlike CUDA; choose another device with CU2CL_DEVICE");
}

std::string excessOfParameters(const KernelInfo &Kernel, bool WithOffsets, const Device &Target) {
  // Any device takes this much, and most launches need not ask.
  constexpr size_t AlwaysFits = 256;
  size_t Bytes = 0;
  for (const ParameterInfo &Parameter : Kernel.Parameters) {
    bool IsCopied = Parameter.Kind == ParameterKind::Value ||
                    Parameter.Kind == ParameterKind::Texture ||
                    Parameter.Kind == ParameterKind::SpillWindow;
    Bytes += IsCopied ? Parameter.Size : sizeof(void *);
    Bytes += WithOffsets && Parameter.Kind == ParameterKind::Pointer ? sizeof(cl_long) : 0;
  }
  if (Bytes <= AlwaysFits)
    return {};
  std::string Excess =
      excessOf("bytes of parameters", Bytes, Target.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE));
  return Excess.empty() ? Excess : Excess + "; pass large structs through pointers";
}

std::string excessOfLaunch(const Launch &Operation, bool WithOffsets, const Device &Target) {
  // No query tells whether a driver counts work-items in 32 bits, as AMD's hardware does.
  if (uint64_t Threads = uint64_t(Operation.Grid.x) * Operation.Block.x; Threads > UINT32_MAX)
    return "its grid is " + std::to_string(Threads) +
           " threads wide, and some drivers count to 2^32 - 1; launch fewer blocks, or use y";
  std::string Excess = excessOfParameters(Operation.Target.Info, WithOffsets, Target);
  return !Excess.empty() ? Excess : excessOfConstants(Operation.Target, Target);
}

} // namespace cu2cl::runtime
