// Puts the parts of the OpenCL C file together.

#include "Printers.h"
#include "cu2cl/Emit/Emit.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl {
namespace emit {
namespace {

/// Whether code that is not a comment, a string or a directive has a double in it.
bool needsFp64(llvm::StringRef Line) {
  auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; };
  Line = Line.split("//").first;
  while (!(Line = Line.drop_until(IsWordPart)).empty()) {
    llvm::StringRef Word = Line.take_while(IsWordPart);
    if (Word.rtrim("234") == "double")
      return true;
    Line = Line.drop_front(Word.size());
  }
  return false;
}

bool mentionsDouble(const ir::Type *Ty) {
  for (; Ty->Element; Ty = Ty->Element)
    ;
  return Ty->isDouble() || (Ty->Rec && llvm::any_of(Ty->Rec->Fields, [](const ir::Field &F) {
                              return !F.Ty->leaf()->isPointer() && mentionsDouble(F.Ty);
                            }));
}

/// The first place where `Needs` holds for a type or an expression. Prefers the user's line to that
/// of a library function that it calls.
std::optional<Position>
firstUse(const ir::Module &M, llvm::function_ref<bool(const ir::Type *, const ir::Expr *)> Needs) {
  llvm::DenseSet<const ir::Function *> InLibrary;
  for (ir::Function *F : ir::functionsOf(M)) {
    std::optional<ir::Location> First;
    auto Note = [&](const ir::Type *Ty, const ir::Expr *E, ir::Location At) {
      bool Found = Needs(Ty, E) || (E && E->Callee && InLibrary.contains(E->Callee));
      if (Found && (!First || (At && (!*First || At.Line < First->Line))))
        First = At;
    };
    Note(F->Result, nullptr, F->Loc);
    ir::forEachVariable(F, [&](ir::Variable *Var) { Note(Var->Ty, nullptr, Var->Loc); });
    ir::forEachExpr(F->Body,
                    [&](ir::Expr *&E) { Note(E->Measured ? E->Measured : E->Ty, E, E->Loc); });
    if (First && (!F->IsLibrary || F->IsKernel))
      return (*First ? *First : F->Loc).position();
    if (First)
      InLibrary.insert(F);
  }
  return std::nullopt;
}

/// The heap keeps its lists with them.
bool isWideAtomic(const ir::Type *, const ir::Expr *E) {
  if (!E || !E->Row)
    return false;
  const ir::Type *Object = E->Row->isAtomic() ? E->operand()->Ty->Element : nullptr;
  return Object ? Object->size() == 8 && !Object->isVector() : E->Row->UsesHeap;
}

void printOpening(Writer &W, const ir::Module &M, bool UsesFp64) {
  std::string Name = M.SourceName;
  std::replace_if(Name.begin(), Name.end(), [](unsigned char C) { return C < ' '; }, '?');
  W.comments({"// Translated from " + Name + " by cu2cl."});
  W.comments(M.Advice);
  W.blankLine();
  W.comments(M.OpeningComments);
  W.blankLine();
  if (UsesFp64)
    W.directive("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
  if (!M.Options.fusesMultiplyAdd())
    W.directive("#pragma OPENCL FP_CONTRACT OFF");
}

/// Defines the macro of the target whose code the driver is to get.
void printChoiceOfTarget(Writer &W, ir::TargetSet Targets) {
  std::vector<const target::Target *> Rows = target::targetsIn(Targets);
  std::vector<std::string> Options = target::optionsOf(Targets);
  bool HasPlain = Targets & target::portableTarget().Bit;
  std::string Plain(target::PlainMacro);
  W.blankLine();
  W.comments({"// Each driver gets its own code." +
              (HasPlain ? " Build with -D " + Plain + " for plain OpenCL C." : "")});
  W.directive("#ifdef " + std::string(target::ChosenMacro) + " // by the build options");
  for (const target::Target *Row : Rows) {
    if (Row->Macro.empty())
      continue;
    if (HasPlain && !Row->IsPlain && !Plain.empty())
      W.directive("#elif defined(" + std::exchange(Plain, "") + ")");
    W.directive(Options.size() == 1 && Row == Rows.back() ? "#else"
                                                          : "#elif " + std::string(Row->Condition));
    W.directive("#define " + std::string(Row->Macro) + " 1");
  }
  if (!HasPlain && Options.size() > 1) {
    W.directive("#else");
    W.directive("#error " + stringLiteral("translated with --target " + llvm::join(Options, ",") +
                                          ", and this driver is another"));
  }
  W.directive("#endif");
}

} // namespace
} // namespace emit

PrintedProgram printOpenCL(const ir::Module &M) {
  emit::Writer Code(M.Targets), Helpers(M.Targets), Whole(M.Targets);
  emit::printDeclarations(Code, M);
  PrintedProgram Result;
  Result.HasNativeCode =
      emit::printHelpers(Helpers, Code, M) ||
      llvm::any_of(ir::functionsOf(M), [&](const ir::Function *F) {
        return ir::containsStmt(F->Body, [&](const ir::Stmt *S) { return S->Targets & M.Targets; });
      });
  Result.FirstDoubleUse = emit::firstUse(
      M, [](const ir::Type *Ty, const ir::Expr *) { return emit::mentionsDouble(Ty); });
  Result.FirstWideAtomic = emit::firstUse(M, emit::isWideAtomic);
  if (!Result.FirstDoubleUse &&
      llvm::any_of(Helpers.lines(), [](const auto &L) { return emit::needsFp64(L.Text); }))
    Result.FirstDoubleUse = M.Kernels.front()->Loc.position();
  emit::printOpening(Whole, M, Result.FirstDoubleUse.has_value());
  if (Helpers.testsTargets() || Code.testsTargets())
    emit::printChoiceOfTarget(Whole, M.Targets);
  for (const emit::Writer *Part : {&Helpers, &Code}) {
    Whole.blankLine();
    Whole.append(*Part);
  }
  for (const emit::Writer::Line &L : Whole.lines()) {
    Result.Text += L.Text + "\n";
    Result.LineOrigins.push_back(L.Origin.position());
  }
  return Result;
}

} // namespace cu2cl
