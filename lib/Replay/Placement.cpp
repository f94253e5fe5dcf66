#include "Placement.h"

#include "Memory/Commands.h"
#include "Memory/DeviceVariables.h"
#include "Memory/Images.h"

#include <algorithm>
#include <utility>

namespace cu2cl::replay {

using runtime::addressOf;
using runtime::DevicePointer;

/// Transfers go in pieces, so that the host never holds a whole region.
constexpr size_t PieceBlocks = 64;

static void check(cudaError_t Status, const char *What) {
  if (Status != cudaSuccess)
    runtime::fail(Status, std::string("cannot ") + What + ": " + cudaGetErrorString(Status));
}

/// CUDA 11 keeps what a reference is bound to where the recorder cannot read it.
static std::string lackOfTexture(const abi::VariableInfo &Reference) {
  return "the recording lacks what the reference " + Reference.Name + " was bound to";
}

Placement::Placement(runtime::Context &Owner, runtime::Module &Code, const TypedMemory &Typed,
                     const Job &Work)
    : Owner(Owner), Code(Code), Typed(Typed), Recorded(Typed.Recorded), Work(Work),
      Places(Recorded.Regions.size()), Arguments(Recorded.Arguments) {
  if (Recorded.ranOnCuda())
    FunctionNumbers.insert(Work.FunctionNumbers.begin(), Work.FunctionNumbers.end());
  if (!Typed.DanglingPointer.empty())
    Excuse = Typed.DanglingPointer + " points to memory that the recording lacks, such as the "
                                     "device heap's";
  inRuntime([&] {
    placeVariables();
    placeAllocations();
  });
  for (const auto &[Address, Index] : Typed.regions())
    ByPlace[addressOf(Places[Index].Address)] = Index;
  createTextures();
  inRuntime([&] { bindImages(); });
  relocateArguments();
}

Placement::~Placement() {
  // After a failure the process ends, and the device may be past waiting for.
  if (std::uncaught_exceptions())
    return;
  for (const auto &[Old, New] : Handles)
    cudaDestroyTextureObject(New);
  for (const auto &[Index, Array] : Arrays)
    cudaFreeArray(Array);
  runtime::quietApi([&] {
    Owner.Bindings.clear();
    for (const runtime::AllocationPtr &Each : Allocations)
      runtime::removeAllocation(*Each);
  });
}

void Placement::placeVariables() {
  std::set<size_t> Placed;
  for (size_t I = 0; I < Places.size(); ++I) {
    std::optional<size_t> Index = Typed.variableOf(I);
    if (!Index)
      continue;
    const abi::VariableInfo &Info = Typed.Contents.Variables[*Index];
    if (!Placed.insert(*Index).second) {
      Excuse = "the program has several variables called " + Info.Name;
      continue;
    }
    if (Info.Size != Recorded.Regions[I].size())
      throw Problem("the variable " + Info.Name + " has " + std::to_string(Info.Size) +
                    " bytes, and was recorded with " + std::to_string(Recorded.Regions[I].size()));
    Places[I] = *runtime::variableMemory(Owner, *Code.Variables[*Index]).Memory;
  }
  for (const abi::ParameterInfo &Parameter : Typed.Kernel.Parameters) {
    if (Parameter.Kind == abi::ParameterKind::Heap) {
      Heap = Owner.heap();
      HeapBytes = Owner.limit(cudaLimitMallocHeapSize);
    }
    if (Parameter.Kind != abi::ParameterKind::Variable || Placed.count(Parameter.Variable))
      continue;
    UnrecordedVariables.push_back(Parameter.Variable);
    // CUDA gives the host no way to a function's static variable, so only kernels change it.
    const abi::VariableInfo &Info = Typed.Contents.Variables[Parameter.Variable];
    if (Recorded.Number > 1 && !Info.Constant && Info.CudaType)
      Excuse = "the recording lacks the value of " + Info.Name +
               ", which earlier launches may have changed";
    if (Typed.Contents.isReference(Info))
      Excuse = lackOfTexture(Info);
  }
}

/// Neighbours stay neighbours, since the end of one allocation can be the start of the next.
void Placement::placeAllocations() {
  std::vector<size_t> Group;
  for (const auto &[Address, Index] : Typed.regions()) {
    if (Places[Index].Address)
      continue;
    if (!Group.empty()) {
      const Region &Last = Recorded.Regions[Group.back()];
      uint64_t Span = Address + Recorded.Regions[Index].size() - Recorded.Regions[Group[0]].Address;
      if (Address - (Last.Address + Last.size()) > PointerSlack ||
          Span > Owner.Memory.largestBlock() / 2)
        placeTogether(std::exchange(Group, {}));
    }
    Group.push_back(Index);
  }
  if (!Group.empty())
    placeTogether(Group);
  for (size_t I = 0; I < Places.size(); ++I)
    if (Recorded.Regions[I].isArray())
      placeTogether({I});
}

void Placement::placeTogether(const std::vector<size_t> &Group) {
  const Region &Last = Recorded.Regions[Group.back()];
  uint64_t Start = Recorded.Regions[Group.front()].Address / runtime::AllocationAlignment *
                   runtime::AllocationAlignment;
  uint64_t Size = Last.Address + Last.size() - Start;
  // A kernel that strays a little is to give a difference, and not to wreck the process.
  if (Size + PointerSlack <= Owner.Memory.largestBlock())
    Size += PointerSlack;
  const runtime::Storage &Whole = Memory.emplace_back(Owner.Memory.allocate(Size));
  runtime::initializeMemory(Owner, *Whole, Size, {});
  for (size_t Index : Group) {
    const Region &Each = Recorded.Regions[Index];
    Places[Index] = *Whole + (Each.Address - Start);
    Allocations.push_back(runtime::addDeviceMemory(Owner, runtime::MemoryKind::Device,
                                                   std::make_shared<DevicePointer>(Places[Index]),
                                                   Each.size()));
  }
}

void Placement::createTextures() {
  for (const Texture &Object : Recorded.Textures) {
    cudaResourceDesc Resource{};
    cudaTextureDesc Sampling{};
    std::memcpy(static_cast<void *>(&Resource), Object.Resource.data(), sizeof Object.Resource);
    std::memcpy(&Sampling, Object.Sampling.data(), sizeof Object.Sampling);
    for (size_t I = 0; I < Places.size(); ++I) {
      const Region &Each = Recorded.Regions[I];
      if (!Each.isArray() && Typed.regionAt(Object.address()) == I)
        Resource.res.linear.devPtr = (Places[I] + (Object.address() - Each.Address)).Address;
      if (!Each.isArray() || Each.Address != Object.address())
        continue;
      const auto &[X, Y, Z, W, Kind] = Each.Format;
      cudaChannelFormatDesc Format = {X, Y, Z, W, static_cast<cudaChannelFormatKind>(Kind)};
      cudaExtent Extent = {Each.Extent[0], Each.Extent[1], Each.Extent[2]};
      if (cudaArray_t New = nullptr;
          !Arrays.count(I) && cudaMalloc3DArray(&New, &Format, Extent, Each.Flags) == cudaSuccess)
        Arrays[I] = New;
      Resource.res.array.array = Arrays.count(I) ? Arrays[I] : nullptr;
    }
    cudaTextureObject_t New = 0;
    if (Resource.resType == cudaResourceTypeMipmappedArray) {
      Excuse = "a recording does not hold the levels of a mipmapped texture";
    } else if (Handles.count(Object.Handle)) {
      Excuse = "a texture and a surface have the same handle";
    } else if (cudaCreateTextureObject(&New, &Resource, &Sampling, nullptr) != cudaSuccess) {
      Excuse = "the runtime cannot make one of the program's textures";
    } else {
      Handles[Object.Handle] = New;
      Originals[New] = Object.Handle;
    }
  }
}

/// Code from `--images` takes a reference's texture from the runtime, and not from its variable.
void Placement::bindImages() {
  // The runtime does not see uploads, after which an image is stale.
  runtime::Images::expectForeignWriters();
  for (const abi::ParameterInfo &Parameter : Typed.Kernel.Parameters) {
    if (Parameter.Kind != abi::ParameterKind::BoundImage)
      continue;
    runtime::Variable &Reference = *Code.Variables[Parameter.Variable];
    Reference.Host = &Reference;
    std::optional<uint64_t> Handle;
    for (size_t I = 0; I < Places.size(); ++I)
      if (Typed.variableOf(I) == Parameter.Variable)
        Handle = Typed.valueAt<uint64_t>(Recorded.Regions[I].Address);
    if (!Handle)
      Excuse = lackOfTexture(*Reference.Info);
    std::optional<cu2cl_texture> Layout = Typed.valueAt<cu2cl_texture>(Handle.value_or(0));
    std::optional<size_t> Texels = Layout ? Typed.regionAt(addressOf(Layout->data)) : std::nullopt;
    if (!Texels)
      continue;
    uint64_t Offset = addressOf(Layout->data) - Recorded.Regions[*Texels].Address;
    Layout->data = (Places[*Texels] + Offset).Address;
    Owner.Bindings[&Reference] = {*Layout, /*Sampled=*/false, /*Bound=*/true};
  }
}

void Placement::copyArrays(bool ToArrays) const {
  for (const auto &[Index, Array] : Arrays) {
    const Region &Each = Recorded.Regions[Index];
    cudaMemcpy3DParms Copy{};
    Copy.extent = {Each.Extent[0], std::max<size_t>(Each.Extent[1], 1),
                   std::max<size_t>(Each.Extent[2], 1)};
    (ToArrays ? Copy.dstArray : Copy.srcArray) = Array;
    (ToArrays ? Copy.srcPtr : Copy.dstPtr) = {Places[Index].Address,
                                              Each.size() / Copy.extent.height / Copy.extent.depth,
                                              Copy.extent.width, Copy.extent.height};
    Copy.kind = cudaMemcpyDeviceToDevice;
    check(cudaMemcpy3D(&Copy), "copy an array");
    check(cudaDeviceSynchronize(), "copy an array");
  }
}

void Placement::resetUnrecorded() {
  auto PlaceOf = [&](size_t Index) {
    return *runtime::variableMemory(Owner, *Code.Variables[Index]).Memory;
  };
  for (size_t Index : UnrecordedVariables) {
    const abi::VariableInfo &Info = Typed.Contents.Variables[Index];
    runtime::initializeMemory(Owner, PlaceOf(Index), Info.Size, Info.Initial);
    for (const abi::Relocation &Entry : Info.Relocations) {
      uint64_t Address = addressOf(PlaceOf(Entry.Variable).Address) + Entry.Addend;
      runtime::writeNow(Owner, PlaceOf(Index) + Entry.Offset, &Address, sizeof Address);
    }
  }
  if (HeapBytes)
    runtime::initializeMemory(Owner, Heap, HeapBytes,
                              {reinterpret_cast<const char *>(&HeapBytes), sizeof HeapBytes});
}

/// Two small integers side by side can look like an address, and CUDA numbers its textures from 1.
/// So the type decides, and what it leaves in doubt is tried the other way if the launch differs.
uint64_t Placement::relocated(uint64_t Word, const Leaf &Where,
                              const std::function<std::string()> &Name) {
  bool IsPointer = Where.Kind == TypeClass::Pointer;
  bool IsLikely = IsPointer || (Where.canHoldAddress() && Typed.Kernel.StoredPointers);
  uint64_t New = Word;
  if (auto Handle = Handles.find(Word); Handle != Handles.end()) {
    if (!Where.canHoldAddress() || Where.Kind == TypeClass::Int)
      return Word;
    New = Handle->second;
    std::string Called = Name();
    IsLikely = Word > UINT32_MAX || strcasestr(Called.c_str(), "tex") ||
               strcasestr(Called.c_str(), "surf");
    if (!IsLikely && Typed.Kernel.StoredPointers)
      Excuse = "nothing tells whether " + Called + " is a number or a texture object";
  } else if (std::optional<size_t> Index = Typed.regionAt(Word, IsPointer ? PointerSlack : 0)) {
    New = addressOf(Places[*Index].Address) + (Word - Recorded.Regions[*Index].Address);
  }
  HasDoubtfulWords |= New != Word && !IsLikely && !Where.IsPadding;
  return IsLikely || Work.RelocateAll ? New : Word;
}

void Placement::relocateArguments() {
  const std::vector<abi::ParameterInfo> &Parameters = Typed.Kernel.Parameters;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    ArgumentAddresses.push_back(Arguments[I].data());
    bool IsHandle = Parameters[I].isImage() ||
                    std::any_of(Parameters.begin(), Parameters.end(), [&](const auto &Other) {
                      return Other.Kind == abi::ParameterKind::Texture && Other.Handle == I;
                    });
    for (uint64_t Offset = 0; Offset + WordBytes <= Arguments[I].size(); ++Offset) {
      Names Called;
      Leaf Where = Typed.leafInArgument(I, Offset, &Called);
      if (Where.Start != Offset || (Where.Size != WordBytes && Offset % WordBytes))
        continue;
      if (Parameters[I].Kind == abi::ParameterKind::Pointer)
        Where.Kind = TypeClass::Pointer;
      uint64_t Old = bitsAt(&Recorded.Arguments[I][Offset]);
      uint64_t New = IsHandle && Handles.count(Old)
                         ? Handles[Old]
                         : relocated(Old, Where, [&] { return Called.Element; });
      if (New != Old)
        std::memcpy(&Arguments[I][Offset], &New, WordBytes);
    }
  }
}

