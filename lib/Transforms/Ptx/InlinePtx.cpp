// Inline PTX passes through to a target that takes it. The others get a portable form if each of
// the statement's instructions has one, and else an #error.
//
//                                          #if CU2CL_FOR_NVIDIA
//     asm("popc.b32 %0, %1;"               __asm__("popc.b32 %0, %1;" : "=r"(n) : "r"(x));
//         : "=r"(n) : "r"(x));       ->    #else
//                                          n = (uint)popcount(x);
//                                          #endif

#include "Lowering.h"
#include "Passes.h"
#include "State.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"

namespace cu2cl::ir {
namespace {

/// An input can be turned into a generic address, if it is not in private or constant memory.
bool hasUnfitPointer(const Stmt *S) {
  return llvm::any_of(llvm::enumerate(S->Operands), [&](const auto &Operand) {
    SpaceSet Fit = Operand.index() < S->Asm->Outputs ? GlobalSpace : GlobalSpace | LocalSpace;
    return Operand.value()->Ty->Spaces & ~Fit;
  });
}

/// Why the instruction is refused for every target, or nothing.
std::string hopperFeatureOf(const ptx::Instruction &I) {
  static const std::pair<llvm::Regex, const char *> Features[] = {
      {llvm::Regex("(^|[[:space:]])(wgmma|tcgen05|setmaxnreg)\\."),
       "the matrix operations of warp groups (wgmma); use mma.sync or nvcuda::wmma"},
      {llvm::Regex("\\.async\\.bulk\\.|[[:<:]]tensormap[.:]|\\.(expect|complete)_tx"),
       "the tensor memory accelerator (TMA); use cp.async or cuda::memcpy_async"},
      {llvm::Regex("barrier\\.cluster|::cluster|(^|[[:space:]])(mapa|getctarank)\\.|"
                   "%(n?clusterid|cluster_n?cta(id|rank)|is_explicit_cluster)"),
       "clusters of blocks; exchange the data through global memory"}};
  llvm::StringRef Text = I.is("{") || I.is("}") || I.is(":") ? "" : I.Text;
  for (const auto &[Pattern, Feature] : Features)
    if (Pattern.match(Text))
      return "'" + Text.str() + "' cannot be translated: OpenCL lacks " + Feature;
  return "";
}

bool isRefused(Reporter &Report, const Function *F, const Stmt *S) {
  for (const ptx::Instruction &I : ptx::parse(S->Asm->Text))
    if (std::string Reason = hopperFeatureOf(I); !Reason.empty()) {
      Report.error(diag::UnsupportedFunction, F, S->Loc, Reason);
      return true;
    }
  if (hasUnfitPointer(S))
    Report.error(diag::UnsupportedPointer, F, S->Loc,
                 "inline PTX can take a pointer only to global or shared memory, and give one "
                 "only to global memory");
  return hasUnfitPointer(S);
}

/// A `__local` pointer is an address within shared memory, where CUDA's pointer is a generic one.
Stmt *withGenericAddresses(Module &M, const Stmt *S) {
  Stmt *Native = M.create(*S);
  llvm::SmallDenseSet<uint64_t> Shared, Converted;
  for (const ptx::Instruction &I : ptx::parse(S->Asm->Text)) {
    if (llvm::none_of(I.Words, [](llvm::StringRef Word) { return Word.starts_with("shared"); }))
      continue;
    for (const ptx::Operand &O : I.Operands)
      if (O.Kind == ptx::Operand::Address && O.Parts[0].Kind == ptx::Operand::Bound)
        Shared.insert(O.Parts[0].Value);
    if (I.is("cvta") && I.Words[1] == "to" && I.Operands.size() == 2 &&
        I.Operands[1].Kind == ptx::Operand::Bound)
      Converted.insert(I.Operands[1].Value);
  }
  for (size_t Index = S->Asm->Outputs; Index < S->Operands.size(); ++Index) {
    Expr *&Input = Native->Operands[Index];
    if (Converted.contains(Index) && Input->Ty->isInteger())
      Input = M.cast(Input, M.pointerTo(M.voidType(), LocalSpace));
    if (Input->Ty->Spaces & LocalSpace)
      Input = M.builtin(BuiltinKind::Pure,
                        Shared.contains(Index) ? "(ulong)$0" : "cu2cl_generic_address_$s0($0)",
                        M.ulongType(), Input);
  }
  return Native;
}

bool arrivesWithoutWaiting(const Stmt *S) {
  return S->Asm && llvm::any_of(ptx::parse(S->Asm->Text), [](const ptx::Instruction &I) {
           return (I.is("bar") || I.is("barrier")) && llvm::is_contained(I.Words, "arrive");
         });
}

TargetSet targetsWithPtx() { return target::targetsWith(target::Feature::InlinePtx); }

Block elsewhere(Module &M, Reporter &Report, const Function *F, const Stmt *S,
                ptx::PortableForm Form) {
  if (Form.Obstacle) {
    std::string Message = "'" + Form.Obstacle->str() +
                          "' has no portable form, so the kernel builds only on NVIDIA's driver";
    if (!(M.Targets & targetsWithPtx()))
      Report.error(diag::NvidiaOnlyKernel, F, S->Loc, Message);
    else if (M.Targets & ~targetsWithPtx())
      Report.warning(diag::NvidiaOnlyKernel, F, S->Loc, Message);
    Form.Code = {M.stmt(StmtKind::Unavailable)};
    Form.Code[0]->Hint = "this inline PTX runs only on NVIDIA's driver";
  }
  if (llvm::any_of(Form.Code, [](const Stmt *Part) { return Part->Var; }))
    Form.Code = {M.stmt(StmtKind::Scope, nullptr, Form.Code)};
  forEachStmt(Form.Code, [&](Stmt *Part) { Part->Loc = S->Loc; });
  return std::move(Form.Code);
}

} // namespace

void lowerInlinePtx(Module &M, Reporter &Report) {
  ptx::SharedState State(M);
  State.ArrivesWithoutWaiting = llvm::any_of(
      functionsOf(M), [](Function *F) { return containsStmt(F->Body, arrivesWithoutWaiting); });
  bool Found = false;
  for (Function *F : functionsOf(M)) {
    std::vector<Stmt *> InOrder;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Asm)
        InOrder.push_back(S);
    });
    ptx::Registers Regs(M);
    for (Stmt *S : InOrder) {
      if (isRefused(Report, F, S))
        continue;
      Stmt *Choice = M.stmt(StmtKind::ByTarget, nullptr, {withGenericAddresses(M, S)},
                            elsewhere(M, Report, F, S, ptx::lower(M, S, Regs, State)));
      Choice->Targets = targetsWithPtx();
      Choice->Loc = S->Loc;
      Choice->Notes.Leading = std::exchange(Choice->Body[0]->Notes.Leading, {});
      *S = *Choice;
      Found = true;
    }
    F->Body.insert(F->Body.begin(), Regs.Declarations.begin(), Regs.Declarations.end());
  }
  if (Found)
    ptx::provideState(M, State);
}

} // namespace cu2cl::ir
