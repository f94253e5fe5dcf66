// Signatures, and what a body starts and ends with.

#include "Body.h"
#include "Decls/Kernels.h"
#include "Decls/Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

const CXXMethodDecl *asInstanceMethod(const FunctionDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return Method && Method->isImplicitObjectMemberFunction() ? Method : nullptr;
}

bool returnsConstructed(const FunctionDecl *D) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
  return Constructor && constructsByValue(Constructor);
}

bool isIndirect(const FunctionDecl *D, QualType Parameter) {
  // A kernel's arguments arrive as bytes, whatever their class.
  return Parameter->isReferenceType() ||
         (isPassedByAddress(Parameter) && !D->hasAttr<CUDAGlobalAttr>());
}

bool hasErrors(const Unit &U, const FunctionDecl *D) {
  // The parser skips what it cannot read, and leaves no mark in the tree.
  if (llvm::any_of(U.Parsed->Errors, [&](const ParseError &Error) {
        return Error.Report.Level == Severity::Error && U.covers(D->getSourceRange(), Error.At);
      }))
    return true;
  auto IsBroken = [](const clang::Stmt *S) {
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    if (Declarations)
      return llvm::any_of(Declarations->decls(),
                          [](const Decl *Local) { return Local->isInvalidDecl(); });
    return isa<clang::Expr>(S) && cast<clang::Expr>(S)->containsErrors();
  };
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
  return D->getASTContext().getDiagnostics().hasErrorOccurred() &&
         (D->isInvalidDecl() || anyNode(D->getBody(), IsBroken) ||
          (Constructor && llvm::any_of(Constructor->inits(), [&](CXXCtorInitializer *I) {
             return anyNode(I->getInit(), IsBroken);
           })));
}

unsigned launchBound(Unit &U, const FunctionDecl *D) {
  const auto *Bounds = D->getAttr<CUDALaunchBoundsAttr>();
  clang::Expr::EvalResult Threads;
  if (!Bounds || Bounds->getMaxThreads()->isValueDependent() ||
      !Bounds->getMaxThreads()->EvaluateAsInt(Threads, U.Context))
    return 0;
  U.Macros.fix(Bounds->getMaxThreads());
  return Threads.Val.getInt().getLimitedValue(~0U);
}

} // namespace

ir::Function *Unit::declareFunction(const FunctionDecl *D) {
  ir::Function *F = M.create<ir::Function>();
  nameFunction(*this, D, *F);
  F->CudaName = cudaName(D);
  F->IsLibrary = isLibrary(D) || D->isImplicit();
  F->AlwaysInline = D->hasAttr<AlwaysInlineAttr>() && !F->IsLibrary;
  SourceLocation At = D->getLocation();
  QualType Result = D->getReturnType();
  F->Result = M.valueType(type(Result, At));
  F->ReturnsReference = Result->isReferenceType();
  if (isPassedByAddress(Result)) {
    F->Parameters.push_back(M.variable("result", M.pointerTo(F->Result)));
    F->Result = M.voidType();
  }
  if (returnsConstructed(D)) {
    F->Result = type(asInstanceMethod(D)->getFunctionObjectParameterType(), At);
  } else if (const CXXMethodDecl *Method = asInstanceMethod(D)) {
    ir::Variable *Self = M.variable("self", type(Method->getThisType(), At));
    Self->IsSelf = true;
    // An operator's object is one more operand, which reads better by value.
    OverloadedOperatorKind Operator = D->getOverloadedOperator();
    Self->IsReference = F->IsLibrary || isa<CXXConversionDecl>(D) ||
                        (Operator != OO_None && Operator != OO_Call && Operator != OO_Subscript);
    F->Parameters.push_back(Self);
  }
  for (const ParmVarDecl *Parameter : D->parameters()) {
    QualType T = Parameter->getType();
    const ir::Type *Ty =
        withWrittenSizes(type(T, Parameter->getLocation()), Parameter->getTypeSourceInfo());
    if (isIndirect(D, T) && !T->isReferenceType())
      Ty = M.pointerTo(M.withoutConst(Ty));
    ir::Variable *Var =
        M.variable(Parameter->getName().empty() ? "unused" : Parameter->getName().str(),
                   Ty->isPointer() ? M.withoutConst(Ty) : Ty);
    Var->Loc = location(Parameter->getLocation());
    Var->IsReference = T->isReferenceType() && Ty->isPointer();
    Var->Restrict = T.isRestrictQualified();
    F->Parameters.push_back(Var);
  }
  if (D->hasAttr<CUDAGlobalAttr>()) {
    F->IsKernel = true;
    F->Symbol = symbol(D);
    F->MaxThreads = launchBound(*this, D);
  }
  return F;
}

