// cu2cl/device_launches.h has the queue. Each kernel that is launched gets a function that fills in
// its arguments.
//
//     fill<<<g, b>>>(row, n)   ->   launch_fill(fill_id, g, b, 0, 0, row, n)

#include "Launches.h"
#include "Calls.h"
#include "Decls/Construction.h"
#include "Decls/Names.h"
#include "Expressions.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The grid, the block, the shared bytes and the stream.
constexpr size_t ConfigurationSize = 4;

ir::Function *makeLauncher(Unit &U, const CUDAKernelCallExpr *E, const FunctionProtoType *Type) {
  ir::Module &M = U.M;
  SourceLocation At = E->getBeginLoc();
  const FunctionDecl *Kernel = E->getDirectCallee();
  ir::Function *F = M.helperFunction("launch", M.voidType(), {});
  ir::Record *Arguments = M.create<ir::Record>();
  if (Kernel)
    nameFunction(U, Kernel, *F);
  U.place(At, *F);
  F->Notes = {};
  F->Template = nullptr;
  static_cast<ir::Entity &>(*Arguments) = *F;
  Arguments->Name = joinWords(F->Name, "arguments");
  F->Name = joinWords("launch", Kernel ? F->Name : "kernel");

  ir::Function *Enqueue = U.support("cu2cl_queue_launch", At);
  SmallVector<ir::Expr *> Operands;
  for (const ir::Variable *Parameter : llvm::drop_end(Enqueue->Parameters))
    Operands.push_back(
        M.ref(F->Parameters.emplace_back(M.variable(Parameter->Name, Parameter->Ty))));
  SmallVector<ir::Expr *> Values;
  for (auto [Index, T] : llvm::enumerate(Type->getParamTypes())) {
    std::string Name = Kernel ? Kernel->getParamDecl(Index)->getName().str() : "";
    if (Name.empty())
      Name = "argument" + std::to_string(Index + 1);
    const ir::Type *Ty = M.valueType(U.type(T, At));
    Arguments->append(Name, Ty);
    ir::Expr *Value = M.ref(
        F->Parameters.emplace_back(M.variable(Name, isPassedByAddress(T) ? M.pointerTo(Ty) : Ty)));
    Values.push_back(isPassedByAddress(T) ? M.deref(Value) : Value);
  }
  Operands.push_back(Values.empty() ? M.integer(0) : M.sizeOf(M.recordType(Arguments)));
  ir::Expr *Room = M.call(Enqueue, Operands);
  if (Values.empty()) {
    F->Body.push_back(M.evaluate(Room));
    return F;
  }
  ir::Expr *Place =
      M.temporary("arguments", M.cast(Room, M.pointerTo(M.recordType(Arguments))), F->Body);
  ir::Block Stores;
  for (auto [Index, Value] : llvm::enumerate(Values))
    Stores.push_back(M.store(M.member(M.deref(ir::copy(M, Place)), Index), Value));
  F->Body.push_back(M.ifThen(Place, std::move(Stores)));
  return F;
}

/// Whether it is the address of a variable that ends with the thread or its block, or that has
/// another address in another kernel.
bool isOutOfReach(const ir::Expr *Pointer) {
  while (Pointer->is(ir::Op::Cast) || Pointer->is(ir::Op::Add) || Pointer->is(ir::Op::Sub))
    Pointer = Pointer->operand();
  if (!Pointer->is(ir::Op::AddressOf) && !Pointer->is(ir::Op::Decay))
    return false;
  const ir::Variable *Object = ir::rootVariable(Pointer->operand());
  return Object ? Object->space() != ir::GlobalSpace : Pointer->operand()->is(ir::Op::String);
}

} // namespace

ir::Expr *deviceLaunch(Body &B, const CUDAKernelCallExpr *E) {
  Unit &U = B.U;
  const auto *Type = E->getCallee()->getType()->getPointeeType()->getAs<FunctionProtoType>();
  if (!Type || !E->getConfig())
    return B.unsupported(E);
  const FunctionDecl *Kernel = E->getDirectCallee();
  std::string Key = "launch " + (Kernel ? U.linkName(Kernel)
                                        : QualType(Type, 0).getCanonicalType().getAsString());
  ir::Function *Launcher = U.Whole.LinkedFunctions.lookup(Key);
  if (!Launcher)
    Launcher = U.Whole.LinkedFunctions[Key] = makeLauncher(U, E, Type);

  // Clang may put two more arguments in front of the configuration.
  auto Arguments = llvm::to_vector(argumentsOf(E->getConfig()).take_back(ConfigurationSize));
  llvm::append_range(Arguments, argumentsOf(E));
  ir::Expr *Call = invoke(B, Launcher, value(B, E->getCallee()), Arguments);
  for (auto [Written, Passed] :
       llvm::zip(llvm::reverse(argumentsOf(E)), llvm::reverse(Call->Operands)))
    if (Written->getType()->isPointerType() && isOutOfReach(Passed))
      U.refuse(diag::DynamicParallelism, Written->getExprLoc(),
               "a kernel that is launched from another can be given only global memory");
  return Call;
}

} // namespace cu2cl::frontend
