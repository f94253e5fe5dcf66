#include "Builtins.h"
#include "Calls.h"
#include "Constants.h"
#include "Decls/Names.h"
#include "Expressions.h"
#include "Places.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::BuiltinKind;
using ir::Op;

std::optional<std::pair<BuiltinKind, StringRef>> rowOf(const FunctionDecl *D) {
  for (const auto *Note : D->getMostRecentDecl()->specific_attrs<AnnotateAttr>()) {
    auto [Word, Pattern] = Note->getAnnotation().split(':').second.split(':');
    if (std::optional<BuiltinKind> Kind = ir::builtinKindNamed(Word);
        Kind && Note->getAnnotation().starts_with("cu2cl:"))
      return std::pair(*Kind, Pattern);
  }
  return std::nullopt;
}

const clang::Expr *withoutIntegralCast(const clang::Expr *E) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
  return Cast && Cast->getCastKind() == CK_IntegralCast ? Cast->getSubExpr() : E;
}

/// Whether the place is a member of a struct, or part of one, that may not align it.
bool isPacked(const clang::Expr *Place) {
  return anyNode(Place, [](const clang::Stmt *S) {
    const auto *Member = dyn_cast<MemberExpr>(S);
    const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    return Field && (Field->hasAttr<PackedAttr>() || Field->getParent()->hasAttr<PackedAttr>() ||
                     Field->getParent()->hasAttr<MaxFieldAlignmentAttr>());
  });
}

/// The object that a `void *` argument points to.
const clang::Expr *typedPointer(const clang::Expr *E) {
  while (const auto *Cast = dyn_cast<CastExpr>(E->IgnoreParens())) {
    if (!E->getType()->isVoidPointerType() || !Cast->getSubExpr()->getType()->isPointerType() ||
        Cast->getSubExpr()->isGLValue())
      break;
    E = Cast->getSubExpr();
  }
  return E;
}

ir::Block effectsOfHints(Body &B, ArrayRef<const clang::Expr *> Hints) {
  ir::Block Code;
  for (const clang::Expr *Hint : Hints)
    if (Hint->HasSideEffects(B.Context))
      discard(B, Hint, Code);
  return Code;
}

ir::Expr *compilerBuiltin(Body &B, const CallExpr *E, const FunctionDecl *Callee) {
  ir::Module &M = B.M;
  switch (Callee->getBuiltinID()) {
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
  case Builtin::BI__builtin_addressof:
    return address(B, E->getArg(0));
  case Builtin::BI__builtin_expect:
  case Builtin::BI__builtin_expect_with_probability:
  case Builtin::BI__builtin_assume_aligned:
  case Builtin::BI__builtin_launder: {
    ir::Expr *Result = M.convert(value(B, E->getArg(0)), B.typeOf(E));
    ir::Block Hints = effectsOfHints(B, argumentsOf(E).drop_front()), Code;
    if (!Hints.empty())
      Result = M.temporary("value", Result, Code);
    ir::append(Code, Hints);
    return M.sequence(std::move(Code), Result);
  }
  case Builtin::BI__builtin_prefetch:
    return M.sequence(effectsOfHints(B, argumentsOf(E)));
  case Builtin::BI__builtin_assume:
  case Builtin::BI__builtin_unreachable:
    return M.sequence({});
  case Builtin::BI__builtin_constant_p:
  case Builtin::BI__builtin_is_constant_evaluated:
    return M.zero(B.typeOf(E));
  default:
    return nullptr;
  }
}

bool isDoubles(QualType T) {
  const RecordDecl *Vector = T->getAsRecordDecl();
  return T->isSpecificBuiltinType(BuiltinType::Double) ||
         (Vector && Vector->getName() == "double2");
}

/// With --demote-fp64: the row that does with floats what `Row` does with doubles, or null.
const FunctionDecl *floatForm(Body &B, const FunctionDecl *Row) {
  auto Pointee = [](QualType T) { return T->isPointerType() ? T->getPointeeType() : T; };
  auto IsWide = [&](const ParmVarDecl *P) { return isDoubles(Pointee(P->getType())); };
  if (!isDoubles(Row->getReturnType()) && llvm::none_of(Row->parameters(), IsWide))
    return nullptr;
  std::string Name = Row->getNameAsString();
  std::string Renamed =
      llvm::Regex("^__d([a-z]+_r.)$")
          .sub("__f\\1",
               llvm::Regex("^__fma_").sub("__fmaf_", llvm::Regex("double").sub("float", Name)));
  for (const std::string &Spelling : {Name + "f", Renamed})
    for (const NamedDecl *Found :
         B.Context.getTranslationUnitDecl()->lookup(&B.Context.Idents.get(Spelling))) {
      const FunctionDecl *Candidate = Found->getUnderlyingDecl()->getAsFunction();
      if (!Candidate)
        continue;
      auto Corresponds = [&](const ParmVarDecl *Narrow, const ParmVarDecl *Wide) {
        QualType T = Pointee(Narrow->getType());
        const RecordDecl *Vector = T->getAsRecordDecl();
        bool IsFloats =
            Vector ? Vector->getName() == "float2" : T->isSpecificBuiltinType(BuiltinType::Float);
        return IsWide(Wide)
                   ? IsFloats && Pointee(Wide->getType())->isRecordType() == T->isRecordType()
                   : Spelling != Name || B.Context.hasSameType(Narrow->getType(), Wide->getType());
      };
      bool KeepsSize =
          isDoubles(Row->getReturnType())
              ? !isDoubles(Candidate->getReturnType())
              : B.Context.hasSameType(Row->getReturnType(), Candidate->getReturnType());
      if (rowOf(Candidate) && KeepsSize &&
          llvm::equal(Candidate->parameters(), Row->parameters(), Corresponds))
        return Candidate;
    }
  return nullptr;
}

