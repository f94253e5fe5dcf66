// Glvalues: where an object is, and reading it.

#include "Body.h"
#include "Decls/Names.h"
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

} // namespace

ir::Expr *Body::placeAfter(ir::Block Before, ir::Expr *Place) {
  return Before.empty() ? Place : M.deref(M.sequence(std::move(Before), M.addressOf(Place)));
}

ir::Expr *Body::stabilize(ir::Expr *Place, ir::Block &Out) {
  if (Place->is(Op::Deref) && Place->operand()->is(Op::Sequence)) {
    ir::append(Out, Place->operand()->Body);
    Place = M.deref(Place->operand()->operand());
  }
  return isStable(Place) ? Place : M.deref(M.temporary("target", M.addressOf(Place), Out));
}

ir::Expr *Body::place(const clang::Expr *E) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > DeepestNesting)
    return refuse(diag::TranslationLimit, E, "the expression nests too deeply");
  ir::Expr *Result = E->isGLValue() ? locate(E) : materialize(E);
  // A function has a number in place of an address, and C cannot point to what a call returned.
  if (!Result->isPlace() && !E->getType()->isFunctionType())
    Result = spill(Result);
  if (!Result->Loc)
    Result->Loc = U.location(E->getExprLoc());
  return Result;
}

ir::Expr *Body::address(const clang::Expr *E) {
  return E->getType()->isFunctionType() ? place(E) : M.addressOf(place(E));
}

ir::Expr *Body::locate(const clang::Expr *E) {
  if (const clang::Expr *Inner = unwrap(E) ? unwrap(E) : forwardedArgument(E))
    return place(Inner);
  if (const ValueDecl *D = namedBy(E)) {
    ir::Block Before;
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      discard(Member->getBase(), Before);
    ir::Expr *Place = named(D, E);
    return isa<FunctionDecl>(D) ? M.sequence(std::move(Before), Place)
                                : placeAfter(std::move(Before), Place);
  }
  if (isModification(E))
    return modify(E, /*AsPlace=*/true);
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = cast<FieldDecl>(Member->getMemberDecl());
    if (Field->isBitField())
      return refuse(diag::UnsupportedConstruct, E, "this use of a bit-field cannot be translated");
    ir::Expr *Storage = fieldOf(objectOf(Member), Field);
    return Field->getType()->isReferenceType() && Storage->Ty->isPointer() ? M.deref(Storage)
                                                                           : Storage;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    ir::Expr *Base = value(Element->getBase());
    const clang::Expr *Index = Element->getIdx();
    return Base->Ty->isPointer() ? M.subscript(Base, narrowed(value(Index), Index->getType()))
                                 : unsupported(E);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Deref) {
    ir::Expr *Pointer = value(Unary->getSubExpr());
    return Pointer->Ty->isPointer() ? M.deref(Pointer) : Pointer;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    ir::Block Before;
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS(), Before);
      return placeAfter(std::move(Before), place(Binary->getRHS()));
    }
    ir::Expr *Object =
        Binary->getOpcode() == BO_PtrMemI ? value(Binary->getLHS()) : address(Binary->getLHS());
    ir::Expr *Byte =
        M.binary(Op::Add, M.cast(Object, M.pointerTo(M.charType())), value(Binary->getRHS()));
    return M.deref(M.cast(Byte, M.pointerTo(typeOf(E))));
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    ir::Expr *Chosen = select(Choice, [&](const clang::Expr *Arm) { return address(Arm); });
    return Chosen->Ty->isPointer() ? M.deref(Chosen) : Chosen;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return castPlace(Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    ir::Expr *Result = call(Call);
    return Result->Ty->isPointer() ? M.deref(Result) : Result;
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return materialize(Temporary->getSubExpr(), Temporary->getStorageDuration() == SD_Automatic);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return materialize(Literal->getInitializer());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Self(This, Aggregate ? Aggregate : This);
    return place(Default->getExpr());
  }
  if (const auto *Name = dyn_cast<PredefinedExpr>(E))
    return M.string(Name->getFunctionName()->getBytes());
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E); Text && Text->getCharByteWidth() == 1)
    return M.string(Text->getBytes());
  if (const auto *Placeholder = dyn_cast<OpaqueValueExpr>(E))
    return Opaque.contains(Placeholder) ? ir::copy(M, Opaque[Placeholder])
                                        : place(Placeholder->getSourceExpr());
  return unsupported(E);
}

