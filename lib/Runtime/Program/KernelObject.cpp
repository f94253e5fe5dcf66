#include "KernelObject.h"

#include "Failure.h"
#include "OffsetKernels.h"
#include "Quirks/PlainAddresses.h"

namespace cu2cl::runtime {

static size_t argumentCount(const KernelInfo &Info, bool WithOffsets) {
  size_t Count = Info.Parameters.size();
  for (const ParameterInfo &Parameter : Info.Parameters)
    Count += WithOffsets && Parameter.Kind == ParameterKind::Pointer;
  return Count;
}

KernelObject::KernelObject(const BuiltModule &From, const KernelInfo &Info, KernelVariant Variant)
    : Info(Info), Variant(std::move(Variant)), CodeTarget(*From.Path.Chosen),
      Arguments(argumentCount(Info, this->Variant.WithOffsets)) {
  cl_int Status = CL_SUCCESS;
  std::string Name = this->Variant.WithOffsets ? offsetKernelName(Info) : Info.Name;
  Handle.reset(clCreateKernel(From.Program.get(), Name.c_str(), &Status));
  if (!Handle && !this->Variant.WithOffsets)
    fail(cudaErrorInvalidDeviceFunction,
         "OpenCL could not create kernel '" + Info.Name + "': " + describeStatus(Status));
  if (!Handle || query<cl_uint>(clGetKernelInfo, handle(), CL_KERNEL_NUM_ARGS) != Arguments.size())
    fail(cudaErrorInvalidKernelImage,
         "the parameters of kernel '" + Info.Name + "' are not those that its manifest lists");
  for (size_t I = 0; I < Arguments.size(); ++I)
    TakesPlainAddress.push_back(From.PlainAddresses.count(ptxParameterName(Name, I)));
}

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
  if (TakesPlainAddress[Index])
    return setValue(Index, static_cast<const void *>(&Pointer.Address), sizeof Pointer.Address);
  if (!remember(Index, static_cast<const void *>(&Pointer.Address), sizeof Pointer.Address))
    return;
  if (Pointer.Address && (!Pointer.Parent || Pointer.Parent->isSvm()))
    return checkArgument(Index, clSetKernelArgSVMPointer(handle(), Index, Pointer.Address));
  cl_mem Buffer = Pointer.Parent ? Pointer.Parent->buffer() : nullptr;
  checkArgument(
      Index, clSetKernelArg(handle(), Index, sizeof(cl_mem), static_cast<const void *>(&Buffer)));
}

} // namespace cu2cl::runtime