ir::Expr *rowCall(Body &B, const FunctionDecl *Row, ArrayRef<const clang::Expr *> Arguments,
                  SourceLocation At) {
  ir::Module &M = B.M;
  const FunctionDecl *InFloat = M.Options.DemoteFp64 ? floatForm(B, Row) : nullptr;
  auto [Kind, Pattern] = *rowOf(InFloat ? InFloat : Row);
  auto Values =
      llvm::map_to_vector(Arguments, [&](const clang::Expr *A) { return argument(B, A); });
  const ir::Type *Result = B.U.type(Row->getReturnType(), At);
  if (M.Options.DemoteFp64 && Row->getName().starts_with("__double2float_"))
    return M.convert(Values[0], Result);
  if (!InFloat)
    return M.builtin(Kind, Pattern, Result, Values);
  for (auto [Value, Parameter] : llvm::zip(Values, InFloat->parameters()))
    if (!Value->Ty->isPointer())
      Value = M.convert(Value, B.U.type(Parameter->getType(), At));
  return M.convert(M.builtin(Kind, Pattern, B.U.type(InFloat->getReturnType(), At), Values),
                   Result);
}

ir::Expr *callByName(Body &B, const CallExpr *E, const FunctionDecl *Callee, StringRef Name) {
  auto Fits = [&](const FunctionDecl *Candidate) {
    return Candidate->getNumParams() == E->getNumArgs() &&
           (rowOf(Candidate) || Candidate->isDefined()) &&
           llvm::equal(Candidate->parameters(), E->arguments(),
                       [&](const ParmVarDecl *P, const clang::Expr *A) {
                         return B.Context.hasSameUnqualifiedType(P->getType(), A->getType());
                       });
  };
  for (const std::string &Spelling : {Name.str(), "cu2cl_builtin_" + Name.str(), "__" + Name.str()})
    for (const FunctionDecl *Candidate : B.U.lookUp(Spelling)) {
      if (Candidate == Callee || !Fits(Candidate))
        continue;
      ir::Expr *Call = rowOf(Candidate) ? rowCall(B, Candidate, argumentsOf(E), E->getExprLoc())
                                        : invoke(B, B.U.function(Candidate, E->getExprLoc()), {},
                                                 argumentsOf(E));
      return E->getType()->isVoidType() ? Call : B.M.convert(Call, B.typeOf(E));
    }
  if (!Callee->hasAttr<CUDADeviceAttr>() && !Callee->getName().starts_with("__"))
    return nullptr;
  return B.refuse(diag::UnsupportedFunction, E,
                  "'" + cudaName(Callee) + "' has no translation to OpenCL C");
}

ir::Expr *printCall(Body &B, const CallExpr *E) {
  auto Arguments =
      llvm::map_to_vector(E->arguments(), [&](const clang::Expr *A) { return value(B, A); });
  // A width or precision from an argument becomes part of the format.
  const auto *Format = dyn_cast<clang::StringLiteral>(E->getArg(0)->IgnoreParenImpCasts());
  if (!Format || Format->getBytes().contains('*'))
    for (ir::Expr *Argument : Arguments)
      if (ir::integerValue(Argument))
        fixConstants(Argument);
  auto IsComputedText = [](const ir::Expr *A) {
    return A->Ty->isPointer() && !(A->is(Op::Decay) && A->operand()->is(Op::String));
  };
  if (llvm::any_of(Arguments, IsComputedText))
    for (const char *Name : {"cu2cl_print_text", "cu2cl_copy_text", "cu2cl_same_text"})
      B.U.support(Name, E->getExprLoc());
  return B.M.expr(Op::Printf, B.M.intType(), Arguments);
}