void Placement::relocateBlock(size_t Index, uint64_t First, std::string &Block) {
  if (Recorded.Regions[Index].isArray())
    return;
  const auto &[Highest, Last] = *Typed.regions().rbegin();
  uint64_t Low = Typed.regions().begin()->first - PointerSlack;
  uint64_t High = Highest + Recorded.Regions[Last].size();
  std::string Initial;
  if (std::optional<size_t> Variable = Typed.variableOf(Index);
      Variable && !FunctionNumbers.empty() && !Typed.isUnusedVariable(Index))
    if (const std::string &All = Typed.Contents.Variables[*Variable].Initial; First < All.size())
      (Initial = All.substr(First, BlockBytes)).resize(Block.size());
  for (size_t Offset = 0; Offset + WordBytes <= Block.size(); Offset += WordBytes) {
    uint64_t Word = bitsAt(&Block[Offset]);
    auto Name = [&] {
      Names Called;
      Typed.leafAt(Index, First + Offset, &Called);
      return Called.Element;
    };
    if (Word && !Initial.empty() && FunctionNumbers.count(bitsAt(&Initial[Offset]))) {
      // Most tables of functions keep their initial values.
      Originals[bitsAt(&Initial[Offset])] = Word;
      Word = bitsAt(&Initial[Offset]);
      Excuse = Name() + " holds a function's address, which means nothing outside nvcc's build";
    } else if ((Word >= Low && Word <= High) || (!Handles.empty() && Handles.count(Word))) {
      Word = relocated(Word, Typed.leafAt(Index, First + Offset), Name);
    }
    std::memcpy(&Block[Offset], &Word, WordBytes);
  }
}

