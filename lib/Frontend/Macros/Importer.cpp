#include "Importer.h"
#include "References.h"
#include "Switches.h"
#include "Unit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The macros that OpenCL C defines with the value and type that C gives them.
bool isPredefined(StringRef Name) {
  static const llvm::StringSet<> Names = {
      "CHAR_BIT",   "INT_MAX",  "INT_MIN",     "UINT_MAX",  "LONG_MAX", "LONG_MIN", "ULONG_MAX",
      "SHRT_MAX",   "SHRT_MIN", "USHRT_MAX",   "UCHAR_MAX", "FLT_MAX",  "FLT_MIN",  "FLT_EPSILON",
      "DBL_MAX",    "DBL_MIN",  "DBL_EPSILON", "INFINITY",  "M_E",      "M_LOG2E",  "M_LOG10E",
      "M_LN2",      "M_LN10",   "M_PI",        "M_PI_2",    "M_PI_4",   "M_1_PI",   "M_2_PI",
      "M_2_SQRTPI", "M_SQRT2",  "M_SQRT1_2"};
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

bool mentionsArray(QualType T) {
  while (!T->getPointeeType().isNull())
    T = T->getPointeeType();
  return T->isArrayType();
}

/// Compilers define such names as they please.
bool isReserved(const IdentifierInfo *Name) { return Name->getName().starts_with("_"); }

class TemplateArgumentVisitor : public ConstDynamicRecursiveASTVisitor {
public:
  TemplateArgumentVisitor(Unit &U, Relevance &Source) : U(U), Source(Source) {}

  bool TraverseDecl(const Decl *D) override {
    bool Skip = !D || U.isLibrary(D);
    return Skip || ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Argument) override {
    Source.need(Argument.getSourceRange());
    if (Argument.getArgument().getKind() == TemplateArgument::Expression)
      U.Macros.fix(Argument.getSourceExpression());
    llvm::SaveAndRestore Inside(InArgument, true);
    return ConstDynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(Argument);
  }

  // An array type brings its size along.
  bool VisitDecltypeTypeLoc(DecltypeTypeLoc Written) override {
    if (InArgument && mentionsArray(Written.getType()))
      U.Macros.fix(Written.getUnderlyingExpr());
    return true;
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Written) override {
    if (InArgument && mentionsArray(Written.getType()))
      U.Macros.fix(Written.getDecl());
    return true;
  }

private:
  Unit &U;
  Relevance &Source;
  bool InArgument = false;
};

} // namespace

/// Finds where imported code turns a constant into a number without the importer's help.
class MacroImporter::LostValueFinder : public ReferenceVisitor {
public:
  LostValueFinder(MacroImporter &Macros, Callback Found)
      : ReferenceVisitor(Found), Macros(Macros) {}

  bool VisitArrayTypeLoc(ArrayTypeLoc Written) override {
    return Macros.KeptSizes.contains(Written.getSizeExpr()) || lost(Written.getSizeExpr());
  }
  bool VisitDecltypeTypeLoc(DecltypeTypeLoc Written) override {
    return !mentionsArray(Written.getType()) || lost(Written.getUnderlyingExpr());
  }
  bool VisitTypeOfExprTypeLoc(TypeOfExprTypeLoc Written) override {
    return !mentionsArray(Written.getType()) || lost(Written.getUnderlyingExpr());
  }
  bool VisitStaticAssertDecl(const StaticAssertDecl *D) override {
    return lost(D->getAssertExpr());
  }
  bool VisitFieldDecl(const FieldDecl *D) override { return lost(D->getBitWidth()); }
  bool VisitFunctionDecl(const FunctionDecl *D) override {
    return lost(D->getTrailingRequiresClause().ConstraintExpr);
  }
  // It may be written in an earlier declaration.
  bool VisitCXXDefaultArgExpr(const CXXDefaultArgExpr *E) override {
    if (!Macros.U.isLibrary(E->getParam()))
      Macros.Source.need(E->getExpr()->getSourceRange());
    return true;
  }

private:
  bool lost(const clang::Expr *Value) {
    Macros.fix(Value);
    return true;
  }

  MacroImporter &Macros;
};

MacroImporter::MacroImporter(Unit &U, const MacroLog &Log) : U(U), Log(Log), Source(U.Sources) {}

bool MacroImporter::isConstantMacro(const clang::Expr *E) const {
  if (!E->getBeginLoc().isMacroID() || !E->isPRValue() || isa<ImplicitCastExpr>(E) ||
      !E->getType()->isArithmeticType() || isWideInteger(E->getType()) ||
      Log.spanning(E->getSourceRange()).empty())
    return false;
  return !E->containsErrors() && isContextFree(E) && E->isEvaluatable(U.Context);
}