ir::Expr *copyWholeObject(Body &B, const CallExpr *E) {
  ir::Module &M = B.M;
  const clang::Expr *To = typedPointer(E->getArg(0)), *From = typedPointer(E->getArg(1));
  std::optional<llvm::APSInt> Bytes = E->getArg(2)->getIntegerConstantExpr(B.Context);
  // Only the address of an object is known to be aligned: any other pointer may be why the source
  // says memcpy.
  auto IsWhole = [&](const clang::Expr *Pointer) {
    const auto *Address = dyn_cast<UnaryOperator>(Pointer->IgnoreParens());
    QualType Object = Pointer->getType()->getPointeeType();
    return Address && Address->getOpcode() == UO_AddrOf && !Object->isArrayType() &&
           !Object->isIncompleteType() && Address->getSubExpr()->getType() == Object &&
           !isPacked(Address) && *Bytes == B.Context.getTypeSizeInChars(Object).getQuantity();
  };
  if (!Bytes || !IsWhole(To) || !IsWhole(From) || To->HasSideEffects(B.Context))
    return nullptr;
  B.U.Macros.fix(E->getArg(2));
  ir::Expr *Target = value(B, To), *Source = value(B, From), *Result = ir::copy(M, Target);
  if (Target->Ty->Element->alignment() <= Source->Ty->Element->alignment())
    Source = M.convert(Source, M.pointerTo(M.withQualifiers(Target->Ty->Element, true, false)));
  else
    Target = M.convert(Target, M.pointerTo(M.valueType(Source->Ty->Element)));
  return M.sequence({M.store(M.deref(Target), M.deref(Source))}, M.convert(Result, B.typeOf(E)));
}

/// `nan("5")`, whose tag goes into the low bits.
ir::Expr *taggedNan(Body &B, const CallExpr *E, const FunctionDecl *Callee) {
  if (!B.U.isLibrary(Callee) || !Callee->getIdentifier() || E->getNumArgs() != 1 ||
      (Callee->getName() != "nan" && Callee->getName() != "nanf"))
    return nullptr;
  const auto *Tag = dyn_cast<clang::StringLiteral>(E->getArg(0)->IgnoreParenImpCasts());
  llvm::APInt Payload(64, 0);
  if (!Tag || (Tag->getLength() && Tag->getBytes().getAsInteger(0, Payload)))
    return nullptr;
  APValue Number(
      llvm::APFloat::getQNaN(B.Context.getFloatTypeSemantics(E->getType()), false, &Payload));
  return B.U.constantValue(Number, E->getType(), E->getExprLoc());
}

} // namespace

ir::Expr *builtinCall(Body &B, const CallExpr *E, const FunctionDecl *Callee) {
  ir::Module &M = B.M;
  if (ir::Expr *Nan = taggedNan(B, E, Callee))
    return Nan;
  if (rowOf(Callee))
    return rowCall(B, Callee, argumentsOf(E), E->getExprLoc());
  if (!B.U.isLibrary(Callee) && !Callee->getBuiltinID())
    return nullptr;
  if (ir::Expr *Known = compilerBuiltin(B, E, Callee))
    return Known;
  // numeric_limits and its kin read better as their values.
  if (E->isPRValue() && E->getType()->isArithmeticType() &&
      (E->getNumArgs() == 0 || Callee->getBuiltinID()) && !isa<CXXMemberCallExpr>(E) &&
      E->isEvaluatable(B.Context))
    return fold(B, E);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
      Operator && Operator->getOperator() == OO_Subscript)
    if (const FieldDecl *Elements = elementsOfStdArray(E->getArg(0)->getType())) {
      ir::Expr *Array = fieldOf(B.U, place(B, E->getArg(0)), Elements);
      return M.addressOf(M.subscript(Array, value(B, withoutIntegralCast(E->getArg(1)))));
    }
  if (!Callee->getIdentifier() || isa<CXXMethodDecl>(Callee))
    return nullptr;

  StringRef Name = Callee->getName();
  // nvcc builds std::array::at and its kin, which can only stop where they would throw.
  if (Callee->isInStdNamespace() && Name.starts_with("__throw_"))
    return rowCall(B, B.U.lookUp("__trap").front(), {}, E->getExprLoc());
  const RecordDecl *Made = E->getType()->getAsRecordDecl();
  if (Name.starts_with("make_") && Made && vectorShape(B.U, Made) == E->getNumArgs() &&
      Name.drop_front(5) == Made->getName()) {
    auto Parts = llvm::map_to_vector(E->arguments(),
                                     [&](const clang::Expr *Part) { return value(B, Part); });
    return M.expr(Op::List, M.valueType(B.typeOf(E)), Parts);
  }
  if (Callee->isDefined() && !Callee->getDefinition()->hasSkippedBody())
    return nullptr;
  Name.consume_front("__builtin_");
  if (Name == "printf")
    return printCall(B, E);
  if (Name == "alloca")
    return B.Stack.allocaCall(E);
  if (ir::Expr *Copy = Name == "memcpy" ? copyWholeObject(B, E) : nullptr)
    return Copy;
  return callByName(B, E, Callee, Name);
}

} // namespace cu2cl::frontend
