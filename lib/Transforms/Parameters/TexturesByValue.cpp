// A texture object is the address of a descriptor, which every fetch reads. A GPU reads a kernel's
// parameters far faster than memory, so a kernel also gets a copy of the descriptor behind each
// handle among them. A function that only samples a handle takes the descriptor's address instead.
//
//     kernel void k(ulong image) {   ->   kernel void k(ulong image, texture image_texture) {
//       tex2D(image, x, y);                 tex2D(&image_texture, x, y);

#include "Passes.h"

namespace cu2cl::ir {
namespace {

/// The least that OpenCL promises for all of a kernel's parameters.
constexpr uint64_t MostParameterBytes = 1024;
/// The most that a parameter can take beyond its size: padding, or the runtime's offset.
constexpr uint64_t ParameterOverhead = 16;

/// The variable whose value `E` turns into the address of a descriptor, or null.
const Variable *handleIn(const Expr *E) {
  if (!E->is(Op::Cast) || !E->Ty->isPointer() || !E->Ty->Element->isRecord() ||
      !E->Ty->Element->Rec->DescribesTexture)
    return nullptr;
  const Variable *Var = E->operand()->Var;
  return Var && !Var->Ty->isPointer() && Var->Ty->size() == E->Ty->size() ? Var : nullptr;
}

struct Uses {
  /// The descriptor's address, if some use turns the variable into that.
  const Type *Address = nullptr;
  unsigned All = 0, AsHandle = 0;
  bool MayChange = false;
};

llvm::DenseMap<const Variable *, Uses> usesIn(Statements Body) {
  llvm::DenseMap<const Variable *, Uses> Found;
  forEachExpr(Body, [&](Expr *&E) {
    if (const Variable *Handle = handleIn(E)) {
      Found[Handle].Address = E->Ty;
      ++Found[Handle].AsHandle;
    } else if (E->takesPlace()) {
      Found[rootVariable(E->operand())].MayChange = true;
    } else if (E->Var) {
      ++Found[E->Var].All;
    }
  });
  forEachStmt(Body, [&](Stmt *S) {
    for (const Expr *Operand : S->Operands)
      Found[Operand->Var].MayChange = true;
  });
  return Found;
}

class Rewriter {
public:
  explicit Rewriter(Module &M) : M(M) {}

  void run(Function *F) {
    convertArguments(F);
    llvm::DenseMap<const Variable *, Uses> Used = usesIn(F->Body);
    for (unsigned I = 0, Count = F->Parameters.size(); I < Count; ++I) {
      Uses Own = Used.lookup(F->Parameters[I]);
      if (!Own.Address || Own.MayChange)
        continue;
      if (F->IsKernel)
        addCopy(F, I, M.valueType(Own.Address->Element));
      else if (Own.All == Own.AsHandle)
        takeAddress(F, F->Parameters[I], Own.Address);
    }
  }

private:
  void convertArguments(Function *F) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Callee)
        for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
          if (Addresses.contains(Parameter))
            Argument = M.cast(Argument, Parameter->Ty);
    });
  }

  void takeAddress(Function *F, Variable *Handle, const Type *Address) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (handleIn(E) != Handle)
        return;
      E = E->operand();
      E->Ty = Address;
    });
    Handle->Ty = Address;
    Addresses.insert(Handle);
  }

  void addCopy(Function *Kernel, unsigned Index, const Type *Descriptor) {
    uint64_t Bytes = Descriptor->size() + ParameterOverhead;
    for (const Variable *Parameter : Kernel->Parameters)
      Bytes += Parameter->Ty->size() + ParameterOverhead;
    if (Bytes > MostParameterBytes)
      return;
    const Variable *Handle = Kernel->Parameters[Index];
    Variable *Copy = M.variable(Handle->Name + "_texture", Descriptor);
    Copy->Delivers = M.create(*Copy);
    Copy->Delivers->Kind = Storage::Texture;
    Copy->Delivers->Handle = Index;
    Kernel->Parameters.push_back(Copy);
    forEachExpr(Kernel->Body, [&](Expr *&E) {
      if (handleIn(E) == Handle)
        E = M.addressOf(M.ref(Copy));
    });
  }

  Module &M;
  llvm::DenseSet<const Variable *> Addresses;
};

} // namespace

void passTexturesByValue(Module &M, Reporter &) {
  Rewriter Textures(M);
  for (Function *F : functionsOf(M))
    Textures.run(F);
}

} // namespace cu2cl::ir
