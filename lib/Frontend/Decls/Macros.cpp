#include "Macros.h"
#include "Unit.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The macros that OpenCL C defines with the value and type that C gives them.
bool isPredefined(StringRef Name) {
  static const llvm::StringSet<> Names = {
      "CHAR_BIT", "INT_MAX",    "INT_MIN",     "UINT_MAX",  "LONG_MAX", "LONG_MIN", "ULONG_MAX",
      "SHRT_MAX", "SHRT_MIN",   "USHRT_MAX",   "UCHAR_MAX", "FLT_MAX",  "FLT_MIN",  "FLT_EPSILON",
      "DBL_MAX",  "DBL_MIN",    "DBL_EPSILON", "INFINITY",  "NAN",      "M_E",      "M_LOG2E",
      "M_LOG10E", "M_LN2",      "M_LN10",      "M_PI",      "M_PI_2",   "M_PI_4",   "M_1_PI",
      "M_2_PI",   "M_2_SQRTPI", "M_SQRT2",     "M_SQRT1_2"};
  return Names.contains(Name);
}

/// Whether it names nothing that another scope or template argument could give another value.
bool isContextFree(const clang::Stmt *S) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    return !Reference->getDecl()->getParentFunctionOrMethod();
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S); Size && Size->isArgumentType())
    return !Size->getArgumentType()->getAs<SubstTemplateTypeParmType>();
  return !isa<SubstNonTypeTemplateParmExpr, LambdaExpr, StmtExpr>(S) &&
         llvm::all_of(S->children(), [](const clang::Stmt *C) { return C && isContextFree(C); });
}

bool isSameNumber(const APValue &A, const APValue &B) {
  if (A.isInt() && B.isInt())
    return llvm::APSInt::isSameValue(A.getInt(), B.getInt());
  return A.isFloat() && B.isFloat() && A.getFloat().bitwiseIsEqual(B.getFloat());
}

class TemplateArgumentVisitor : public ConstDynamicRecursiveASTVisitor {
public:
  TemplateArgumentVisitor(Unit &U) : U(U) {}

  bool TraverseDecl(const Decl *D) override {
    bool Skip = !D || U.isLibrary(D);
    return Skip || ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Argument) override {
    U.Macros.watch(Argument.getSourceRange());
    if (Argument.getArgument().getKind() == TemplateArgument::Expression)
      U.Macros.fix(Argument.getSourceExpression());
    llvm::SaveAndRestore Inside(InArgument, true);
    return ConstDynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(Argument);
  }

  // An array type brings its size along.
  bool VisitDecltypeTypeLoc(DecltypeTypeLoc Written) override {
    if (InArgument && Written.getType().getNonReferenceType()->isArrayType())
      U.Macros.fix(Written.getUnderlyingExpr());
    return true;
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Written) override {
    if (InArgument && Written.getType()->isArrayType())
      U.Macros.fix(Written.getDecl());
    return true;
  }

private:
  Unit &U;
  bool InArgument = false;
};

void fixConstants(ir::Expr *Root, ir::Location At) {
  ir::forEachExpr(Root, [&](ir::Expr *&E) {
    if (E->Measured)
      fixSizes(E->Measured);
    if (!E->Const || !E->Const->Value)
      return;
    if (!E->Const->FixedAt)
      E->Const->FixedAt = At ? At : E->Const->Loc;
    fixConstants(E->Const->Value, At);
  });
}

bool isSameExpression(const ir::Expr *A, const ir::Expr *B) {
  if (!A || !B)
    return A == B;
  return A->Kind == B->Kind && A->Const == B->Const && A->IntegerValue == B->IntegerValue &&
         llvm::equal(A->Operands, B->Operands, isSameExpression);
}

void requireSameSizes(const ir::Type *A, const ir::Type *B) {
  for (; A->Element && A->Kind == B->Kind; A = A->Element, B = B->Element)
    if (!isSameExpression(A->CountExpr, B->CountExpr)) {
      fixSizes(A);
      fixSizes(B);
    }
}

} // namespace

bool MacroImporter::isConstantMacro(const clang::Expr *E) const {
  if (!E->getBeginLoc().isMacroID() || !E->isPRValue() || isa<ImplicitCastExpr>(E) ||
      !E->getType()->isArithmeticType() || isWideInteger(E->getType()) ||
      Log.spanning(E->getSourceRange()).empty())
    return false;
  return !E->containsErrors() && isContextFree(E) && E->isEvaluatable(U.Context);
}

