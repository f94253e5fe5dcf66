#include "Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cu2cl::emit {

Layout::Layout(const ir::Record &Rec) : Overlapping(Rec.hasOverlappingFields()) {
  Filled = Overlapping || Rec.OneWord || Rec.CopiedAsWords;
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
