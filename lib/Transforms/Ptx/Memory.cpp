// Loads, stores and copies. An address in shared memory has 32 bits: the low ones of the pointer.

#include "Decoded.h"

namespace cu2cl::ptx {

using namespace ir;
using llvm::StringRef;

MemoryAccess::MemoryAccess(Decoded &I) : I(I) {
  bool Both = I.has("acq_rel");
  Acquires = I.has("acquire") || Both;
  Releases = I.has("release") || Both;
  Volatile = I.hasAny({"volatile", "relaxed", "cg", "cv", "wt"}) || Acquires || Releases;
  if (I.has("global"))
    Space = GlobalSpace;
  if (I.hasAny({"shared", "shared::cta"}))
    Space = LocalSpace;
  // Scopes and the other hints to caches change no result.
  I.hasAny({"weak", "cta", "gpu", "sys", "nc", "ca", "cs", "lu", "wb"});
  if (I.has("L2::cache_hint") && !I.Operands.empty())
    I.Operands = I.Operands.drop_back();
  llvm::erase_if(I.Words,
                 [](StringRef W) { return W.starts_with("L1::") || W.starts_with("L2::"); });
}

Expr *MemoryAccess::pointerAt(const Operand &Address, const Type *Element) const {
  Module &M = I.M;
  Expr *Base = Address.Kind == Operand::Address ? I.Regs.valueOf(Address.Parts[0]) : nullptr;
  if (!Base || (!Space && !Base->Ty->isPointer()) || Base->Ty->isFloat()) {
    I.Regs.Failed = true;
    return M.zero(M.pointerTo(Element, GlobalSpace));
  }
  SpaceSet Spaces = Space ? Space : Base->Ty->Spaces;
  if (Space == LocalSpace && !(Base->Ty->Spaces & LocalSpace))
    Base = I.pure("cu2cl_local_at($scratch, $0)", M.pointerTo(M.charType(), LocalSpace),
                  I.Regs.reinterpret(
                      I.Regs.reinterpret(Base, Base->Ty->isPointer() ? M.ulongType() : Base->Ty),
                      M.uintType()));
  bool SameType = Base->Ty->isPointer() && sameType(Base->Ty->Element, Element);
  if (Address.Parts.size() == 2)
    Base = M.binary(Op::Add, M.cast(Base, M.pointerTo(M.charType(), Spaces)),
                    I.Regs.read(Address.Parts[1], M.intType()));
  if (!SameType && !Element->isVoid())
    Element = M.mayAlias(Element);
  return M.cast(Base, M.pointerTo(M.withQualifiers(Element, false, Volatile), Spaces));
}

void MemoryAccess::release() const {
  if (Releases)
    I.call(BuiltinKind::DeviceFence, "cu2cl_threadfence()", {});
}

void MemoryAccess::acquire() const {
  if (Acquires)
    I.call(BuiltinKind::DeviceFence, "cu2cl_threadfence()", {});
}

bool lowerLoadOrStore(Decoded &I) {
  Module &M = I.M;
  bool Stores = I.Words[0] == "st";
  MemoryAccess Access(I);
  size_t Count = I.has("v2") ? 2 : I.has("v4") ? 4 : I.has("v8") ? 8 : 1;
  if (I.Words.size() != 1 || I.Operands.size() != 2 || I.Types.size() != 1)
    return false;
  llvm::ArrayRef<Operand> Parts = I.Operands[Stores].elements();
  if (Parts.size() != Count)
    return false;
  Expr *Pointer = Access.pointerAt(I.Operands[!Stores], I.Ty);
  if (Count > 1)
    Pointer = M.temporary("address", Pointer, I.Out);
  Access.release();
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    Expr *Place = Count > 1 ? M.subscript(copy(M, Pointer), M.integer(Index)) : M.deref(Pointer);
    if (Stores)
      I.Out.push_back(M.store(Place, I.Regs.read(Part, I.Ty)));
    else
      I.Regs.write(Part, Place, I.Out);
  }
  Access.acquire();
  return true;
}

/// A copy may happen at any time before its wait, so it happens at once.
bool lowerAsyncCopy(Decoded &I) {
  Module &M = I.M;
  if (!I.has("async"))
    return false;
  if (I.hasAny({"commit_group", "wait_group", "wait_all"}))
    return true;
  MemoryAccess Access(I);
  Access.Volatile = false;
  if (I.has("mbarrier") && I.has("arrive") && I.Operands.size() == 1) {
    if (I.has("noinc"))
      I.call(BuiltinKind::Atomic, "cu2cl_barrier_arrive_$s0($0, 1, false)",
             Access.pointerAt(I.Operands[0], M.uintType()));
    return I.Words.size() == 1;
  }
  if (I.Words.size() != 1 || Access.Space != LocalSpace || I.Operands.size() < 3 ||
      I.Operands.size() > 4)
    return false;
  Expr *To = Access.pointerAt(I.Operands[0], M.voidType());
  Access.Space = GlobalSpace;
  Expr *From = Access.pointerAt(I.Operands[1], M.voidType());
  Expr *Bytes = I.Regs.read(I.Operands[2], M.uintType());
  // The last operand is the number of bytes to read, or a predicate that says to read none.
  const Operand &Last = I.Operands.back();
  Expr *Taken =
      Last.Kind == Operand::Named && I.Regs.valueOf(Last)->Ty->isBool()
          ? M.conditional(I.Regs.read(Last, M.boolType()), M.zero(M.uintType()), copy(M, Bytes))
          : I.Regs.read(Last, M.uintType());
  I.call(BuiltinKind::Effect, "cu2cl_copy_to_local($0, $1, $2, $3)", {To, From, Bytes, Taken});
  return true;
}

/// `cvta.to.shared`. A pointer that went through an integer has been tagged.
bool lowerSharedAddress(Decoded &I) {
  Module &M = I.M;
  if (I.Operands.size() != 2 || I.Ty->Bits != 64)
    return false;
  Expr *Generic = I.Regs.valueOf(I.Operands[1]);
  I.Regs.write(I.Operands[0],
               Generic->Ty->isPointer() ? I.pure("(ulong)$0", M.ulongType(), Generic)
                                        : I.pure("cu2cl_untag($0)", M.ulongType(),
                                                 I.Regs.reinterpret(Generic, M.ulongType())),
               I.Out);
  return true;
}

} // namespace cu2cl::ptx
