#include "Places.h"
#include "Assignments.h"
#include "Calls.h"
#include "Casts.h"
#include "Constants.h"
#include "Decls/Construction.h"
#include "Decls/Names.h"
#include "Expressions.h"
#include "Objects/Hierarchy.h"
#include "Objects/Lifetimes.h"
#include "WideIntegers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

bool isModification(const clang::Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Binary->isAssignmentOp();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->isIncrementDecrementOp();
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->isTrivial() && Callee->getOverloadedOperator() == OO_Equal;
}

/// Whether evaluating it again finds the same place, whatever was stored meanwhile.
bool isStable(const ir::Expr *Place) {
  if (Place->is(Op::Member))
    return isStable(Place->operand());
  if (Place->is(Op::Subscript))
    return Place->operand()->is(Op::Decay) && isStable(Place->operand()->operand()) &&
           ir::isConstantExpression(Place->operand(1));
  if (Place->is(Op::Deref)) {
    const ir::Variable *Pointer = Place->operand()->Var;
    return Pointer && (Pointer->IsReference || Pointer->IsSelf);
  }
  return Place->is(Op::VariableRef);
}

const ValueDecl *namedBy(const clang::Expr *E) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return Reference->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member && !isa<FieldDecl>(Member->getMemberDecl()) ? Member->getMemberDecl() : nullptr;
}

ir::Expr *threadIndex(ir::Module &M, const ValueDecl *D, unsigned Dimension) {
  std::string Query = annotation(D, "index:")->str();
  ir::Expr *Wide =
      M.builtin(*ir::builtinKindNamed(Query), Query + "($0)", M.ulongType(), M.integer(Dimension));
  return M.convert(Wide, M.uintType());
}

ir::Expr *named(Body &B, const ValueDecl *D, const clang::Expr *Use) {
  ir::Module &M = B.M;
  if (ir::Expr *Known = B.Names.Places.lookup(D))
    return ir::copy(M, Known);
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return place(B, Binding->getBinding());
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return B.U.Whole.Indirect.functionNumber(B.U, Function, Use->getExprLoc());
  if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(D))
    return spill(M, B.U.constantValue(Object->getValue(), D->getType(), Use->getExprLoc()));
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var)
    return B.unsupported(Use);
  if (annotation(D, "index:"))
    return spill(M, namedValue(B, D));
  if (Var->hasLocalStorage()) {
    // A lambda may use a constant of the function around it without capturing it.
    if (Var->getInit() && Var->getType()->isReferenceType() && !Var->isInvalidDecl())
      return place(B, Var->getInit());
    if (!Var->getInit() || !Var->getType().isConstQualified())
      return B.refuse(diag::InvalidCuda, Use,
                      "a kernel needs '" + cudaName(D) + "', which has errors");
    return spill(M, fold(B, Use));
  }
  ir::Expr *Storage = M.ref(B.U.global(Var));
  return Var->getType()->isReferenceType() && Storage->Ty->isPointer() ? M.deref(Storage) : Storage;
}

} // namespace

ir::Expr *placeAfter(ir::Module &M, ir::Block Before, ir::Expr *Place) {
  return Before.empty() ? Place : M.deref(M.sequence(std::move(Before), M.addressOf(Place)));
}

ir::Expr *stabilize(ir::Module &M, ir::Expr *Place, ir::Block &Out) {
  if (Place->is(Op::Deref) && Place->operand()->is(Op::Sequence)) {
    ir::append(Out, Place->operand()->Body);
    Place = M.deref(Place->operand()->operand());
  }
  return isStable(Place) ? Place : M.deref(M.temporary("target", M.addressOf(Place), Out));
}

ir::Expr *place(Body &B, const clang::Expr *E) {
  llvm::SaveAndRestore Deeper(B.Nesting, B.Nesting + 1);
  if (B.Nesting > DeepestNesting)
    return B.refuse(diag::TranslationLimit, E, "the expression nests too deeply");
  ir::Expr *Result = E->isGLValue() ? locate(B, E) : materialize(B, E);
  // A function has a number in place of an address, and C cannot point to what a call returned.
  if (!Result->isPlace() && !E->getType()->isFunctionType())
    Result = spill(B.M, Result);
  if (!Result->Loc)
    Result->Loc = B.U.location(E->getExprLoc());
  B.U.Expansions.mark(E, Result);
  return Result;
}

