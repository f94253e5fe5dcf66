#include "Functions.h"
#include "Decls/Construction.h"
#include "Decls/Kernels.h"
#include "Decls/Names.h"
#include "Locals.h"
#include "Objects/Hierarchy.h"
#include "Objects/Lifetimes.h"
#include "Objects/Objects.h"
#include "Places.h"
#include "Statements.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

void specializeParameters(Body &B, const FunctionDecl *D) {
  ir::Module &M = B.M;
  for (const Specialization &Request : B.U.Whole.Options.Specializations) {
    if (!isNamed(B.F, Request.Kernel))
      continue;
    const auto *Found = llvm::find_if(
        D->parameters(), [&](ParmVarDecl *P) { return P->getName() == Request.Argument; });
    if (Found == D->param_end()) {
      B.U.refuse(diag::UnknownKernel, D->getLocation(),
                 "--specialize: the kernel has no argument '" + Request.Argument + "'");
    } else if (!(*Found)->getType()->isArithmeticType() || !isOnlyRead(B, *Found)) {
      B.U.refuse(diag::BadSpecialization, (*Found)->getLocation(),
                 "'" + Request.Argument + "' is not a number that the kernel only reads");
    } else {
      const ir::Type *Ty = B.U.type((*Found)->getType(), D->getLocation());
      ir::Constant *&Macro = B.U.Whole.SpecializedMacros[Request.Macro];
      if (!Macro) {
        Macro = M.create<ir::Constant>();
        Macro->Name = Request.Macro;
        Macro->IsMacro = Macro->Required = true;
        Macro->Ty = M.valueType(Ty);
      }
      // The cast gives whatever the user defines the argument's type.
      B.Names.Values[*Found] = M.cast(M.ref(Macro), Ty);
    }
  }
}

void bindParameters(Body &B, const FunctionDecl *D) {
  ir::Module &M = B.M;
  ArrayRef<ir::Variable *> Parameters = B.F->Parameters;
  if (isPassedByAddress(D->getReturnType()))
    B.Names.ResultPointer = Parameters.consume_front();
  if (returnsConstructed(D)) {
    B.Names.Constructed = M.variable("self", B.F->Result);
    B.F->Body.push_back(M.declare(B.Names.Constructed));
    B.Names.This = M.addressOf(M.ref(B.Names.Constructed));
  } else if (asInstanceMethod(D)) {
    B.Names.This = M.ref(Parameters.consume_front());
  }
  for (auto [Parameter, Var] : llvm::zip(D->parameters(), Parameters)) {
    bool ThroughPointer = isIndirect(D, Parameter->getType()) && Var->Ty->isPointer();
    B.Names.Places[Parameter] = ThroughPointer ? M.deref(M.ref(Var)) : M.ref(Var);
  }
  if (B.F->IsKernel)
    specializeParameters(B, D);
}

void bindCaptures(Body &B, const CXXRecordDecl *Closure) {
  ir::Module &M = B.M;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  Closure->getCaptureFields(Captures, CapturedThis);
  auto Captured = [&](const FieldDecl *Field) {
    return fieldOf(B.U, M.deref(ir::copy(M, B.Names.This)), Field);
  };
  for (auto [Var, Field] : Captures) {
    ir::Expr *Storage = Captured(Field);
    B.Names.Places[Var] = Field->getType()->isReferenceType() && Storage->Ty->isPointer()
                              ? M.deref(Storage)
                              : Storage;
  }
  if (CapturedThis)
    B.Names.This = CapturedThis->getType()->isPointerType() ? Captured(CapturedThis)
                                                            : M.addressOf(Captured(CapturedThis));
}

void initializeMembers(Body &B, const CXXConstructorDecl *D, ir::Block &Out) {
  const CXXRecordDecl *Class = D->getParent();
  bool VtablesSet = D->isDelegatingConstructor();
  for (const CXXCtorInitializer *Init : D->inits()) {
    if (Init->isAnyMemberInitializer() && !std::exchange(VtablesSet, true))
      setVtables(B.U, B.Names.This, Class, Out);
    B.Temporaries.fullStatement(
        [&](ir::Block &Code) {
          ir::Expr *Object = B.M.deref(ir::copy(B.M, B.Names.This));
          if (Init->isDelegatingInitializer())
            return initialize(B, Object, Init->getInit(), Code);
          if (Init->isBaseInitializer())
            return initialize(
                B, baseOf(B.U, Object, Class, Init->getBaseClass()->getAsCXXRecordDecl()),
                Init->getInit(), Code);
          if (Init->isIndirectMemberInitializer())
            for (const NamedDecl *Step : Init->getIndirectMember()->chain().drop_back())
              Object = fieldOf(B.U, Object, cast<FieldDecl>(Step));
          initializeField(B, Object, Init->getAnyMember(), Init->getInit(), Code);
        },
        Out);
  }
  if (!VtablesSet)
    setVtables(B.U, B.Names.This, Class, Out);
}

