#include "Construction.h"
#include "IndirectTargets.h"
#include "Kernels.h"
#include "Names.h"
#include "Objects/Heap.h"
#include "Objects/Hierarchy.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::StmtKind;

void visitSubobjects(SubobjectPath &Path, llvm::function_ref<void(const SubobjectPath &)> Visit) {
  Visit(Path);
  Subobject Last = Path.back();
  for (const CXXBaseSpecifier &Specifier : Last.Class->bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl()->getDefinition();
    if (!Base->isDynamicClass() || Specifier.isVirtual())
      continue;
    const ASTRecordLayout &Layout = Base->getASTContext().getASTRecordLayout(Last.Class);
    Path.push_back({Base, Last.Offset + Layout.getBaseClassOffset(Base).getQuantity()});
    visitSubobjects(Path, Visit);
    Path.pop_back();
  }
}

/// The same text in every unit, whether or not the function is noexcept.
std::string signatureOf(ASTContext &Context, QualType Function, const CXXRecordDecl *Class) {
  QualType Plain = Context.getFunctionTypeWithExceptionSpec(Function.getCanonicalType(), {});
  return Plain.getCanonicalType().getAsString() + (Class ? " in " + cudaName(Class) : "");
}

const CXXRecordDecl *classOfInstance(const FunctionDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return Method && Method->isInstance() ? Method->getParent() : nullptr;
}

std::string methodKey(const CXXMethodDecl *Method) {
  return Method->getNameAsString() + " " +
         signatureOf(Method->getASTContext(), Method->getType(), nullptr);
}

SmallVector<ir::Expr *> references(ir::Module &M, ArrayRef<ir::Variable *> Variables) {
  return llvm::map_to_vector(Variables, [&](ir::Variable *Var) { return M.ref(Var); });
}

} // namespace

void forEachDynamicSubobject(const CXXRecordDecl *Class,
                             llvm::function_ref<void(const SubobjectPath &)> Visit) {
  SubobjectPath Path = {{Class, 0}};
  visitSubobjects(Path, Visit);
}

std::string Dispatch::identityOf(Unit &U, const NamedDecl *D) {
  if (Whole.Options.Relocatable)
    return U.linkName(D);
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (D->isExternallyVisible() && (!F || F->isInlined() || F->isTemplateInstantiation()))
    return U.symbol(D);
  // The file's path would make the output depend on where it is translated.
  if (FileIdentity.empty()) {
    FileIdentity = " " + U.M.SourceName;
    for (const std::string &Flag : Whole.Options.Input.Flags)
      if (StringRef(Flag).starts_with("-D"))
        FileIdentity += Flag;
    forEachDeviceDefinition(U, [&](const NamedDecl *Kernel) {
      if (Kernel->hasAttr<CUDAGlobalAttr>())
        FileIdentity += U.symbol(Kernel);
    });
  }
  return U.symbol(D) + FileIdentity;
}

ir::Constant *Dispatch::number(const std::string &Key, const ir::Entity &Named, StringRef Suffix) {
  ir::Module &M = Whole.M;
  ir::Constant *&Number = Numbers[Key];
  if (Number)
    return Number;
  Number = M.create<ir::Constant>();
  static_cast<ir::Entity &>(*Number) = Named;
  Number->Name = joinWords(Named.Name, Suffix);
  Number->Notes = {};
  Number->Order = {};
  Number->Group = this;
  Number->Ty = M.intType();
  // The modules of a program do not see each other. They must agree on what they share, and one
  // must not take another's function for its own.
  Number->IntegerValue = llvm::xxh3_64bits(Key) >> 33 | 1;
  Number->Value = M.hexadecimal(*Number->IntegerValue, M.intType());
  return Number;
}

/// The kernel joins the module, though an option left it out or another file defines it.
ir::Expr *Dispatch::kernelNumber(Unit &U, const FunctionDecl *D, SourceLocation At) {
  ir::Function *F = U.function(D, At);
  if (!llvm::is_contained(U.M.Kernels, F))
    U.M.Kernels.push_back(F);
  ir::Constant *Number = number(identityOf(U, D), *F, "id");
  F->LaunchId = *Number->IntegerValue;
  return U.M.convert(U.M.ref(Number), U.M.longType());
}

