#include "Templates.h"
#include "Names.h"
#include "clang/AST/ExprConcepts.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

std::optional<int64_t> numberOf(const ASTContext &Context, const clang::Expr *E) {
  clang::Expr::EvalResult Result;
  if (E->isValueDependent() || !E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

const char *suffixOf(const llvm::APSInt &Number) {
  if (Number.getBitWidth() > 32)
    return Number.isSigned() ? "L" : "UL";
  return Number.getBitWidth() == 32 && !Number.isSigned() ? "u" : "";
}

void addArguments(const TemplateParameterList *Parameters, ArrayRef<TemplateArgument> Arguments,
                  std::vector<ir::Term> &Out) {
  for (auto [Parameter, Argument] : llvm::zip(*Parameters, Arguments)) {
    bool IsNumber = Argument.getKind() == TemplateArgument::Integral;
    if (Parameter->getIdentifier() && !Parameter->isParameterPack())
      Out.push_back({Parameter->getName().str(),
                     IsNumber ? Argument.getAsIntegral().tryExtValue() : std::nullopt,
                     IsNumber ? suffixOf(Argument.getAsIntegral()) : argumentWord(Argument)});
  }
}

void addArguments(const Decl *D, std::vector<ir::Term> &Out) {
  if (isa<TranslationUnitDecl>(D))
    return;
  addArguments(cast<Decl>(D->getDeclContext()), Out);
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
      Class && !Class->isExplicitSpecialization()) {
    const auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl *>(
        Class->getSpecializedTemplateOrPartial());
    addArguments(Partial ? Partial->getTemplateParameters()
                         : Class->getSpecializedTemplate()->getTemplateParameters(),
                 Class->getTemplateInstantiationArgs().asArray(), Out);
  } else if (const auto *F = dyn_cast<FunctionDecl>(D);
             F && F->getPrimaryTemplate() && F->isTemplateInstantiation()) {
    // Each declaration of a template can name its parameters anew.
    const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
    const FunctionTemplateDecl *Template =
        Pattern ? Pattern->getDescribedFunctionTemplate() : nullptr;
    addArguments((Template ? Template : F->getPrimaryTemplate())->getTemplateParameters(),
                 F->getTemplateSpecializationArgs()->asArray(), Out);
  }
}

/// The name that the definition which `Owner` came from has for a parameter.
StringRef writtenName(const Decl *Owner, unsigned Index, const NamedDecl *Parameter) {
  const auto *F = dyn_cast<FunctionDecl>(Owner);
  const FunctionDecl *Pattern = F ? F->getTemplateInstantiationPattern() : nullptr;
  if (const FunctionTemplateDecl *Template =
          Pattern ? Pattern->getDescribedFunctionTemplate() : nullptr)
    Parameter = Template->getTemplateParameters()->getParam(Index);
  return Parameter->getIdentifier() && !Parameter->isParameterPack() ? Parameter->getName() : "";
}

StringRef writtenName(const SubstNonTypeTemplateParmExpr *E) {
  return writtenName(E->getAssociatedDecl(), E->getIndex(), E->getParameter());
}

bool mayVary(const clang::Stmt *Root, llvm::DenseSet<const VarDecl *> &Seen) {
  return anyNode(Root, [&](const clang::Stmt *S) {
    const auto *Reference = dyn_cast<DeclRefExpr>(S);
    const auto *Var = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
    if (Var && Var->isLocalVarDecl())
      return Seen.insert(Var).second && mayVary(Var->getInit(), Seen);
    if (Reference)
      return Reference->hasQualifier() || Reference->hasExplicitTemplateArgs() ||
             Reference->getDecl()->getDeclContext()->isRecord();
    return isa<SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr, TypeTraitExpr,
               SizeOfPackExpr, ConceptSpecializationExpr, RequiresExpr>(S);
  });
}

/// Whether another instantiation may give it another value.
bool mayVary(const clang::Stmt *Root) {
  llvm::DenseSet<const VarDecl *> Seen;
  return mayVary(Root, Seen);
}

/// Writes a condition for the preprocessor. What that could compute otherwise becomes a term.
class ConditionWriter {
public:
  ConditionWriter(const Unit &U, std::vector<ir::Term> &Terms) : U(U), Terms(Terms) {}

  std::optional<std::string> write(const clang::Expr *Whole) {
    std::optional<int64_t> Value = numberOf(U.Context, Whole);
    if (!Value)
      return std::nullopt;
    if (!mayVary(Whole))
      return std::to_string(*Value);
    const clang::Expr *E = withoutConversions(Whole);
    bool IsTruth = Whole->getType()->isBooleanType();
    std::optional<int64_t> Inner = numberOf(U.Context, E);
    if (!Inner || (Inner != Value && !IsTruth))
      return term(wordsOf(Whole), *Value);
    if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(E);
        Parameter && !writtenName(Parameter).empty())
      return term(writtenName(Parameter).str(), *Inner);
    std::vector<ir::Term> Before = Terms;
    if (std::optional<std::string> Text = operation(E, *Inner))
      return Text;
    Terms = std::move(Before);
    return term(wordsOf(E), *Inner);
  }

private:
  static const clang::Expr *withoutConversions(const clang::Expr *E) {
    while (isa<ImplicitCastExpr, FullExpr>(E))
      E = cast<clang::Expr>(*E->child_begin());
    return E;
  }

  std::optional<std::string> operation(const clang::Expr *E, int64_t Value) {
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    if (isa<ParenExpr>(E) || (Unary && Unary->getOpcode() == UO_LNot)) {
      std::optional<std::string> Inner = write(cast<clang::Expr>(*E->child_begin()));
      return !Inner ? Inner : Unary ? "!" + *Inner : "(" + *Inner + ")";
    }
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (!Binary || !computesAlike(Binary, Value))
      return std::nullopt;
    std::optional<std::string> Left = write(Binary->getLHS()), Right = write(Binary->getRHS());
    if (!Left || !Right)
      return std::nullopt;
    return *Left + " " + Binary->getOpcodeStr().str() + " " + *Right;
  }

  /// The preprocessor computes in 64 bits, and without a sign if an operand has none.
  bool computesAlike(const BinaryOperator *E, int64_t Value) const {
    std::optional<int64_t> A = numberOf(U.Context, E->getLHS()),
                           B = numberOf(U.Context, E->getRHS());
    auto HasSign = [&](const clang::Expr *Operand) {
      return !anyNode(Operand, [](const clang::Stmt *S) {
        const auto *Part = dyn_cast<clang::Expr>(S);
        return Part && Part->getType()->isUnsignedIntegerOrEnumerationType();
      });
    };
    if (!A || !B)
      return false;
    if (E->isLogicalOp() || E->isRelationalOp() || E->isEqualityOp())
      return E->isLogicalOp() || (*A >= 0 && *B >= 0) ||
             (HasSign(E->getLHS()) && HasSign(E->getRHS()));
    if (!llvm::isUInt<31>(*A) || !llvm::isUInt<31>(*B))
      return false;
    switch (E->getOpcode()) {
    case BO_Add:
      return *A + *B == Value;
    case BO_Sub:
      return *A >= *B;
    case BO_Mul:
      return *A * *B == Value;
    default:
      return llvm::is_contained({BO_Div, BO_Rem, BO_And, BO_Or}, E->getOpcode());
    }
  }

  /// `sizeof(T)` is `sizeof_T`, and `std::is_same_v<T, float>` is `T_is_float`.
  std::string wordsOf(const clang::Expr *E) const {
    StringRef Text = Lexer::getSourceText(U.Sources.getExpansionRange(E->getSourceRange()),
                                          U.Sources, U.Context.getLangOpts());
    auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    SmallVector<StringRef> Words;
    while (!(Text = Text.drop_until(IsWordPart)).empty()) {
      StringRef Word = Text.take_while(IsWordPart);
      Text = Text.drop_front(Word.size());
      if (!Text.starts_with("::") || !llvm::is_contained({"std", "cuda"}, Word))
        Words.push_back(Word.trim('_'));
    }
    if (Words.size() > 1 && Words.back() == "value")
      Words.pop_back();
    if (Words.size() > 2 && Words[0].starts_with("is_same"))
      Words[0] = std::exchange(Words[1], "is");
    constexpr size_t LongestName = 40;
    std::string Name = llvm::join(Words, "_").substr(0, LongestName);
    return Name.empty() || !llvm::isAlpha(Name[0]) ? joinWords("test", Name) : Name;
  }

  std::string term(std::string Name, int64_t Value) {
    Terms.push_back({Name, Value});
    return Name;
  }

  const Unit &U;
  std::vector<ir::Term> &Terms;
};

