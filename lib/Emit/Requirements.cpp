#include "Requirements.h"
#include "cu2cl/IR/FirstUses.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"

#include <filesystem>

namespace cu2cl::emit {
namespace {

namespace needs = abi::needs;
using Places = llvm::MapVector<const ir::Function *, ir::Location>;

/// Adds up variables, and keeps the place of the largest.
struct Total {
  uint64_t Bytes = 0, Largest = 0;
  std::optional<ir::Location> At;

  void add(const ir::Variable *Var) {
    uint64_t Size = Var->Ty->size();
    Bytes += Size;
    if (Size > Largest)
      At = Var->Loc;
    Largest = std::max(Largest, Size);
  }
};

class Lister {
public:
  Lister(const ir::Module &M, const PrintedProgram &Program, const SourceInput &Input)
      : Input(Input) {
    if (Program.FirstDoubleUse)
      Doubles = ir::firstUses(M, ir::usesDouble);
    // Only a helper has them, and nothing tells which kernels reach it.
    if (Program.FirstDoubleUse && Doubles.empty())
      for (const ir::Function *Kernel : M.Kernels)
        Doubles[Kernel] = Kernel->Loc;
    if (Program.FirstWideAtomic)
      WideAtomics = ir::firstUses(M, ir::usesWideAtomic);
  }

  std::vector<abi::Requirement> of(ir::Function *Next, const abi::KernelInfo &Info,
                                   const abi::Manifest &Contents) {
    Kernel = Next;
    if (Doubles.contains(Kernel))
      add(needs::Fp64, Doubles[Kernel]);
    if (Kernel->UsesStoredPointers)
      add(needs::Svm, Kernel->StoredPointersAt);
    if (WideAtomics.contains(Kernel))
      add(needs::Int64Atomics, WideAtomics[Kernel]);
    Total Local, Constant;
    for (auto [Parameter, Passed] : llvm::zip(Kernel->Parameters, Info.Parameters)) {
      if (Passed.isImage())
        add(needs::Images, Parameter->Loc);
      if (Passed.Image.Shape == abi::ImageShape::Volume &&
          Passed.Image.Access == abi::ImageAccess::SurfaceWrite)
        add(needs::VolumeWrites, Parameter->Loc);
      if (Passed.Kind == abi::ParameterKind::DynamicShared)
        Local.At = Parameter->Delivers->Loc;
      if (Passed.Kind == abi::ParameterKind::Variable &&
          Contents.Variables[Passed.Variable].Constant)
        Constant.add(Parameter->Delivers);
    }
    ir::forEachVariable(Kernel, [&](const ir::Variable *Var) {
      if (Var->Kind == ir::Storage::Shared)
        Local.add(Var);
    });
    if (Local.At)
      add(needs::LocalMemory, *Local.At, Local.Bytes);
    if (Constant.At)
      add(needs::ConstantMemory, *Constant.At, Constant.Bytes);
    if (Kernel->BlockThreads || Kernel->MaxThreads)
      add(needs::WorkGroupSize, Kernel->BlockThreadsAt,
          Kernel->BlockThreads ? Kernel->BlockThreads : Kernel->MaxThreads);
    return std::exchange(Found, {});
  }

private:
  void add(std::string_view Needs, ir::Location At, size_t Amount = 0) {
    if (llvm::any_of(Found, [&](const abi::Requirement &Each) { return Each.Needs == Needs; }))
      return;
    At = At ? At : Kernel->Loc;
    std::string &File = Files[At.File];
    if (File.empty() && At)
      File = nameOf(At.File);
    Found.push_back({std::string(Needs), Amount, File, At.Line});
  }

  /// The manifest holds no path of this machine, so a header of cu2cl has its name alone.
  std::string nameOf(llvm::StringRef File) const {
    auto Resolve = [&](llvm::StringRef Name) {
      return std::filesystem::path(absolutePath(Name, Input.Directory)).lexically_normal();
    };
    return File.starts_with(headersDirectory())
               ? Resolve(File).filename()
               : Resolve(File).lexically_relative(Resolve(Input.Path).parent_path());
  }

  const SourceInput &Input;
  Places Doubles, WideAtomics;
  llvm::DenseMap<const char *, std::string> Files;
  ir::Function *Kernel = nullptr;
  std::vector<abi::Requirement> Found;
};

} // namespace

void addRequirements(const ir::Module &M, const PrintedProgram &Program, const SourceInput &Input,
                     abi::Manifest &Contents) {
  Lister List(M, Program, Input);
  for (auto [Kernel, Info] : llvm::zip(M.Kernels, Contents.Kernels))
    Info.Requirements = List.of(Kernel, Info, Contents);
}

} // namespace cu2cl::emit