ir::Expr *Dispatch::functionNumber(Unit &U, const FunctionDecl *D, SourceLocation At) {
  if (D->hasAttr<CUDAGlobalAttr>())
    return kernelNumber(U, D, At);
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  const CXXRecordDecl *Class = classOfInstance(D);
  ir::Function *F = Class && Method->isVirtual() ? virtualCall(U, Method, At) : U.function(D, At);
  ir::Constant *Number = number(identityOf(U, D), *F, "id");
  std::vector<Candidate> &Peers = Candidates[signatureOf(U.Context, D->getType(), Class)];
  if (llvm::none_of(Peers, [&](const Candidate &C) { return C.Number == Number; }))
    Peers.push_back({F, Number});
  return U.M.convert(U.M.ref(Number), U.M.longType());
}

ir::Expr *Dispatch::memberPointer(Unit &U, const ValueDecl *Member, QualType T, SourceLocation At) {
  if (!Member)
    return U.M.integer(T->isMemberDataPointerType() ? -1 : 0, U.M.longType());
  if (!declaresSameEntity(T->castAs<MemberPointerType>()->getMostRecentCXXRecordDecl(),
                          cast<Decl>(Member->getDeclContext())))
    U.refuse(diag::UnsupportedConstruct, At,
             "a pointer to a member of a base class cannot be translated");
  if (const auto *Method = dyn_cast<FunctionDecl>(Member))
    return functionNumber(U, Method, At);
  return U.M.integer(int64_t(U.Context.getFieldOffset(Member) / 8), U.M.longType());
}

void Dispatch::addClass(Unit &U, const CXXRecordDecl *Class) {
  if (ClassKeys.insert(U.linkName(Class)).second)
    Classes.emplace_back(&U, Class);
}

void Dispatch::addTargetsOf(Unit &Other) {
  IndirectTargets Found = findIndirectTargets(Other);
  for (auto [Owner, D] : Found.Functions)
    Foreign[signatureOf(Owner->Context, D->getType(), classOfInstance(D))].emplace_back(Owner, D);
  for (auto [Owner, Class] : Found.Classes)
    addClass(*Owner, Class);
}

ir::Expr *Dispatch::vtable(Unit &U, const CXXRecordDecl *Class, int64_t Offset) {
  std::string Key = identityOf(U, Class) + "+";
  addClass(U, Class);
  ir::Constant *First = number(Key + "0", *U.record(Class), "vtable");
  return U.M.ref(Offset ? number(Key + std::to_string(Offset), *U.record(Class),
                                 "vtable_" + std::to_string(Offset))
                        : First);
}

void Dispatch::start(Switch &S, ir::Function *F, ir::Expr *Selector) {
  ir::Module &M = Whole.M;
  S.F = F;
  S.Cases = M.stmt(StmtKind::Switch, Selector);
  F->Body = {S.Cases, M.evaluate(M.fail(ir::Failure::BadFunctionPointer))};
  if (!F->Result->isVoid())
    F->Body.push_back(M.stmt(StmtKind::Return, M.zero(F->Result)));
}

void Dispatch::addCase(Switch &S, ir::Expr *Value, ir::Expr *Call, ir::Expr *After) {
  ir::Module &M = Whole.M;
  ir::Block &Cases = S.Cases->Body;
  Cases.push_back(M.stmt(StmtKind::Case, Value));
  bool Yields = !S.F->Result->isVoid();
  if (!Yields)
    Cases.push_back(M.evaluate(Call));
  if (After)
    Cases.push_back(M.evaluate(After));
  Cases.push_back(M.stmt(StmtKind::Return, Yields ? M.convert(Call, S.F->Result) : nullptr));
}

ir::Function *Dispatch::pointerCall(Unit &U, QualType Pointer, SourceLocation At) {
  ir::Module &M = U.M;
  const auto *Member = Pointer->getAs<MemberPointerType>();
  const CXXRecordDecl *Class = Member ? Member->getMostRecentCXXRecordDecl() : nullptr;
  const auto *Type = Pointer->getPointeeType()->castAs<FunctionProtoType>();
  Switch &S = PointerCalls[signatureOf(U.Context, QualType(Type, 0), Class)];
  if (!S.F) {
    auto Passed = [&](QualType T) {
      return isPassedByAddress(T) ? M.pointerTo(M.valueType(U.type(T, At))) : U.type(T, At);
    };
    const auto *Alias = Pointer->getAs<TypedefType>();
    ir::Function *F =
        M.helperFunction(joinWords("call", Alias ? Alias->getDecl()->getName() : "function"),
                         Passed(Type->getReturnType()), {M.variable("function", M.longType())});
    if (isPassedByAddress(Type->getReturnType()))
      F->Parameters.push_back(M.variable("result", std::exchange(F->Result, M.voidType())));
    if (Class)
      F->Parameters.push_back(M.variable(
          "self",
          M.pointerTo(M.withQualifiers(M.recordType(U.record(Class)), Type->isConst(), false))));
    for (auto [Index, T] : llvm::enumerate(Type->getParamTypes()))
      F->Parameters.push_back(M.variable("argument" + std::to_string(Index + 1), Passed(T)));
    F->CudaName = "a function pointer";
    U.place(At, *F);
    start(S, F, M.ref(F->Parameters[0]));
  }
  Whole.noteUse(S.F, U.location(At));
  return S.F;
}