void Placement::upload() {
  inRuntime([&] {
    std::string Block, Piece;
    for (size_t I = 0; I < Places.size(); ++I) {
      const std::vector<uint64_t> &Blocks = Recorded.Regions[I].Before.Blocks;
      for (size_t Start = 0; Start < Blocks.size(); Start += PieceBlocks) {
        Piece.clear();
        for (size_t B = Start; B < std::min(Start + PieceBlocks, Blocks.size()); ++B) {
          Typed.File.read(Blocks[B], Block);
          relocateBlock(I, B * BlockBytes, Block);
          Piece += Block;
        }
        runtime::writeNow(Owner, Places[I] + Start * BlockBytes, Piece.data(), Piece.size());
      }
    }
    resetUnrecorded();
  });
  copyArrays(/*ToArrays=*/true);
}

uint64_t Placement::recordedFormOf(uint64_t Word) const {
  if (auto Found = Originals.find(Word); Found != Originals.end())
    return Found->second;
  auto Next = ByPlace.upper_bound(Word);
  if (Next != ByPlace.begin() &&
      Word - std::prev(Next)->first <= Recorded.Regions[std::prev(Next)->second].size())
    --Next;
  else if (Next == ByPlace.end() || Next->first - Word > PointerSlack)
    return Word;
  return Recorded.Regions[Next->second].Address + (Word - Next->first);
}

