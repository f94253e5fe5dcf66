#include "Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cu2cl::emit {

namespace {

bool hasHoles(const ir::Type *Ty) {
  const ir::Record *Rec = Ty->leaf()->Rec;
  if (!Rec || Rec->IsUnion || Rec->hasOverlappingFields())
    return Ty->leaf()->isBool();
  uint64_t Used = 0;
  for (const ir::Field &F : Rec->Fields)
    Used += hasHoles(F.Ty) ? 0 : F.Ty->size();
  return Used < Rec->Size;
}

} // namespace

Layout::Layout(const ir::Record &Rec) : Overlapping(Rec.hasOverlappingFields()) {
  Filled =
      Overlapping || Rec.OneWord ||
      (Rec.IsUnion && Rec.Fields.size() > 1 && llvm::any_of(Rec.Fields, [](const ir::Field &F) {
         return F.Ty->leaf()->isRecord() && hasHoles(F.Ty);
       }));
  uint64_t Natural = 1;
  for (const ir::Field &F : Rec.Fields) {
    Natural = std::max(Natural, F.Ty->alignment());
    Packed |= F.Offset % F.Ty->alignment() != 0;
  }
  Packed |= Natural > Rec.Alignment;
  Aligned = Rec.Alignment > (Packed || Overlapping ? 1 : Natural);

  uint64_t End = 0;
  for (const ir::Field &F : Rec.Fields) {
    uint64_t Start = Overlapping || Rec.IsUnion ? 0 : End;
    bool FallsInPlace =
        !Packed && !Overlapping && llvm::alignTo(Start, F.Ty->alignment()) == F.Offset;
    Padding.push_back(FallsInPlace ? 0 : F.Offset - Start);
    End = std::max(End, F.Offset + F.Ty->size());
  }
  if (!Filled && llvm::alignTo(End, Rec.Alignment) < Rec.Size)
    TailPadding = Rec.IsUnion ? Rec.Size : Rec.Size - End;
}

} // namespace cu2cl::emit