ir::Function *Dispatch::virtualCall(Unit &U, const CXXMethodDecl *Method, SourceLocation At,
                                    bool Deletes) {
  Switch &S = VirtualCalls[U.linkName(Method) + (Deletes ? " deleting" : "")];
  if (!S.F) {
    ir::Function *F = U.declareFunction(Method);
    F->Name =
        Deletes ? joinWords(tagName(Method->getParent()), "delete") : joinWords(F->Name, "virtual");
    F->Notes = {};
    S.Class = U.linkName(Method->getParent());
    S.Method = methodKey(Method);
    S.Deletes = Deletes;
    ir::Variable *Self = *llvm::find_if(F->Parameters, [](ir::Variable *P) { return P->IsSelf; });
    Self->IsReference = false;
    start(S, F, vtableOf(U, U.M.deref(U.M.ref(Self)), Method->getParent()));
  }
  Whole.noteUse(S.F, U.location(At));
  return S.F;
}

void Dispatch::addOverriders(Switch &S, Unit &U, const CXXRecordDecl *Class) {
  ir::Module &M = U.M;
  llvm::SaveAndRestore Caller(Whole.Current, S.F);
  forEachDynamicSubobject(Class, [&](const SubobjectPath &Path) {
    if (U.linkName(Path.back().Class) != S.Class)
      return;
    auto Declared = llvm::find_if(Path.back().Class->methods(),
                                  [&](const CXXMethodDecl *D) { return methodKey(D) == S.Method; });
    for (const Subobject &Step : Path) {
      const CXXMethodDecl *Overrider = Declared->getCorrespondingMethodDeclaredInClass(Step.Class);
      if (!Overrider)
        continue;
      if (Overrider->isPureVirtual() || !Overrider->hasAttr<CUDADeviceAttr>())
        return;
      SmallVector<ir::Expr *> Arguments = references(M, S.F->Parameters);
      ir::Expr *&Self = *llvm::find_if(Arguments, [](ir::Expr *A) { return A->Var->IsSelf; });
      Self = downcast(U, Self, Step.Class, Path.back().Offset - Step.Offset);
      ir::Expr *Free = nullptr;
      if (S.Deletes)
        Free =
            release(U, ir::copy(M, Self), cast<CXXDestructorDecl>(Overrider)->getOperatorDelete(),
                    U.Context.getCanonicalTagType(Class));
      ir::Expr *Call = M.call(U.function(Overrider, Overrider->getLocation()), Arguments);
      if (!ir::sameType(Call->Ty, S.F->Result))
        Call = upcast(U, Call, Overrider->getReturnType()->getPointeeCXXRecordDecl(),
                      Declared->getReturnType()->getPointeeCXXRecordDecl());
      return addCase(S, vtable(U, Class, Path.back().Offset), Call, Free);
    }
  });
}

bool Dispatch::extend() {
  ir::Module &M = Whole.M;
  bool Extended = false;
  for (auto &[Signature, Functions] : Foreign)
    if (auto Call = PointerCalls.find(Signature); Call != PointerCalls.end())
      for (auto [U, D] : std::exchange(Functions, {})) {
        llvm::SaveAndRestore Caller(Whole.Current, Call->second.F);
        functionNumber(*U, D, D->getLocation());
      }
  for (auto &[Signature, S] : PointerCalls)
    for (std::vector<Candidate> &Peers = Candidates[Signature]; S.Done < Peers.size();
         Extended = true) {
      Candidate Next = Peers[S.Done++];
      addCase(S, M.ref(Next.Number),
              M.call(Next.F, references(M, ArrayRef(S.F->Parameters).drop_front())));
    }
  for (auto &[Symbol, S] : VirtualCalls)
    for (; S.Done < Classes.size(); Extended = true) {
      auto [U, Class] = Classes[S.Done++];
      addOverriders(S, *U, Class);
    }
  return Extended;
}

} // namespace cu2cl::frontend