ir::Expr *address(Body &B, const clang::Expr *E) {
  return E->getType()->isFunctionType() ? place(B, E) : B.M.addressOf(place(B, E));
}

ir::Expr *locate(Body &B, const clang::Expr *E) {
  ir::Module &M = B.M;
  if (const clang::Expr *Inner = unwrap(E) ? unwrap(E) : forwardedArgument(E))
    return place(B, Inner);
  if (const ValueDecl *D = namedBy(E)) {
    ir::Block Before;
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      discard(B, Member->getBase(), Before);
    ir::Expr *Place = named(B, D, E);
    return isa<FunctionDecl>(D) ? M.sequence(std::move(Before), Place)
                                : placeAfter(M, std::move(Before), Place);
  }
  if (isModification(E))
    return modify(B, E, /*AsPlace=*/true);
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = cast<FieldDecl>(Member->getMemberDecl());
    if (Field->isBitField())
      return B.refuse(diag::UnsupportedConstruct, E,
                      "this use of a bit-field cannot be translated");
    ir::Expr *Storage = fieldOf(B.U, objectOf(B, Member), Field);
    return Field->getType()->isReferenceType() && Storage->Ty->isPointer() ? M.deref(Storage)
                                                                           : Storage;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    ir::Expr *Base = value(B, Element->getBase());
    const clang::Expr *Index = Element->getIdx();
    return Base->Ty->isPointer() ? M.subscript(Base, narrowed(M, value(B, Index), Index->getType()))
                                 : B.unsupported(E);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Deref) {
    ir::Expr *Pointer = value(B, Unary->getSubExpr());
    return Pointer->Ty->isPointer() ? M.deref(Pointer) : Pointer;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    ir::Block Before;
    if (Binary->isCommaOp()) {
      discard(B, Binary->getLHS(), Before);
      return placeAfter(M, std::move(Before), place(B, Binary->getRHS()));
    }
    ir::Expr *Object = Binary->getOpcode() == BO_PtrMemI ? value(B, Binary->getLHS())
                                                         : address(B, Binary->getLHS());
    ir::Expr *Byte =
        M.binary(Op::Add, M.cast(Object, M.pointerTo(M.charType())), value(B, Binary->getRHS()));
    return M.deref(M.cast(Byte, M.pointerTo(B.typeOf(E))));
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    ir::Expr *Chosen = select(B, Choice, [&](const clang::Expr *Arm) { return address(B, Arm); });
    return Chosen->Ty->isPointer() ? M.deref(Chosen) : Chosen;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return castPlace(B, Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    ir::Expr *Result = call(B, Call);
    return Result->Ty->isPointer() ? M.deref(Result) : Result;
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return materialize(B, Temporary->getSubExpr(), Temporary->getStorageDuration() == SD_Automatic);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return materialize(B, Literal->getInitializer());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Self(B.Names.This, B.Names.Aggregate ? B.Names.Aggregate : B.Names.This);
    return place(B, Default->getExpr());
  }
  if (const auto *Name = dyn_cast<PredefinedExpr>(E))
    return M.string(Name->getFunctionName()->getBytes());
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E); Text && Text->getCharByteWidth() == 1)
    return M.string(Text->getBytes());
  if (const auto *Placeholder = dyn_cast<OpaqueValueExpr>(E))
    return B.Names.Opaque.contains(Placeholder) ? ir::copy(M, B.Names.Opaque[Placeholder])
                                                : place(B, Placeholder->getSourceExpr());
  return B.unsupported(E);
}

