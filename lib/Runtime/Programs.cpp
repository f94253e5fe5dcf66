#include "Programs.h"

namespace cu2cl::runtime {

static size_t argumentCount(const KernelInfo &Info, bool WithOffsets) {
  size_t Count = Info.Parameters.size();
  for (const ParameterInfo &Parameter : Info.Parameters)
    Count += WithOffsets && Parameter.Kind == ParameterKind::Pointer;
  return Count;
}

KernelObject::KernelObject(Owned<cl_kernel> Handle, const KernelInfo &Info, KernelVariant Variant)
    : Handle(std::move(Handle)), Info(Info), Variant(std::move(Variant)),
      Arguments(argumentCount(Info, this->Variant.WithOffsets)) {}

void KernelObject::forgetArgumentsUnless(uint64_t SameGeneration) {
  if (Generation == SameGeneration)
    return;
  Generation = SameGeneration;
  for (std::string &Bytes : Arguments)
    Bytes.clear();
}

bool KernelObject::remember(cl_uint Index, const void *Bytes, size_t Size) {
  std::string_view Next(static_cast<const char *>(Bytes), Size);
  if (Arguments[Index] == Next)
    return false;
  Arguments[Index] = Next;
  return true;
}

void KernelObject::checkArgument(cl_uint Index, cl_int Status) {
  if (Status == CL_SUCCESS)
    return;
  Arguments[Index].clear();
  fail(cudaErrorInvalidValue, "OpenCL refused argument " + std::to_string(Index + 1) +
                                  " of kernel '" + Info.CudaName + "': " + describeStatus(Status));
}

void KernelObject::setValue(cl_uint Index, const void *Bytes, size_t Size) {
  if (remember(Index, Bytes, Size))
    checkArgument(Index, clSetKernelArg(handle(), Index, Size, Bytes));
}

void KernelObject::setLocalMemory(cl_uint Index, size_t Size) {
  if (remember(Index, &Size, sizeof Size))
    checkArgument(Index, clSetKernelArg(handle(), Index, Size, nullptr));
}

void KernelObject::setMemory(cl_uint Index, DevicePointer Pointer) {
  if (!remember(Index, static_cast<const void *>(&Pointer.Address), sizeof Pointer.Address))
    return;
  if (Pointer.Address && (!Pointer.Parent || Pointer.Parent->isSvm()))
    return checkArgument(Index, clSetKernelArgSVMPointer(handle(), Index, Pointer.Address));
  cl_mem Buffer = Pointer.Parent ? Pointer.Parent->buffer() : nullptr;
  checkArgument(
      Index, clSetKernelArg(handle(), Index, sizeof(cl_mem), static_cast<const void *>(&Buffer)));
}

cl_program Programs::program(const Module &Unit, BuildVariant Variant) {
  auto Found = Built.find({&Unit, Variant});
  if (Found == Built.end()) {
    Outcome Result{};
    try {
      Result.Program = buildModule(Handle, Target, Unit, Variant);
    } catch (const Failure &Error) {
      Result.Error = Error;
    }
    Found = Built.emplace(std::pair(&Unit, Variant), std::move(Result)).first;
  }
  const auto &[Program, Error] = Found->second;
  if (!Program)
    fail(Error.Code, Error.Reason);
  return Program.get();
}

Owned<cl_kernel> Programs::createKernel(const Kernel &Wanted, BuildVariant Variant) {
  const KernelInfo &Info = Wanted.Info;
  cl_int Status = CL_SUCCESS;
  Owned<cl_kernel> Created(
      clCreateKernel(program(Wanted.Home, Variant), Info.Name.c_str(), &Status));
  if (!Created)
    fail(cudaErrorInvalidDeviceFunction,
         "OpenCL could not create kernel '" + Info.Name + "': " + describeStatus(Status));
  if (query<cl_uint>(clGetKernelInfo, Created.get(), CL_KERNEL_NUM_ARGS) !=
      argumentCount(Info, Variant.WithOffsets))
    fail(cudaErrorInvalidKernelImage,
         "the parameters of kernel '" + Info.Name + "' are not those that its manifest lists");
  return Created;
}

KernelObject &Programs::kernel(const Kernel &Wanted, KernelVariant Variant) {
  if (auto Limit = RegisterLimits.find(&Wanted.Info); Limit != RegisterLimits.end())
    Variant.Registers = Limit->second;
  std::deque<KernelObject> &Objects = Kernels[&Wanted.Info];
  for (KernelObject &Object : Objects)
    if (Object.variant() == Variant)
      return Object;
  return Objects.emplace_back(createKernel(Wanted, Variant), Wanted.Info, Variant);
}

bool Programs::limitRegisters(const Kernel &Wanted, size_t Threads) {
  // A block's warps spread over four register files, and a thread's share is a multiple of 8.
  constexpr size_t RegistersPerFile = 16384, MostPerThread = 255;
  size_t Share = RegistersPerFile / ((Threads + 127) / 128 * 32) / 8 * 8;
  auto Limit = RegisterLimits.find(&Wanted.Info);
  if (Target.Vendor != Driver::Nvidia || Share >= MostPerThread ||
      (Limit != RegisterLimits.end() && Limit->second <= Share))
    return false;
  RegisterLimits[&Wanted.Info] = Share;
  return true;
}

} // namespace cu2cl::runtime