ir::Constant *MacroImporter::constant(const IdentifierInfo *Name, const MacroInfo *Definition) {
  ir::Constant *&Macro = Constants[{Name, Definition}];
  if (Macro)
    return Macro;
  Macro = U.M.create<ir::Constant>();
  Macro->Name = Name->getName().str();
  Macro->IsMacro = true;
  if (!Definition)
    return Macro;
  if (std::optional<llvm::APSInt> Literal = Log.literalValue(*Definition))
    Macro->IntegerValue = Literal->getExtValue();
  SourceLocation At = Definition->getDefinitionLoc();
  Macro->Predefined = U.Sources.isInSystemHeader(At) && isPredefined(Macro->Name);
  Macro->Notes = U.Parsed->Comments.ofMacro(*Definition);
  U.place(At, *Macro);
  return Macro;
}

ir::Expr *MacroImporter::keep(const clang::Expr *E, ir::Expr *Value) {
  clang::Expr::EvalResult Number;
  E->EvaluateAsRValue(Number, U.Context);
  for (MacroUse *Use : Log.spanning(E->getSourceRange())) {
    // OpenCL C has a NAN of its own, with other bits.
    if (Use->Name->getName().starts_with("__") ||
        (Number.Val.isFloat() && Number.Val.getFloat().isNaN() &&
         U.Sources.isInSystemHeader(Use->Definition->getDefinitionLoc())))
      continue;
    ir::Constant *Macro = constant(Use->Name, Use->Definition);
    if (!Macro->Value) {
      Macro->Value = Value;
      Macro->Ty = U.M.valueType(Value->Ty);
      Values[Macro] = Number.Val;
      Macro->IntegerValue.reset();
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

void MacroImporter::fix(const MacroUse &Use, bool TypeMatters) {
  if (isReserved(Use.Name) || U.Sources.isInSystemHeader(Use.Definition->getDefinitionLoc()))
    return;
  ir::Constant *Macro = constant(Use.Name, Use.Definition);
  if (!Macro->FixedAt)
    Macro->FixedAt = U.location(Use.At);
  if (TypeMatters && !Macro->Ty)
    if (std::optional<llvm::APSInt> Literal = Log.literalValue(*Use.Definition))
      Macro->Ty = U.M.integerType(Literal->getBitWidth(), Literal->isSigned());
}

void MacroImporter::fix(const clang::Stmt *S) {
  if (!S || !Fixed.insert(S).second)
    return;
  Log.forEachUseIn(S->getSourceRange(), [&](MacroUse &Use) { fix(Use); });
  ReferenceVisitor([&](const Decl *D, const clang::Expr *) { fix(D); }).TraverseStmt(S);
}

void MacroImporter::fix(const Decl *D) {
  if (isa<EnumConstantDecl>(D))
    D = cast<Decl>(D->getDeclContext());
  else if (const auto *Function = dyn_cast<FunctionDecl>(D); Function && Function->getDefinition())
    D = Function->getDefinition();
  else if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getInitializingDeclaration())
    D = Var->getInitializingDeclaration();
  if (U.isLibrary(D) || !Fixed.insert(D).second)
    return;
  Source.need(D);
  if (isa<EnumDecl>(D))
    Source.need(D->getSourceRange());
  if (!isa<RecordDecl>(D))
    Log.forEachUseIn(D->getSourceRange(), [&](MacroUse &Use) { fix(Use); });
  ReferenceVisitor([&](const Decl *Named, const clang::Expr *) { fix(Named); }).TraverseDecl(D);
}

void MacroImporter::watch(const Decl *D) {
  if (!U.isLibrary(D) && Source.need(D))
    Watched.push_back(D);
}

std::vector<SourceRange> MacroImporter::dependencies() {
  watchDependencies();
  return Source.needed();
}

void MacroImporter::watchDependencies() {
  // The importer has seen to all that is evaluated.
  auto WatchUnevaluated = [&](const Decl *D, const clang::Expr *Use) {
    const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Use);
    const auto *Member = dyn_cast_or_null<MemberExpr>(Use);
    if (!Use || (Reference && Reference->isNonOdrUse() == NOUR_Unevaluated) ||
        (Member && Member->isNonOdrUse() == NOUR_Unevaluated))
      watch(D);
  };
  while (!Watched.empty()) {
    const Decl *Next = Watched.back();
    Watched.pop_back();
    LostValueFinder(*this, WatchUnevaluated).TraverseDecl(Next);
  }
}

void MacroImporter::findIdleUses() {
  watchDependencies();
  for (const Decl *D : U.Context.getTranslationUnitDecl()->noload_decls())
    TemplateArgumentVisitor(U, Source).TraverseDecl(D);
  Source.classify(U.Context.getTranslationUnitDecl());
  for (const StaticAssertDecl *Assertion : Source.assertions())
    fix(Assertion->getAssertExpr());
  for (SourceRange Range : Source.idle())
    Log.forEachUseIn(Range, [](MacroUse &Use) { Use.Idle = true; });
  for (SourceRange Range : Source.needed())
    Log.forEachUseIn(Range, [](MacroUse &Use) { Use.Idle = false; });
}

void MacroImporter::forbid(const TestedName &Test) {
  const MacroInfo *Later = U.Parsed->Conditionals->firstDefinition(Test.Name);
  if (isReserved(Test.Name) || (Later && U.Sources.isInSystemHeader(Later->getDefinitionLoc())))
    return;
  bool IsNew = !Constants.contains({Test.Name, Later});
  ir::Constant *Macro = constant(Test.Name, Later);
  if (!Macro->Value) {
    Macro->Notes = {};
    Macro->Loc = U.location(Test.At);
    // The test may be deep inside a kernel, but its guard belongs at the top.
    Macro->Order = {0};
  }
  if (IsNew || !Macro->Overridable)
    Macro->FixedAt = U.location(Test.At);
  Macro->Overridable = true;
  // To #if, a name that is not defined is 0.
  if (Test.ByValue && !Later && (IsNew || Macro->IntegerValue))
    Macro->IntegerValue = 0;
  else
    Macro->IntegerValue.reset();
}

void MacroImporter::publish(ir::Constant *Macro) {
  ir::Constant *First = U.Whole.OverridableMacros.try_emplace(Macro->Name, Macro).first->second;
  if (First != Macro) {
    Macro->Overridable = false;
    bool Same = Macro->IntegerValue && Macro->IntegerValue == First->IntegerValue &&
                (!Macro->Ty || Macro->Ty == First->Ty);
    if (Same && First->Value && Macro->Value)
      Macro->Value = U.M.ref(First);
    else if (!Macro->FixedAt)
      Macro->FixedAt = Macro->Loc;
    if (!Same)
      First->IntegerValue.reset();
    if (!First->FixedAt)
      First->FixedAt = Macro->FixedAt;
  }
  if (First->FixedAt && !llvm::is_contained(U.M.FixedMacros, First))
    U.M.FixedMacros.push_back(First);
}

void MacroImporter::finish() {
  auto IsGiven = [&](const MacroInfo *Definition) {
    return Definition && U.Sources.isWrittenInCommandLineFile(Definition->getDefinitionLoc());
  };
  const ConditionalLog &Conditionals = *U.Parsed->Conditionals;
  if (Conditionals.all().empty() && llvm::none_of(Log.uses(), [&](const MacroUse &Use) {
        return !isReserved(Use.Name) && IsGiven(Use.Definition);
      }))
    return;
  findIdleUses();
  Switches Found = findSwitches(Log.preprocessor(), Conditionals, Log, Source);
  auto GivesWay = [&](const MacroInfo *Definition) {
    return IsGiven(Definition) || Found.Defaults.contains(Definition);
  };
  for (const MacroUse &Use : Log.uses())
    if (!Use.Kept && !Use.Idle && !Use.InCondition && GivesWay(Use.Definition))
      fix(Use);
  for (const Conditional *Group : Found.Deciding)
    for (SourceRange Condition : Group->Conditions)
      Log.forEachUseIn(Condition, [&](MacroUse &Use) { fix(Use, Group->Computes); });
  for (const Conditional *Group : Found.Deciding)
    for (const TestedName &Test : Group->Tests)
      if (Test.Open && !Conditionals.isInOthersCode(Test.At))
        forbid(Test);
  for (auto [Key, Macro] : Constants) {
    auto [Name, Definition] = Key;
    // A library's own settings are none of the build's business, unless the code still names them.
    if (Definition && !Macro->Value && !IsGiven(Definition) &&
        Conditionals.isInOthersCode(Definition->getDefinitionLoc()) && !Macro->Overridable)
      continue;
    Macro->Overridable |= GivesWay(Definition) && !isReserved(Name);
    if (Macro->Overridable && Log.isSpellingUsed(Definition) && Macro->FixedAt)
      Macro->IntegerValue.reset();
    if (Macro->Overridable)
      publish(Macro);
  }
}

} // namespace cu2cl::frontend