std::vector<Data> Placement::download(Pack &Scratch) const {
  copyArrays(/*ToArrays=*/false);
  std::vector<Data> Result(Places.size());
  std::string Expected, Piece;
  for (size_t I = 0; I < Places.size(); ++I) {
    const Data &After = Recorded.Regions[I].After;
    for (size_t B = 0; B < After.Blocks.size(); ++B) {
      if (B % PieceBlocks == 0) {
        Piece.resize(std::min(PieceBlocks * BlockBytes, After.Size - B * BlockBytes));
        inRuntime([&] {
          runtime::readNow(Owner, Piece.data(), Places[I] + B * BlockBytes, Piece.size());
        });
      }
      Typed.File.read(After.Blocks[B], Expected);
      char *Bytes = &Piece[B % PieceBlocks * BlockBytes];
      std::string_view Block(Bytes, Expected.size());
      if (Block != Expected)
        for (size_t Offset = 0; Offset + WordBytes <= Block.size(); Offset += WordBytes)
          if (uint64_t Word = bitsAt(Bytes + Offset); Word != bitsAt(&Expected[Offset])) {
            Word = recordedFormOf(Word);
            std::memcpy(Bytes + Offset, &Word, WordBytes);
          }
      Result[I].Blocks.push_back(Block == Expected ? 0 : Scratch.addBlock(Block));
    }
  }
  return Result;
}

bool Placement::isUnrecordedAddress(uint64_t Word) const {
  return Word - addressOf(Heap.Address) < HeapBytes || FunctionNumbers.count(Word);
}

} // namespace cu2cl::replay
