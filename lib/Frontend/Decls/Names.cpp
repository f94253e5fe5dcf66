#include "Names.h"
#include "Construction.h"
#include "Templates.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

std::string argumentWords(ArrayRef<TemplateArgument> Arguments);

std::string templateWords(const Decl *D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    return argumentWords(Class->getTemplateArgs().asArray());
  if (const auto *Var = dyn_cast<VarTemplateSpecializationDecl>(D))
    return argumentWords(Var->getTemplateArgs().asArray());
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (F && F->getTemplateSpecializationArgs())
    return argumentWords(F->getTemplateSpecializationArgs()->asArray());
  return {};
}

std::string typeWords(QualType Written) {
  QualType T = Written.getCanonicalType().getNonReferenceType();
  if (T->isPointerType())
    return joinWords(typeWords(T->getPointeeType()), "ptr");
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return joinWords(typeWords(Array->getElementType()), "array");
  if (const TagDecl *Tag = T->getAsTagDecl())
    return joinWords(tagName(Tag), templateWords(Tag));
  if (!T->isBuiltinType())
    return T->isFunctionType() ? "function" : "";
  StringRef Name = cast<BuiltinType>(T)->getName(PrintingPolicy(LangOptions()));
  std::string Word = Name.consume_front("unsigned ") ? "u" : "";
  Word += T->isBooleanType() ? "bool" : Name.str();
  llvm::erase(Word, ' ');
  return Word;
}

std::string integerWord(const TemplateArgument &Argument) {
  llvm::APSInt Value = Argument.getAsIntegral();
  if (Argument.getIntegralType()->isBooleanType())
    return Value.isZero() ? "false" : "true";
  if (const EnumDecl *Enum = Argument.getIntegralType()->getAsEnumDecl())
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (llvm::APSInt::isSameValue(Enumerator->getInitVal(), Value))
        return Enumerator->getNameAsString();
  std::string Digits = llvm::toString(Value, 10);
  return Value.isNegative() ? "minus" + Digits.substr(1) : Digits;
}

std::string argumentWords(ArrayRef<TemplateArgument> Arguments) {
  // Nested arguments can grow without bound; a number tells the longest names apart.
  constexpr size_t LongestSuffix = 48;
  std::string Words;
  for (const TemplateArgument &Argument : Arguments) {
    std::string Longer = joinWords(Words, argumentWord(Argument));
    if (Longer.size() > LongestSuffix && !Words.empty())
      break;
    Words = Longer;
  }
  return Words;
}

StringRef operatorWord(OverloadedOperatorKind Kind, bool Unary) {
  static const std::map<OverloadedOperatorKind, StringRef> Words = {
      {OO_Plus, "add"},
      {OO_Minus, "sub"},
      {OO_Star, "mul"},
      {OO_Slash, "div"},
      {OO_Percent, "mod"},
      {OO_Caret, "xor"},
      {OO_Amp, "and"},
      {OO_Pipe, "or"},
      {OO_Tilde, "complement"},
      {OO_Exclaim, "not"},
      {OO_Equal, "assign"},
      {OO_Less, "less"},
      {OO_Greater, "greater"},
      {OO_PlusEqual, "add_assign"},
      {OO_MinusEqual, "sub_assign"},
      {OO_StarEqual, "mul_assign"},
      {OO_SlashEqual, "div_assign"},
      {OO_PercentEqual, "mod_assign"},
      {OO_CaretEqual, "xor_assign"},
      {OO_AmpEqual, "and_assign"},
      {OO_PipeEqual, "or_assign"},
      {OO_LessLess, "shl"},
      {OO_GreaterGreater, "shr"},
      {OO_LessLessEqual, "shl_assign"},
      {OO_GreaterGreaterEqual, "shr_assign"},
      {OO_EqualEqual, "equal"},
      {OO_ExclaimEqual, "not_equal"},
      {OO_LessEqual, "less_equal"},
      {OO_GreaterEqual, "greater_equal"},
      {OO_Spaceship, "compare"},
      {OO_AmpAmp, "both"},
      {OO_PipePipe, "either"},
      {OO_PlusPlus, "increment"},
      {OO_MinusMinus, "decrement"},
      {OO_Comma, "comma"},
      {OO_Arrow, "arrow"},
      {OO_Call, "call"},
      {OO_Subscript, "at"},
      {OO_New, "new"},
      {OO_Delete, "delete"}};
  static const std::map<OverloadedOperatorKind, StringRef> UnaryWords = {
      {OO_Plus, "plus"}, {OO_Minus, "negate"}, {OO_Star, "deref"}, {OO_Amp, "address"}};
  if (Unary && UnaryWords.count(Kind))
    return UnaryWords.at(Kind);
  return Words.count(Kind) ? Words.at(Kind) : "operator";
}