void scheduleMemberDestruction(Body &B, const CXXRecordDecl *Class) {
  ir::Module &M = B.M;
  auto Schedule = [&](ir::Expr *Part, QualType T) {
    ir::Block Code;
    destroy(B.U, Part, T, B.Source->getLocation(), Code);
    B.Scopes.pushCleanup(std::move(Code));
  };
  for (const CXXBaseSpecifier &Base : Class->bases())
    Schedule(baseOf(B.U, M.deref(ir::copy(M, B.Names.This)), Class,
                    Base.getType()->getAsCXXRecordDecl()),
             Base.getType());
  for (const FieldDecl *Field : Class->fields())
    if (!Class->isUnion() && !Field->isAnonymousStructOrUnion() &&
        Field->getType().isDestructedType())
      Schedule(fieldOf(B.U, M.deref(ir::copy(M, B.Names.This)), Field), Field->getType());
}

void forwardToCallOperator(Body &B, const CXXMethodDecl *Invoker, ir::Block &Out) {
  ir::Module &M = B.M;
  const FunctionDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  if (const TemplateArgumentList *Arguments = Invoker->getTemplateSpecializationArgs()) {
    void *Unused = nullptr;
    Operator =
        Operator->getDescribedFunctionTemplate()->findSpecialization(Arguments->asArray(), Unused);
  }
  ir::Function *Callee = B.U.function(Operator, Invoker->getLocation());
  auto Arguments = llvm::map_to_vector(B.F->Parameters, [&](ir::Variable *P) { return M.ref(P); });
  size_t Self = B.Names.ResultPointer ? 1 : 0;
  Arguments.insert(Arguments.begin() + Self, M.zero(Callee->Parameters[Self]->Ty));
  Out.push_back(M.stmt(B.F->Result->isVoid() ? ir::StmtKind::Evaluate : ir::StmtKind::Return,
                       M.call(Callee, Arguments)));
}

void importBody(Body &B, const FunctionDecl *D) {
  B.U.noteImported(D, B.F);
  if (D->isVariadic() && anyNode(D->getBody(), [](const clang::Stmt *S) {
        return isa<CallExpr>(S) &&
               cast<CallExpr>(S)->getBuiltinCallee() == Builtin::BI__builtin_va_start;
      }))
    return B.U.refuse(diag::UnsupportedConstruct, D->getLocation(),
                      "a function with C varargs cannot be translated");
  bindParameters(B, D);
  if (hasErrors(B.U, D))
    return B.U.refuse(diag::InvalidCuda, D->getLocation(),
                      "a kernel needs this function, which has errors");
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (Method && B.Names.This && Method->getParent()->getNumVBases())
    return B.U.refuse(diag::UnsupportedType, D->getLocation(),
                      "a class with virtual bases cannot be translated");
  if (Method && Method->isLambdaStaticInvoker())
    return forwardToCallOperator(B, Method, B.F->Body);
  if (Method && B.Names.This && Method->getParent()->isLambda())
    bindCaptures(B, Method->getParent());

  clang::Stmt *Code = D->getBody();
  if (Code && B.Context.getLangOpts().CPlusPlus20)
    replaceParenthesizedLists(B.Context, Code);
  ScopeStack::Scope Outermost(B.Scopes, Code);
  B.Stack.prepareAlloca(Code, B.F->Body);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    initializeMembers(B, Constructor, B.F->Body);
  if (isa<CXXDestructorDecl>(D)) {
    setVtables(B.U, B.Names.This, Method->getParent(), B.F->Body);
    scheduleMemberDestruction(B, Method->getParent());
  }
  if (const auto *Compound = dyn_cast_or_null<CompoundStmt>(Code))
    statements(B, Compound, B.F->Body);
  else if (Code)
    statement(B, Code, B.F->Body);
  Outermost.close(B.F->Body);
  if (B.Names.Constructed)
    B.F->Body.push_back(B.M.stmt(ir::StmtKind::Return, B.M.ref(B.Names.Constructed)));
}

} // namespace

void defineFunction(Unit &U, const FunctionDecl *D, ir::Function *F) {
  Body B(U, D, F);
  importBody(B, D);
}

} // namespace cu2cl::frontend
