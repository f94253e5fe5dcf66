#include "Orders.h"

#include <algorithm>

namespace cu2cl::replay {
namespace {

/// The bits of get_global_offset(0), above the number of the order.
constexpr size_t Half = 8, KeepThreads = 16;

/// Offsets 1 and 2 are the widths of the whole grid and block, which a half launch hides. The
/// factors are primes above any size, so each shuffle is a permutation.
constexpr std::string_view Prefix = R"(
#define CU2CL_ORDER static inline __attribute__((always_inline)) size_t
CU2CL_ORDER cu2cl_order_groups(uint d) { return d ? get_num_groups(d) : get_global_offset(1); }
CU2CL_ORDER cu2cl_order_size(uint d) { return d ? get_local_size(d) : get_global_offset(2); }
CU2CL_ORDER cu2cl_order_place(size_t id, size_t count, size_t launched) {
  ulong order = get_global_offset(0) % 8;
  ulong factor = order == 1 ? 2654435761ul : order == 2 ? 2246822519ul : order == 3 ? 3266489917ul
               : order == 4 ? 4294967291ul : order == 5 ? 2147483659ul : 3000000019ul;
  size_t moved = order ? (factor * id + (factor >> 9)) % count : count - 1 - id;
  return get_global_offset(0) & 8 ? (launched < count ? 2 * id + order : id) : moved;
}
CU2CL_ORDER cu2cl_order_group(uint d) {
  return cu2cl_order_place(get_group_id(d), cu2cl_order_groups(d), get_num_groups(d));
}
CU2CL_ORDER cu2cl_order_thread(uint d) {
  size_t moved = cu2cl_order_place(get_local_id(d), cu2cl_order_size(d), get_local_size(d));
  return get_global_offset(0) & 16 ? get_local_id(d) : moved;
}
#undef get_num_groups
#undef get_local_size
#undef get_group_id
#undef get_local_id
#undef get_global_id
#undef get_global_size
#define get_num_groups(d) cu2cl_order_groups(d)
#define get_local_size(d) cu2cl_order_size(d)
#define get_group_id(d) cu2cl_order_group(d)
#define get_local_id(d) cu2cl_order_thread(d)
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_global_size(d) (get_num_groups(d) * get_local_size(d))
#define get_global_offset(d) ((size_t)0)
)";

constexpr std::string_view SoilerSource = R"(
__kernel void cu2cl_soil(uint bits, uint count, volatile __local uint *words) {
  for (uint i = 0; i < count; ++i)
    words[i] = bits + i;
}
)";

runtime::Module &loadModule(const std::string &Manifest, const std::string &Source) {
  runtime::Module &Unit = runtime::getModule(nullptr);
  runtime::setImage(Unit, {Manifest, Source});
  return Unit;
}

std::string soilerManifest() {
  abi::Manifest Contents;
  abi::KernelInfo &Kernel = Contents.Kernels.emplace_back();
  Kernel.Name = "cu2cl_soil";
  Kernel.HasBarriers = false;
  Kernel.Parameters = {{"bits", "uint", abi::ParameterKind::Value, sizeof(uint32_t)},
                       {"count", "uint", abi::ParameterKind::Value, sizeof(uint32_t)},
                       {"words", "__local uint *", abi::ParameterKind::DynamicShared}};
  return abi::writeManifest(Contents);
}

} // namespace

Reordering::Reordering(const std::string &Manifest, const std::string &Source)
    : Native(loadModule(Manifest, std::string(Prefix) + Source)),
      Portable(loadModule(Manifest, Native.Source)),
      Soiler(loadModule(soilerManifest(), std::string(SoilerSource))) {}

void Reordering::prepare(runtime::Context &Owner) {
  runtime::CodeNeeds Needs = runtime::needsOf(Native.manifest());
  auto IsPlain = [&](bool Asked) {
    const target::Target *Chosen = runtime::choosePath(Owner.Target.Id, Needs, Asked).Chosen;
    return Chosen && Chosen->IsPlain;
  };
  std::string Options = runtime::environment(BuildOptionsVariable);
  auto AskForPortable = [&] {
    setenv(BuildOptionsVariable, (Options + " -D" + std::string(target::PlainMacro)).c_str(), 1);
  };
  if (Code == &Portable)
    AskForPortable();
  if (Code)
    return;
  Code = &Native;
  // A kernel can ask for its lane without any warp operation.
  auto Has = [&](const char *Text) { return Native.Source.find(Text) != std::string::npos; };
  EmulatesLanes = !(Needs.UsesWarps || Has("lane") || Has("#include")) || IsPlain(false);
  try {
    if (!EmulatesLanes && IsPlain(true)) {
      AskForPortable();
      Owner.Code.program(Portable, {});
      Code = &Portable;
      EmulatesLanes = true;
    }
  } catch (const runtime::Failure &) {
    // Some PTX, and the clock, have no portable form.
    setenv(BuildOptionsVariable, Options.c_str(), 1);
  }
  Owner.Code.program(*Code, {});
}

runtime::Launch Reordering::variant(const runtime::Launch &Plain, size_t Mode) const {
  size_t Index = &Plain.Target.Info - Plain.Target.Home.manifest().Kernels.data();
  if (Plain.Target.Info.UsesWarps && !EmulatesLanes)
    Mode |= KeepThreads;
  return {{*Code, Code->manifest().Kernels[Index]},
          Plain.Grid,
          Plain.Block,
          Plain.SharedBytes,
          Plain.Arguments,
          {Mode, Plain.Grid.x, Plain.Block.x}};
}

/// Drivers do not clear shared memory, so a kernel that reads what it never wrote sees this.
void Reordering::soilSharedMemory(runtime::Context &Owner, unsigned Order) {
  constexpr size_t MaxBytes = 48 << 10;
  constexpr unsigned BlocksPerProcessor = 256;
  runtime::Kernel Soil{Soiler, Soiler.manifest().Kernels.front()};
  size_t Bytes = std::min(Owner.Target.roomForDynamicShared(Soil.Info), MaxBytes);
  // As floats, these are 1, 2, 4 and so on.
  uint32_t Bits = 0x3f800000 + (Order << 23), Count = Bytes / sizeof Bits;
  void *Arguments[] = {&Bits, &Count};
  dim3 Grid(BlocksPerProcessor * Owner.Target.Properties.multiProcessorCount);
  runtime::run(*Owner.defaultStream(), {Soil, Grid, dim3(1), Bytes, Arguments});
}

runtime::Launch Reordering::inOrder(runtime::Context &Owner, const runtime::Launch &Plain,
                                    unsigned Order) {
  if (Plain.SharedBytes || Plain.Target.Info.StaticSharedBytes)
    soilSharedMemory(Owner, Order);
  return variant(Plain, Order);
}

std::vector<runtime::Launch> Reordering::halves(const runtime::Launch &Plain,
                                                bool SplitBlocks) const {
  std::vector<runtime::Launch> Halves;
  auto Split = [&](dim3 runtime::Launch::*Shape) {
    for (unsigned IsOdd = 0; IsOdd < 2 && (Plain.*Shape).x > 1; ++IsOdd)
      (Halves.emplace_back(variant(Plain, Half + IsOdd)).*Shape).x =
          ((Plain.*Shape).x + 1 - IsOdd) / 2;
  };
  Split(&runtime::Launch::Grid);
  // Threads that work together cannot do without each other.
  if (SplitBlocks && !Plain.Target.Info.HasBarriers && !Plain.Target.Info.UsesWarps)
    Split(&runtime::Launch::Block);
  return Halves;
}

} // namespace cu2cl::replay