ir::Function *Unit::function(const FunctionDecl *Declared, SourceLocation UsedAt) {
  ir::Location At = location(UsedAt);
  ir::Function *F = Functions.lookup(Declared->getCanonicalDecl());
  const FunctionDecl *D = Declared->getDefinition();
  if (D && D->hasSkippedBody())
    D = nullptr;
  if (!F && !D) {
    if (InUnit<NamedDecl> Other = Whole.findElsewhere(symbol(Declared));
        Other.Decl && Other.Owner != this) {
      F = Other.Owner->function(cast<FunctionDecl>(Other.Decl), {});
    } else {
      if (Declared->hasAttr<CUDADeviceAttr>())
        refuse(diag::UndefinedDeviceFunction, UsedAt,
               "the device function '" + cudaName(Declared) + "' is not defined in this file");
      else
        refuse(diag::HostOnlyCode, UsedAt,
               "device code reaches the host function '" + cudaName(Declared) + "'");
      return declareFunction(Declared);
    }
  }
  bool Links = !F && !Whole.Options.Libraries.empty();
  if (Links)
    F = Whole.LinkedFunctions.lookup(linkName(D));
  if (!F) {
    F = declareFunction(D);
    if (Links)
      Whole.LinkedFunctions[linkName(D)] = F;
    Whole.schedule(*this, D, F);
  }
  Functions[Declared->getCanonicalDecl()] = F;
  if (At)
    Whole.noteUse(F, At);
  return F;
}

SmallVector<const FunctionDecl *, 4> Unit::lookUp(StringRef Name) {
  SmallVector<const FunctionDecl *, 4> Found;
  for (const NamedDecl *D : Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)))
    if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->hasAttr<CUDADeviceAttr>())
      Found.push_back(F);
  return Found;
}

ir::Function *Unit::support(StringRef Name, SourceLocation UsedAt) {
  return M.SupportFunctions[Name.str()] = function(lookUp(Name).front(), UsedAt);
}

void Body::define(const FunctionDecl *D, ir::Function *Target) {
  Source = D;
  F = Target;
  U.noteImported(D, F);
  if (D->isVariadic())
    return U.refuse(diag::UnsupportedConstruct, D->getLocation(),
                    "a function with C varargs cannot be translated");
  bindParameters(D);
  if (hasErrors(U, D))
    return U.refuse(diag::InvalidCuda, D->getLocation(),
                    "a kernel needs this function, which has errors");
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (Method && This && Method->getParent()->getNumVBases())
    return U.refuse(diag::UnsupportedType, D->getLocation(),
                    "a class with virtual bases cannot be translated");
  if (Method && Method->isLambdaStaticInvoker())
    return forwardToCallOperator(Method, F->Body);
  if (Method && This && Method->getParent()->isLambda())
    bindCaptures(Method->getParent());

  clang::Stmt *Code = D->getBody();
  if (Code && Context.getLangOpts().CPlusPlus20)
    replaceParenthesizedLists(Context, Code);
  Scope Outermost(*this, Code);
  prepareAlloca(Code, F->Body);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    initializeMembers(Constructor, F->Body);
  if (isa<CXXDestructorDecl>(D)) {
    setVtables(Method->getParent(), F->Body);
    scheduleMemberDestruction(Method->getParent());
  }
  if (const auto *Compound = dyn_cast_or_null<CompoundStmt>(Code))
    statements(Compound, F->Body);
  else if (Code)
    statement(Code, F->Body);
  Outermost.close(F->Body);
  if (Constructed)
    F->Body.push_back(M.stmt(ir::StmtKind::Return, M.ref(Constructed)));
}

void Body::bindParameters(const FunctionDecl *D) {
  ArrayRef<ir::Variable *> Parameters = F->Parameters;
  if (isPassedByAddress(D->getReturnType()))
    ResultPointer = Parameters.consume_front();
  if (returnsConstructed(D)) {
    Constructed = M.variable("self", F->Result);
    F->Body.push_back(M.declare(Constructed));
    This = M.addressOf(M.ref(Constructed));
  } else if (asInstanceMethod(D)) {
    This = M.ref(Parameters.consume_front());
  }
  for (auto [Parameter, Var] : llvm::zip(D->parameters(), Parameters)) {
    bool ThroughPointer = isIndirect(D, Parameter->getType()) && Var->Ty->isPointer();
    Places[Parameter] = ThroughPointer ? M.deref(M.ref(Var)) : M.ref(Var);
  }
  if (F->IsKernel)
    specializeParameters(D);
}