ir::Constant *MacroImporter::constant(const MacroUse &Use) {
  ir::Constant *&Macro = Constants[Use.Definition];
  if (Macro)
    return Macro;
  Macro = U.M.create<ir::Constant>();
  Macro->Name = Use.Name->getName().str();
  Macro->IsMacro = true;
  Macro->Overridable = Log.isOverridable(Use);
  Macro->IntegerValue = Log.literalValue(Use);
  SourceLocation At = Use.Definition->getDefinitionLoc();
  Macro->Predefined = U.Sources.isInSystemHeader(At) && isPredefined(Macro->Name);
  Macro->Notes = U.Parsed->Comments.ofMacro(*Use.Definition);
  U.place(At, *Macro);
  return Macro;
}

ir::Expr *MacroImporter::keep(const clang::Expr *E, ir::Expr *Value) {
  clang::Expr::EvalResult Number;
  E->EvaluateAsRValue(Number, U.Context);
  for (MacroUse *Use : Log.spanning(E->getSourceRange())) {
    if (Use->Name->getName().starts_with("__"))
      continue;
    ir::Constant *Macro = constant(*Use);
    if (!Macro->Value) {
      Macro->Value = Value;
      Macro->Ty = U.M.valueType(Value->Ty);
      Values[Macro] = Number.Val;
      if (Number.Val.isInt())
        Macro->IntegerValue = Number.Val.getInt().extOrTrunc(64).getSExtValue();
    }
    if (!ir::sameType(Macro->Ty, Value->Ty) || !isSameNumber(Values[Macro], Number.Val))
      break;
    Use->Kept = true;
    Value = U.M.ref(Macro);
  }
  return Value;
}

void MacroImporter::fix(const MacroUse &Use) {
  if (Use.Name->getName().starts_with("__") ||
      U.Sources.isInSystemHeader(Use.Definition->getDefinitionLoc()))
    return;
  ir::Constant *Macro = constant(Use);
  if (!Macro->FixedAt)
    Macro->FixedAt = U.location(Use.At);
}

void MacroImporter::fix(const clang::Stmt *S) {
  if (!S || !Fixed.insert(S).second)
    return;
  Log.forEachUseIn(S->getSourceRange(), [&](MacroUse &Use) { fix(Use); });
  fixReferences(S);
}

void MacroImporter::fixReferences(const clang::Stmt *S) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    fix(Reference->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(S))
    fix(Member->getMemberDecl());
  else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
    fix(Construct->getConstructor());
  for (const clang::Stmt *Child : S->children())
    if (Child)
      fixReferences(Child);
}

void MacroImporter::fix(const Decl *D) {
  if (isa<EnumConstantDecl>(D))
    D = cast<Decl>(D->getDeclContext());
  if (U.isLibrary(D) || !Fixed.insert(D).second)
    return;
  Log.forEachUseIn(D->getSourceRange(), [&](MacroUse &Use) { fix(Use); });
  if (const auto *Var = dyn_cast<VarDecl>(D))
    fix(Var->getAnyInitializer());
  else if (const auto *Enum = dyn_cast<EnumDecl>(D))
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      fix(Enumerator->getInitExpr());
  else
    fix(D->getBody());
}

void MacroImporter::finish() {
  if (Constants.empty() &&
      llvm::none_of(Log.uses(), [&](const MacroUse &Use) { return Log.isOverridable(Use); }))
    return;
  for (const Decl *D : U.Context.getTranslationUnitDecl()->noload_decls())
    TemplateArgumentVisitor(U).TraverseDecl(D);
  for (SourceRange Range : Watched)
    Log.forEachUseIn(Range, [&](MacroUse &Use) {
      if (!Use.Kept)
        fix(Use);
    });
  for (const MacroUse &Use : Log.uses())
    if (Use.InCondition)
      fix(Use);
  for (auto [Definition, Macro] : Constants)
    if (Macro->Overridable && Macro->FixedAt)
      U.M.FixedMacros.push_back(Macro);
}

void fixSizes(const ir::Type *Ty) {
  for (; Ty; Ty = Ty->Element)
    if (Ty->CountExpr)
      fixConstants(Ty->CountExpr, Ty->CountExpr->Loc);
}

void fixSizesThatMustAgree(ir::Module &M) {
  for (ir::Function *F : ir::functionsOf(M)) {
    ir::forEachStmt(F->Body, [&](ir::Stmt *S) {
      if (S->Value && (S->Var || S->is(ir::StmtKind::Return)) && S->Value->Ty->isPointer())
        requireSameSizes(S->Value->Ty, S->Var ? S->Var->Ty : F->Result);
    });
    ir::forEachExpr(F->Body, [&](ir::Expr *&E) {
      if (E->Callee)
        for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
          requireSameSizes(Argument->Ty, Parameter->Ty);
      else if (E->is(ir::Op::Assign) || E->is(ir::Op::Conditional))
        requireSameSizes(E->Operands.back()->Ty, E->Operands.end()[-2]->Ty);
      else if (E->is(ir::Op::List) && E->Ty->isRecord())
        for (ir::Expr *Element : E->Operands)
          fixSizes(Element->Ty);
    });
  }
}

} // namespace cu2cl::frontend
