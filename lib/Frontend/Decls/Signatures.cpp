// Declares functions, and finds their definitions.

#include "Construction.h"
#include "Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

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
  if (std::optional<StringRef> Operation = annotation(D, "image:"))
    F->TextureOperation = M.intern(*Operation);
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
      if (Declared->hasAttr<CUDADeviceAttr>() || Declared->hasAttr<CUDAGlobalAttr>())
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

} // namespace cu2cl::frontend