void Body::specializeParameters(const FunctionDecl *D) {
  for (const Specialization &Request : U.Whole.Options.Specializations) {
    if (!isNamed(F, Request.Kernel))
      continue;
    const auto *Found = llvm::find_if(
        D->parameters(), [&](ParmVarDecl *P) { return P->getName() == Request.Argument; });
    if (Found == D->param_end()) {
      U.refuse(diag::UnknownKernel, D->getLocation(),
               "--specialize: the kernel has no argument '" + Request.Argument + "'");
    } else if (!(*Found)->getType()->isArithmeticType() || !isOnlyRead(*Found)) {
      U.refuse(diag::BadSpecialization, (*Found)->getLocation(),
               "'" + Request.Argument + "' is not a number that the kernel only reads");
    } else {
      const ir::Type *Ty = U.type((*Found)->getType(), D->getLocation());
      ir::Constant *&Macro = U.Whole.SpecializedMacros[Request.Macro];
      if (!Macro) {
        Macro = M.create<ir::Constant>();
        Macro->Name = Request.Macro;
        Macro->IsMacro = Macro->Required = true;
        Macro->Ty = M.valueType(Ty);
      }
      // The cast gives whatever the user defines the argument's type.
      Values[*Found] = M.cast(M.ref(Macro), Ty);
    }
  }
}

void Body::bindCaptures(const CXXRecordDecl *Closure) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  Closure->getCaptureFields(Captures, CapturedThis);
  auto Captured = [&](const FieldDecl *Field) {
    return fieldOf(M.deref(ir::copy(M, This)), Field);
  };
  for (auto [Var, Field] : Captures) {
    ir::Expr *Storage = Captured(Field);
    Places[Var] = Field->getType()->isReferenceType() && Storage->Ty->isPointer() ? M.deref(Storage)
                                                                                  : Storage;
  }
  if (CapturedThis)
    This = CapturedThis->getType()->isPointerType() ? Captured(CapturedThis)
                                                    : M.addressOf(Captured(CapturedThis));
}

void Body::initializeMembers(const CXXConstructorDecl *D, ir::Block &Out) {
  const CXXRecordDecl *Class = D->getParent();
  bool VtablesSet = D->isDelegatingConstructor();
  for (const CXXCtorInitializer *Init : D->inits()) {
    if (Init->isAnyMemberInitializer() && !std::exchange(VtablesSet, true))
      setVtables(Class, Out);
    fullStatement(
        [&](ir::Block &Code) {
          ir::Expr *Object = M.deref(ir::copy(M, This));
          if (Init->isDelegatingInitializer())
            return initialize(Object, Init->getInit(), Code);
          if (Init->isBaseInitializer())
            return initialize(baseOf(Object, Class, Init->getBaseClass()->getAsCXXRecordDecl()),
                              Init->getInit(), Code);
          if (Init->isIndirectMemberInitializer())
            for (const NamedDecl *Step : Init->getIndirectMember()->chain().drop_back())
              Object = fieldOf(Object, cast<FieldDecl>(Step));
          initializeField(Object, Init->getAnyMember(), Init->getInit(), Code);
        },
        Out);
  }
  if (!VtablesSet)
    setVtables(Class, Out);
}

void Body::scheduleMemberDestruction(const CXXRecordDecl *Class) {
  auto Schedule = [&](ir::Expr *Part, QualType T) {
    ir::Block Code;
    destroy(Part, T, Source->getLocation(), Code);
    pushCleanup(std::move(Code));
  };
  for (const CXXBaseSpecifier &Base : Class->bases())
    Schedule(baseOf(M.deref(ir::copy(M, This)), Class, Base.getType()->getAsCXXRecordDecl()),
             Base.getType());
  for (const FieldDecl *Field : Class->fields())
    if (!Class->isUnion() && !Field->isAnonymousStructOrUnion() &&
        Field->getType().isDestructedType())
      Schedule(fieldOf(M.deref(ir::copy(M, This)), Field), Field->getType());
}

void Body::forwardToCallOperator(const CXXMethodDecl *Invoker, ir::Block &Out) {
  const FunctionDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  if (const TemplateArgumentList *Arguments = Invoker->getTemplateSpecializationArgs()) {
    void *Unused = nullptr;
    Operator =
        Operator->getDescribedFunctionTemplate()->findSpecialization(Arguments->asArray(), Unused);
  }
  ir::Function *Callee = U.function(Operator, Invoker->getLocation());
  auto Arguments = llvm::map_to_vector(F->Parameters, [&](ir::Variable *P) { return M.ref(P); });
  size_t Self = ResultPointer ? 1 : 0;
  Arguments.insert(Arguments.begin() + Self, M.zero(Callee->Parameters[Self]->Ty));
  Out.push_back(M.stmt(F->Result->isVoid() ? ir::StmtKind::Evaluate : ir::StmtKind::Return,
                       M.call(Callee, Arguments)));
}

} // namespace cu2cl::frontend