ir::Expr *Body::load(const clang::Expr *E) {
  if (const clang::Expr *Inner = unwrap(E) ? unwrap(E) : forwardedArgument(E)) {
    ir::Expr *Result = value(Inner);
    Result->Parenthesized |= isa<ParenExpr>(E) && E->getBeginLoc().isFileID() && !Result->isPlace();
    return Result;
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (const ValueDecl *D = namedBy(E); D && !(Member && Member->getBase()->HasSideEffects(Context)))
    if (ir::Expr *Known = namedValue(D))
      return Known;
  if (InConstant && !isa<ConditionalOperator, clang::StringLiteral>(E))
    return fold(E);
  if (const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr) {
    const ValueDecl *Owner = namedBy(unwrapAll(Member->getBase()));
    if (Owner && annotation(Owner, "index:"))
      return threadIndex(Owner, Field->getFieldIndex());
    if (Field->isBitField())
      return M.call(U.bitFieldGetter(Field), M.addressOf(objectOf(Member)));
    // C can take a member of a value, so the object need not be stored.
    const auto *Whole = dyn_cast<MaterializeTemporaryExpr>(unwrapAll(Member->getBase()));
    if (Whole && !needsPlace(Whole->getSubExpr()) && Field->getType()->isScalarType() &&
        !Field->isMutable())
      return fieldOf(value(Whole->getSubExpr()), Field);
  }
  if (isModification(E))
    return modify(E, /*AsPlace=*/false);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E);
      Choice && !E->getType()->isArrayType())
    return select(Choice, [&](const clang::Expr *Arm) { return value(Arm); });
  if (const auto *Comma = dyn_cast<BinaryOperator>(E); Comma && Comma->isCommaOp())
    return binary(Comma);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E);
      Temporary && !E->getType()->isArrayType())
    return value(Temporary->getSubExpr());
  const auto *Reference = dyn_cast<DeclRefExpr>(E);
  if (const auto *Binding = Reference ? dyn_cast<BindingDecl>(Reference->getDecl()) : nullptr;
      Binding && !Places.contains(Binding))
    return value(Binding->getBinding());
  return locate(E);
}

ir::Expr *Body::threadIndex(const ValueDecl *D, unsigned Dimension) {
  std::string Query = annotation(D, "index:")->str();
  bool PerThread = Query == "get_local_id";
  ir::Expr *Wide = M.builtin(PerThread ? ir::BuiltinKind::Lane : ir::BuiltinKind::Pure,
                             Query + "($0)", M.ulongType(), M.integer(Dimension));
  return M.convert(Wide, M.uintType());
}

ir::Expr *Body::namedValue(const ValueDecl *D) {
  if (ir::Expr *Known = Values.lookup(D))
    return ir::copy(M, Known);
  if (isa<EnumConstantDecl>(D))
    return isWideInteger(D->getType()) ? nullptr : U.constant(D);
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var || (Places.contains(D) && !InConstant))
    return nullptr;
  if (annotation(D, "index:"))
    return M.expr(Op::List, M.valueType(U.type(D->getType(), D->getLocation())),
                  {threadIndex(D, 0), threadIndex(D, 1), threadIndex(D, 2)});
  QualType T = D->getType();
  if (!(T->isArithmeticType() || T->isEnumeralType()) || T.isVolatileQualified() ||
      isWideInteger(T) || !Var->getAnyInitializer())
    return nullptr;
  // In a constant expression, C needs what a local stands for.
  if (Var->isLocalVarDecl() && !Var->isStaticLocal() && InConstant)
    return M.convert(value(Var->getInit()), U.type(T, D->getLocation()));
  return T.isConstQualified() && !isa<ParmVarDecl>(Var) ? U.constant(D) : nullptr;
}

ir::Expr *Body::named(const ValueDecl *D, const clang::Expr *Use) {
  if (ir::Expr *Known = Places.lookup(D))
    return ir::copy(M, Known);
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return place(Binding->getBinding());
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return U.Whole.Indirect.functionNumber(U, Function, Use->getExprLoc());
  if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(D))
    return spill(U.constantValue(Object->getValue(), D->getType(), Use->getExprLoc()));
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var)
    return unsupported(Use);
  if (annotation(D, "index:"))
    return spill(namedValue(D));
  if (Var->hasLocalStorage()) {
    // A lambda may use a constant of the function around it without capturing it.
    if (Var->getInit() && Var->getType()->isReferenceType() && !Var->isInvalidDecl())
      return place(Var->getInit());
    if (!Var->getInit() || !Var->getType().isConstQualified())
      return refuse(diag::InvalidCuda, Use,
                    "a kernel needs '" + cudaName(D) + "', which has errors");
    return spill(fold(Use));
  }
  ir::Expr *Storage = M.ref(U.global(Var));
  return Var->getType()->isReferenceType() && Storage->Ty->isPointer() ? M.deref(Storage) : Storage;
}

ir::Expr *Body::objectOf(const MemberExpr *E) {
  return E->isArrow() ? M.deref(value(E->getBase())) : place(E->getBase());
}

ir::Expr *Body::fieldOf(ir::Expr *Object, const FieldDecl *Field) {
  const ir::Type *Ty = U.type(Field->getType(), Field->getLocation());
  if (!Object->Ty->isRecord() && !Object->Ty->isVector())
    return M.ref(M.variable("refused", Ty));
  std::optional<unsigned> Index = U.fieldIndex(Field);
  if (!Index)
    return M.deref(
        offsetPointer(M.addressOf(Object), int64_t(Context.getFieldOffset(Field) / 8), Ty));
  if (Field->isMutable() && Object->Ty->Const)
    Object = M.deref(M.cast(M.addressOf(Object), M.pointerTo(M.withoutConst(Object->Ty))));
  return M.member(Object, *Index);
}

} // namespace cu2cl::frontend
