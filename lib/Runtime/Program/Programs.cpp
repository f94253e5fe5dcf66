#include "Programs.h"

#include "Device/SelfTest.h"

#include <future>
#include <utility>

namespace cu2cl::runtime {

const BuiltModule &Programs::program(const Module &Unit, BuildVariant Variant) {
  auto Found = Built.find({&Unit, Variant});
  if (Found == Built.end()) {
    Outcome Attempt{};
    try {
      Attempt.Result = Build(Handle, Target, Unit, Variant).run();
    } catch (const Failure &Error) {
      Attempt.Error = Error;
    }
    Found = Built.emplace(std::pair(&Unit, Variant), std::move(Attempt)).first;
  }
  const auto &[Result, Error] = Found->second;
  // An edit of the file can spell a type in a way that the macros for aliasing break.
  if (!Result.Program && std::exchange(Variant.MayAlias, false)) {
    const BuiltModule &Strict = program(Unit, Variant);
    warn("a kernel of " + Unit.manifest().Source +
         " is given one allocation as two types, and may not see its own stores");
    return Strict;
  }
  if (!Result.Program)
    fail(Error.Code, Error.Reason);
  return Result;
}

void Programs::buildTogether(const std::vector<const Module *> &Units) {
  std::vector<std::pair<Build, Outcome *>> Jobs;
  for (const Module *Unit : Units) {
    auto [Entry, IsNew] = Built.try_emplace({Unit, {}});
    try {
      if (IsNew)
        Jobs.emplace_back(Build(Handle, Target, *Unit, {}), &Entry->second);
    } catch (const Failure &Error) {
      Entry->second.Error = Error;
    }
  }
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t Own = Next++; Own < Jobs.size(); Own = Next++) {
      try {
        Jobs[Own].second->Result = Jobs[Own].first.run();
      } catch (const Failure &Error) {
        Jobs[Own].second->Error = Error;
      }
    }
  };
  // Drivers for CPUs put off most of the work until a launch, and build one program at a time.
  // Oclgrind, which has every type, crashes on two builds at once.
  size_t Threads = Target.isCpu() ? 1 : std::thread::hardware_concurrency();
  std::vector<std::future<void>> Helpers;
  while (Helpers.size() + 1 < std::min(Threads, Jobs.size()))
    Helpers.push_back(std::async(std::launch::async, Work));
  Work();
  for (std::future<void> &Helper : Helpers)
    Helper.get();
}

/// Each such build reads the whole file, so that pays only while few of its kernels are used.
bool Programs::isWorthBuildingAlone(const Module &Unit) {
  constexpr size_t SmallFile = 64 << 10, HugeFile = 1 << 20;
  return Unit.Source.size() > HugeFile ||
         (Unit.Source.size() > SmallFile &&
          ++BuiltAlone[&Unit] <= Unit.manifest().Kernels.size() / 4);
}

const BuiltModule &Programs::programWith(const Kernel &Wanted, BuildVariant Variant) {
  const Module &Unit = Wanted.Home;
  BuildVariant Alone = Variant;
  Alone.Only = &Wanted.Info;
  if (Built.count({&Unit, Variant}) || Variant.WithOffsets ||
      (!Built.count({&Unit, Alone}) && !isWorthBuildingAlone(Unit)))
    return program(Unit, Variant);
  if (BuiltModule Whole = Build(Handle, Target, Unit, Variant).load(); Whole.Program)
    return (Built[{&Unit, Variant}] = {std::move(Whole), {}}).Result;
  try {
    return program(Unit, Alone);
  } catch (const Failure &) {
    // An edit of the file can name a kernel in a way that the macros break.
    return program(Unit, Variant);
  }
}

KernelObject &Programs::kernel(const Kernel &Wanted, KernelVariant Variant) {
  if (auto Limit = RegisterLimits.find(&Wanted.Info); Limit != RegisterLimits.end())
    Variant.Registers = Limit->second;
  Variant.Plain = PlainKernels.count(&Wanted.Info);
  std::deque<KernelObject> &Objects = Kernels[&Wanted.Info];
  for (KernelObject &Object : Objects)
    if (Object.variant() == Variant)
      return Object;
  return Objects.emplace_back(programWith(Wanted, Variant), Wanted.Info, Variant);
}

void Programs::forget(const Module &Unit) {
  for (const KernelInfo &Info : Unit.manifest().Kernels) {
    Kernels.erase(&Info);
    for (const KernelInfo &StandIn : Info.StandIns)
      Kernels.erase(&StandIn);
  }
  for (auto Next = Built.begin(); Next != Built.end();)
    Next = Next->first.first == &Unit ? Built.erase(Next) : std::next(Next);
}

bool Programs::giveUpNarrowSubGroups(const Kernel &Wanted, const KernelObject &Object,
                                     const std::array<size_t, 3> &Block) {
  return Wanted.Info.UsesWarps && &Object.codeTarget() == &target::subGroupTarget() &&
         !subGroupsHoldWarps(Object.handle(), Target.Id, Block) &&
         PlainKernels.insert(&Wanted.Info).second;
}

bool Programs::needsRows(const Module &Unit) {
  auto Known = NeedsRows.find(&Unit);
  if (Known != NeedsRows.end())
    return Known->second;
  CodePath Path = pathFor(Target, Unit.manifest(), /*Plain=*/false);
  return NeedsRows[&Unit] = Path.OnlyInRows;
}

bool Programs::limitRegisters(const Kernel &Wanted, size_t Threads) {
  // A block's warps spread over four register files, and a thread's share is a multiple of 8.
  constexpr size_t RegistersPerFile = 16384, MostPerThread = 255;
  size_t Share = RegistersPerFile / ((Threads + 127) / 128 * 32) / 8 * 8;
  auto Limit = RegisterLimits.find(&Wanted.Info);
  if (!Target.has(Quirk::TooManyRegisters) || Share >= MostPerThread ||
      (Limit != RegisterLimits.end() && Limit->second <= Share))
    return false;
  RegisterLimits[&Wanted.Info] = Share;
  return true;
}

} // namespace cu2cl::runtime
