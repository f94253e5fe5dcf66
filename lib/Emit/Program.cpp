// Puts the parts of the OpenCL C file together.

#include "Printers.h"
#include "cu2cl/Emit/Emit.h"
#include "cu2cl/IR/FirstUses.h"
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

void printOpening(Writer &W, const ir::Module &M, bool UsesFp64) {
  W.comments({"// Translated from " + commentSafe(M.SourceName) + " by cu2cl."});
  W.comments(M.Advice);
  W.blankLine();
  W.comments(M.OpeningComments);
  W.blankLine();
  if (UsesFp64)
    W.directive("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
  if (!M.Options.fusesMultiplyAdd())
    W.directive("#pragma OPENCL FP_CONTRACT OFF");
}

/// All in one file, with a line before the helpers and one before the user's code.
PrintedText wholeFile(const PartedProgram &Program, llvm::StringRef SourceName) {
  std::vector<CodeLine> Lines = Program.Opening;
  auto All = llvm::to_vector_of<const Part *>(llvm::make_pointer_range(Program.Parts));
  auto Ours = llvm::ArrayRef(All).take_until([](const Part *P) { return P->From == Part::User; });
  auto Section = [&](const std::string &Title, llvm::ArrayRef<const Part *> Parts) {
    if (!Ours.empty() && !Parts.empty())
      Lines.push_back({CodeLine::Comment, "// ==== " + Title + " ====", Program.Targets, 0, true});
    appendParts(Parts, Lines);
  };
  Section("cu2cl's helpers", Ours);
  Section("The code of " + commentSafe(SourceName), llvm::ArrayRef(All).drop_front(Ours.size()));
  return layOut(Lines, Program.Targets);
}

} // namespace
} // namespace emit

PrintedProgram printOpenCL(ir::Module &M) {
  emit::restoreFunctionMacros(M);
  PrintedProgram Result;
  std::vector<Part> Parts = emit::printDeclarations(M);
  M.forgetParameters();
  Result.HasNativeCode =
      emit::addHelpers(Parts, M) || llvm::any_of(ir::functionsOf(M), [&](const ir::Function *F) {
        return ir::containsStmt(F->Body, [&](const ir::Stmt *S) { return S->Targets & M.Targets; });
      });
  Result.FirstDoubleUse = ir::firstUse(M, ir::usesDouble);
  Result.FirstWideAtomic = ir::firstUse(M, ir::usesWideAtomic);
  for (const Part &P : Parts)
    if (P.From == Part::Helper && !Result.FirstDoubleUse &&
        llvm::any_of(P.Lines, [](const CodeLine &L) { return emit::needsFp64(L.Text); }))
      Result.FirstDoubleUse = M.Kernels.front()->Loc.position();
  emit::Writer Opening(M.Targets);
  emit::printOpening(Opening, M, Result.FirstDoubleUse.has_value());
  Result.Parted = {M.Targets, Opening.takeLines(), std::move(Parts)};
  static_cast<PrintedText &>(Result) = emit::wholeFile(Result.Parted, M.SourceName);
  return Result;
}

} // namespace cu2cl
