// Puts the parts of the OpenCL C file together.

#include "Printers.h"
#include "cu2cl/Emit/Emit.h"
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

/// Prefers the user's line to that of a library function that it calls.
std::optional<Position> firstDoubleUse(const ir::Module &M) {
  std::optional<Position> InLibrary;
  for (ir::Function *F : ir::functionsOf(M)) {
    std::optional<ir::Location> First;
    auto Note = [&](const ir::Type *Ty, ir::Location At) {
      if (mentionsDouble(Ty) && (!First || (At && (!*First || At.Line < First->Line))))
        First = At;
    };
    Note(F->Result, F->Loc);
    ir::forEachVariable(F, [&](ir::Variable *Var) { Note(Var->Ty, Var->Loc); });
    ir::forEachExpr(F->Body,
                    [&](ir::Expr *&E) { Note(E->Measured ? E->Measured : E->Ty, E->Loc); });
    if (First && !F->IsLibrary)
      return (*First ? *First : F->Loc).position();
    if (First && !InLibrary)
      InLibrary = M.Kernels.front()->Loc.position();
  }
  return InLibrary;
}

void printOpening(Writer &W, const ir::Module &M, bool UsesFp64) {
  std::string Name = M.SourceName;
  std::replace_if(Name.begin(), Name.end(), [](unsigned char C) { return C < ' '; }, '?');
  W.comments({"// Translated from " + Name + " by cu2cl."});
  if (M.Flattened)
    W.comments({"// On PoCL, set POCL_WORK_GROUP_METHOD in the environment: loops for PoCL 3, and "
                "cbs for later ones.",
                "// With cbs, also set POCL_VECTORIZER_FORCE_VECTOR_WIDTH=1."});
  if (M.HasBarriers)
    W.comments(
        {"// On PoCL 7, set POCL_PREGION_VALUE_REMAT=0 in the environment, or it moves loads "
         "past barriers."});
  W.blankLine();
  W.comments(M.OpeningComments);
  W.blankLine();
  if (UsesFp64)
    W.directive("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
  if (!M.Options.fusesMultiplyAdd())
    W.directive("#pragma OPENCL FP_CONTRACT OFF");
}

} // namespace
} // namespace emit

PrintedProgram printOpenCL(const ir::Module &M) {
  emit::Writer Code, Helpers, Whole;
  emit::printDeclarations(Code, M);
  emit::printHelpers(Helpers, Code, M.Flattened);

  PrintedProgram Result;
  Result.FirstDoubleUse = emit::firstDoubleUse(M);
  if (!Result.FirstDoubleUse &&
      llvm::any_of(Helpers.lines(), [](const auto &L) { return emit::needsFp64(L.Text); }))
    Result.FirstDoubleUse = M.Kernels.front()->Loc.position();
  emit::printOpening(Whole, M, Result.FirstDoubleUse.has_value());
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