ir::Point pointOf(Unit &U, SourceLocation Loc) {
  ir::Location At = U.location(Loc);
  return {At.Line, At.Column};
}

} // namespace

void noteArguments(Unit &U, const Decl *D, ir::Entity &Out) {
  if (!U.M.Options.Split || U.isLibrary(D))
    return;
  ir::Instantiation Facts;
  addArguments(D, Facts.Arguments);
  if (!Facts.Arguments.empty())
    Out.Template = U.M.create(std::move(Facts));
}

const ir::Type *withParameterName(Unit &U, const ir::Type *Ty, QualType Written) {
  const auto *Parameter = U.M.Options.Split ? Written->getAs<SubstTemplateTypeParmType>() : nullptr;
  if (!Parameter || Ty->isPointer() || U.isLibrary(Parameter->getAssociatedDecl()))
    return Ty;
  return U.M.asParameter(Ty, writtenName(Parameter->getAssociatedDecl(), Parameter->getIndex(),
                                         Parameter->getReplacedParameter()));
}

void noteParameter(Unit &U, const clang::Expr *E, ir::Expr *Value) {
  const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(E);
  if (!U.M.Options.Split || !Parameter || U.isLibrary(Parameter->getAssociatedDecl()) ||
      writtenName(Parameter).empty())
    return;
  // An enumeration's value comes as a number in a cast.
  while (Value->is(ir::Op::Cast))
    Value = Value->operand();
  if (Value->is(ir::Op::Integer))
    Value->Parameter = U.M.intern(writtenName(Parameter));
}

void noteDecision(Body &B, const clang::Expr *Condition, bool Holds, SourceLocation At,
                  const clang::Stmt *Then, const clang::Stmt *Else) {
  if (!B.F || !B.F->Template || !mayVary(Condition))
    return;
  ir::Decision Made{pointOf(B.U, At)};
  std::optional<std::string> Text =
      ConditionWriter(B.U, Made.Terms).write(Condition->IgnoreParens());
  if (!Text)
    return;
  Made.Condition = *Text;
  Made.Holds = Holds;
  auto SpanOf = [&](const clang::Stmt *S) {
    return S && At.isFileID()
               ? ir::Span(pointOf(B.U, S->getBeginLoc()), pointOf(B.U, S->getEndLoc()))
               : ir::Span();
  };
  Made.Then = SpanOf(Then);
  Made.Else = SpanOf(Else);
  B.F->Template->Decisions.push_back(std::move(Made));
}

} // namespace cu2cl::frontend