/// The function's name within its class.
std::string ownName(const FunctionDecl *D) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D)) {
    if (Constructor->isCopyOrMoveConstructor())
      return Constructor->isCopyConstructor() ? "copy" : "move";
    return constructsByValue(Constructor) ? "make" : "init";
  }
  if (isa<CXXDestructorDecl>(D))
    return "destroy";
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(D))
    return joinWords("to", typeWords(Conversion->getConversionType()));
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (Method && Method->isMoveAssignmentOperator())
    return "move_assign";
  // A call operator that yields a reference is how C++ spells a subscript with several indices.
  if (D->getOverloadedOperator() == OO_Call && D->getReturnType()->isReferenceType() &&
      !Method->getParent()->isLambda())
    return "at";
  if (D->isOverloadedOperator())
    return operatorWord(D->getOverloadedOperator(), D->getNumParams() + bool(Method) == 1).str();
  return D->getIdentifier() ? D->getName().str() : "literal";
}

std::string contextName(const DeclContext *Context) {
  if (const auto *Tag = dyn_cast<TagDecl>(Context))
    return tagName(Tag);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Context);
      Method && Method->getParent()->isLambda())
    return {};
  if (const auto *F = dyn_cast<FunctionDecl>(Context))
    return ownName(F);
  const auto *Namespace = dyn_cast<NamespaceDecl>(Context);
  return Namespace && !Namespace->isInline() ? Namespace->getName().str() : "";
}

/// The variable that a lambda initialises, if any.
const VarDecl *lambdaVariable(const CXXRecordDecl *Closure) {
  for (const Decl *D : Closure->getDeclContext()->decls())
    if (const auto *Var = dyn_cast<VarDecl>(D);
        Var && Var->getType()->getAsCXXRecordDecl() == Closure)
      return Var;
  return nullptr;
}

/// Without captures it is just a function, and its object mostly goes. One from host code stays, as
/// a kernel's parameter.
bool isPlainLambda(const TagDecl *D) {
  const auto *Closure = dyn_cast<CXXRecordDecl>(D);
  if (!Closure || !Closure->isLambda() || !Closure->field_empty())
    return false;
  const auto *Around = dyn_cast<FunctionDecl>(Closure->getDeclContext());
  return Around && (Around->hasAttr<CUDADeviceAttr>() || Around->hasAttr<CUDAGlobalAttr>());
}

std::vector<unsigned> sourceOrder(const SourceManager &Sources, SourceLocation Loc) {
  std::vector<unsigned> Order;
  for (Loc = Sources.getExpansionLoc(Loc); Loc.isValid();) {
    auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    Order.insert(Order.begin(), Offset);
    Loc = Sources.getIncludeLoc(File);
    // The prelude comes first, then the command line, then the main file.
    if (Loc.isInvalid())
      Order.insert(Order.begin(), Sources.isLoadedFileID(File)      ? 0
                                  : File == Sources.getMainFileID() ? 2
                                                                    : 1);
  }
  return Order;
}

/// The range that comments surround, which for a template starts at the keyword.
SourceRange writtenRange(const NamedDecl *D) {
  if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->getTemplateInstantiationPattern())
    D = F->getTemplateInstantiationPattern();
  if (const auto *R = dyn_cast<CXXRecordDecl>(D); R && R->getTemplateInstantiationPattern())
    D = R->getTemplateInstantiationPattern();
  if (const auto *Tag = dyn_cast<TagDecl>(D); Tag && Tag->getTypedefNameForAnonDecl())
    D = Tag->getTypedefNameForAnonDecl();
  if (D->getDescribedTemplate())
    D = D->getDescribedTemplate();
  return D->getSourceRange();
}

} // namespace

