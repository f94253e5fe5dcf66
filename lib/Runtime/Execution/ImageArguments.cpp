#include "ImageArguments.h"

#include "Device/Context.h"

#include <algorithm>

namespace cu2cl::runtime {

static cu2cl_texture textureOf(Context &Owner, const Launch &Operation, size_t Index) {
  const ParameterInfo &Parameter = Operation.Target.Info.Parameters[Index];
  if (Parameter.Kind == ParameterKind::BoundImage)
    return descriptorOfReference(Owner, Operation.Target.Home.Variables[Parameter.Variable]->Host);
  if (!Parameter.isArgument())
    return textureOf(Owner, Operation, Parameter.Handle);
  return descriptorOf(*static_cast<const void *const *>(Operation.Arguments[Index]));
}

static std::string subjectOf(const Launch &Operation, size_t Index) {
  const KernelInfo &Info = Operation.Target.Info;
  return "'" + Info.Parameters[Index].CudaName + "' of kernel '" + Info.CudaName + "'";
}

void ImageArguments::prepare(Stream &Target, const Launch &Operation) {
  Context &Owner = Target.context();
  const std::vector<ParameterInfo> &Parameters = Operation.Target.Info.Parameters;
  for (cl_uint I = 0; I < Parameters.size(); ++I) {
    if (!Parameters[I].isImage())
      continue;
    cu2cl_texture Texture = textureOf(Owner, Operation, I);
    Allocation *Memory = findAllocation(Texture.data);
    if (Memory && Memory->Memory && Memory->Owner != &Owner)
      fail(cudaErrorPeerAccessUnsupported, subjectOf(Operation, I) + " is on another device");
    bool Writes = Parameters[I].Image.Access == abi::ImageAccess::SurfaceWrite;
    All[I] = Memory ? Argument{Texture, Memory->shared_from_this(), Writes} : Argument{};
    if (All[I].IsWritten)
      awaitOtherStreams(Target);
  }
  if (!All.empty() && !Owner.Target.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT))
    refuseAsImage(subjectOf(Operation, All.begin()->first), Owner.Target.Name + " has no images");
  for (auto &[Index, Each] : All) {
    std::string Subject = subjectOf(Operation, Index);
    ImageLayout Layout = imageLayoutOf(Each.Texture, Parameters[Index].Image, Subject);
    bool IsSpare = !Each.IsWritten && isWritten(Each.Memory);
    Each.View = Each.Memory ? Images::of(*Each.Memory).view(Target, Layout, IsSpare, Subject)
                            : emptyView(Target, Layout, Subject);
  }
  for (cl_uint I = 0; I < Parameters.size() && !All.empty(); ++I) {
    requireOneWriter(Operation, I);
    if (Parameters[I].Kind != ParameterKind::Sampler)
      continue;
    size_t Index = Parameters[I].Handle;
    const Argument &Image = All.at(Index);
    SamplerModes Modes =
        samplerModesOf(Image.Texture, Parameters[Index].Image, subjectOf(Operation, Index));
    Samplers[I] = Image.Memory ? Images::of(*Image.Memory).sampler(Owner, Modes)
                               : OwnSamplers.emplace_back(createSampler(Owner, Modes)).get();
  }
}

bool ImageArguments::isWritten(const AllocationPtr &Memory) const {
  return std::any_of(All.begin(), All.end(), [&](const auto &Entry) {
    return Entry.second.IsWritten && Entry.second.Memory == Memory;
  });
}

/// Copying an image back would undo what was written to its array in another way.
void ImageArguments::requireOneWriter(const Launch &Operation, cl_uint Index) const {
  const ParameterInfo &Parameter = Operation.Target.Info.Parameters[Index];
  auto Own = All.find(Index);
  bool IsImage = Own != All.end();
  if (IsImage ? !Own->second.IsWritten : Parameter.Kind != ParameterKind::Texture)
    return;
  const char *Data =
      IsImage
          ? Own->second.Texture.data
          : descriptorOf(*static_cast<const void *const *>(Operation.Arguments[Parameter.Handle]))
                .data;
  for (const auto &[Other, Each] : All)
    if (Each.IsWritten && Each.Texture.data == Data && (!IsImage || Each.View != Own->second.View))
      refuseAsImage(subjectOf(Operation, Other), "the kernel also gets its array in another form");
}

void ImageArguments::set(cl_kernel Kernel, cl_uint Index) const {
  auto Image = All.find(Index);
  const void *Handle = Image != All.end() ? static_cast<void *>(Image->second.View->Image.get())
                                          : static_cast<void *>(Samplers.at(Index));
  check(clSetKernelArg(Kernel, Index, sizeof Handle, static_cast<const void *>(&Handle)),
        "pass an image or a sampler");
}

void ImageArguments::finish(Stream &Target) {
  for (auto &[Index, Each] : All)
    if (Each.IsWritten)
      Images::of(*Each.Memory).copyBack(Target, *Each.View);
}

} // namespace cu2cl::runtime