ir::Expr *load(Body &B, const clang::Expr *E) {
  ir::Module &M = B.M;
  if (const clang::Expr *Inner = unwrap(E) ? unwrap(E) : forwardedArgument(E)) {
    ir::Expr *Result = value(B, Inner);
    Result->Parenthesized |= isa<ParenExpr>(E) && E->getBeginLoc().isFileID() && !Result->isPlace();
    return Result;
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (const ValueDecl *D = namedBy(E);
      D && !(Member && Member->getBase()->HasSideEffects(B.Context)))
    if (ir::Expr *Known = namedValue(B, D))
      return Known;
  if (B.InConstant && !isa<ConditionalOperator, clang::StringLiteral>(E))
    return fold(B, E);
  if (const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr) {
    const ValueDecl *Owner = namedBy(unwrapAll(Member->getBase()));
    if (Owner && annotation(Owner, "index:"))
      return threadIndex(M, Owner, Field->getFieldIndex());
    if (Field->isBitField())
      return M.call(B.U.bitFieldGetter(Field), M.addressOf(objectOf(B, Member)));
    // C can take a member of a value, so the object need not be stored.
    const auto *Whole = dyn_cast<MaterializeTemporaryExpr>(unwrapAll(Member->getBase()));
    if (Whole && !needsPlace(Whole->getSubExpr()) && Field->getType()->isScalarType() &&
        !Field->isMutable())
      return fieldOf(B.U, value(B, Whole->getSubExpr()), Field);
  }
  if (isModification(E))
    return modify(B, E, /*AsPlace=*/false);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E);
      Choice && !E->getType()->isArrayType())
    return select(B, Choice, [&](const clang::Expr *Arm) { return value(B, Arm); });
  if (const auto *Comma = dyn_cast<BinaryOperator>(E); Comma && Comma->isCommaOp())
    return binary(B, Comma);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E);
      Temporary && !E->getType()->isArrayType())
    return value(B, Temporary->getSubExpr());
  const auto *Reference = dyn_cast<DeclRefExpr>(E);
  if (const auto *Binding = Reference ? dyn_cast<BindingDecl>(Reference->getDecl()) : nullptr;
      Binding && !B.Names.Places.contains(Binding))
    return value(B, Binding->getBinding());
  return locate(B, E);
}

ir::Expr *namedValue(Body &B, const ValueDecl *D) {
  ir::Module &M = B.M;
  if (ir::Expr *Known = B.Names.Values.lookup(D))
    return ir::copy(M, Known);
  if (isa<EnumConstantDecl>(D))
    return isWideInteger(D->getType()) ? nullptr : B.U.constant(D);
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var || (B.Names.Places.contains(D) && !B.InConstant))
    return nullptr;
  if (annotation(D, "index:"))
    return M.expr(Op::List, M.valueType(B.U.type(D->getType(), D->getLocation())),
                  {threadIndex(M, D, 0), threadIndex(M, D, 1), threadIndex(M, D, 2)});
  QualType T = D->getType();
  if (!(T->isArithmeticType() || T->isEnumeralType()) || T.isVolatileQualified() ||
      isWideInteger(T) || !Var->getAnyInitializer())
    return nullptr;
  // In a constant expression, C needs what a local stands for.
  if (Var->isLocalVarDecl() && !Var->isStaticLocal() && B.InConstant &&
      !B.U.isImportedConstant(D)) {
    if (!B.Names.Constants.contains(D)) {
      ir::Expr *Value = M.convert(constant(B, Var->getInit()), B.U.type(T, D->getLocation()));
      B.Names.Constants[D] = Value;
    }
    return ir::copy(M, B.Names.Constants[D]);
  }
  return T.isConstQualified() && !isa<ParmVarDecl>(Var) ? B.U.constant(D) : nullptr;
}

ir::Expr *objectOf(Body &B, const MemberExpr *E) {
  return E->isArrow() ? B.M.deref(value(B, E->getBase())) : place(B, E->getBase());
}

ir::Expr *fieldOf(Unit &U, ir::Expr *Object, const FieldDecl *Field) {
  ir::Module &M = U.M;
  const ir::Type *Ty = U.type(Field->getType(), Field->getLocation());
  if (!Object->Ty->isRecord() && !Object->Ty->isVector())
    return M.ref(M.variable("refused", Ty));
  std::optional<unsigned> Index = U.fieldIndex(Field);
  if (!Index)
    return M.deref(
        offsetPointer(U, M.addressOf(Object), int64_t(U.Context.getFieldOffset(Field) / 8), Ty));
  if (Field->isMutable() && Object->Ty->Const)
    Object = M.deref(M.cast(M.addressOf(Object), M.pointerTo(M.withoutConst(Object->Ty))));
  return M.member(Object, *Index);
}

} // namespace cu2cl::frontend