std::string argumentWord(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return typeWords(Argument.getAsType());
  case TemplateArgument::Integral:
    return integerWord(Argument);
  case TemplateArgument::Declaration:
    return joinWords(Argument.getAsDecl()->getNameAsString(), templateWords(Argument.getAsDecl()));
  case TemplateArgument::Template:
    if (const TemplateDecl *Template = Argument.getAsTemplate().getAsTemplateDecl())
      return Template->getNameAsString();
    return {};
  case TemplateArgument::Pack:
    return argumentWords(Argument.pack_elements());
  default:
    return {};
  }
}

std::string joinWords(StringRef A, StringRef B) {
  if (A.empty() || B.empty())
    return (A + B).str();
  return (A + "_" + B.ltrim('_')).str();
}

std::string tagName(const TagDecl *D) {
  if (D->getIdentifier())
    return D->getName().trim('_').str();
  if (const TypedefNameDecl *Alias = D->getTypedefNameForAnonDecl())
    return Alias->getName().str();
  const auto *Closure = dyn_cast<CXXRecordDecl>(D);
  if (!Closure || !Closure->isLambda())
    return joinWords(contextName(D->getDeclContext()), D->getKindName());
  const VarDecl *Var = lambdaVariable(Closure);
  return joinWords(Var ? Var->getName().str() : contextName(D->getDeclContext()), "lambda");
}

void Unit::place(SourceLocation Loc, ir::Entity &Out) {
  Out.Loc = location(Loc);
  Out.Order = sourceOrder(Sources, Loc);
  Out.InSystemHeader = Loc.isValid() && Sources.isInSystemHeader(Loc);
}

void nameEntity(Unit &U, const NamedDecl *D, ir::Entity &Out) {
  Out.Name = D->getIdentifier() ? D->getName().str() : "";
  Out.TemplateSuffix = templateWords(D);
  for (const DeclContext *C = D->getDeclContext(); !C->isTranslationUnit(); C = C->getParent()) {
    Out.Scope = joinWords(contextName(C), Out.Scope);
    Out.TemplateSuffix = joinWords(templateWords(cast<Decl>(C)), Out.TemplateSuffix);
  }
  U.place(D->getLocation(), Out);
  noteArguments(U, D, Out);
  if (!D->isImplicit())
    Out.Notes = U.Parsed->Comments.above(writtenRange(D));
}

void nameRecord(Unit &U, const RecordDecl *D, ir::Entity &Out) {
  nameEntity(U, D, Out);
  Out.Name = isPlainLambda(D) ? joinWords(tagName(D), "object") : tagName(D);
  if (D->isInStdNamespace())
    Out.Name = joinWords("std", Out.Name);
  // OpenCL C has these names for types of another layout.
  if (vectorShape(U, D))
    Out.Name = joinWords("cuda", Out.Name);
}

void nameFunction(Unit &U, const FunctionDecl *D, ir::Entity &Out) {
  nameEntity(U, D, Out);
  Out.Name = ownName(D);
  const TagDecl *Owner = dyn_cast<TagDecl>(D->getDeclContext());
  if (Owner)
    Out.Scope = StringRef(Out.Scope).drop_back(tagName(Owner).size()).rtrim('_').str();
  for (const ParmVarDecl *Parameter : D->parameters()) {
    Out.OverloadSuffix = joinWords(Out.OverloadSuffix, typeWords(Parameter->getType()));
    if (!Owner && D->isOverloadedOperator())
      Owner = Parameter->getType().getNonReferenceType()->getAsTagDecl();
  }
  // The name of an operator already shows one operand, so `a * 2.0f` is `vec_mul_float`.
  if (StringRef Rest = Out.OverloadSuffix;
      Owner && !isa<CXXMethodDecl>(D) && Rest.consume_front(tagName(Owner) + "_"))
    Out.OverloadSuffix = Rest == tagName(Owner) ? "" : Rest.str();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D); Method && Method->isConst())
    Out.OverloadSuffix = joinWords(Out.OverloadSuffix, "const");
  if (Owner)
    Out.Name =
        joinWords(tagName(Owner), isPlainLambda(Owner) && Out.Name == "call" ? "" : Out.Name);
  if (D->isInStdNamespace() || (Owner && Owner->isInStdNamespace())) {
    Out.Name = joinWords("std", Out.Name);
    Out.Scope.clear();
  }
}

std::string cudaName(const NamedDecl *D) {
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  PrintingPolicy Policy = D->getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  D->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  return Name;
}

} // namespace cu2cl::frontend
