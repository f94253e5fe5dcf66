// Numbers the pointers inside a type. Each such slot gets its own address spaces.
//
// A pointer has one slot, followed by those of what it points to. An array has its element's, and a
// record those of its fields. Records that reach each other share one list.

#ifndef CU2CL_LIB_TRANSFORMS_SPACES_SLOTS_H
#define CU2CL_LIB_TRANSFORMS_SPACES_SLOTS_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/Sequence.h"

namespace cu2cl::ir {

/// Address spaces, and this bit if the memory is also accessed as another type.
using SlotValue = uint8_t;
constexpr SlotValue Aliased = 16;

struct Slot {
  /// Copied with the value, so a copy may be wider than the original. Others must be equal.
  bool Direct;
  /// Reachable as another type, so it must look like every other such pointer.
  bool Punned;
};

class SlotLayout {
public:
  explicit SlotLayout(Module &M) : M(M) {}

  const std::vector<Slot> &of(const Type *Ty);
  /// Which of the record's slots are those of a field.
  const std::vector<unsigned> &ofField(Record *Rec, unsigned Field) {
    return record(Rec).Fields[Field];
  }
  /// The type with address spaces. Records are cloned, once for each set of values.
  const Type *specialize(const Type *Ty, llvm::ArrayRef<SlotValue> Values);

private:
  struct RecordSlots {
    std::vector<Slot> Slots;
    std::vector<std::vector<unsigned>> Fields;
  };

  const RecordSlots &record(Record *Rec);
  void layOutGroup(llvm::ArrayRef<Record *> Group, bool Recursive);
  Record *specialize(Record *Rec, llvm::ArrayRef<SlotValue> Values);

  Module &M;
  std::map<const Type *, std::vector<Slot>> Types;
  std::map<const Record *, RecordSlots> Records;
  std::map<std::pair<const Record *, std::vector<SlotValue>>, Record *> Clones;
};

/// A word for the spaces of each value, in order.
std::string spaceSuffix(llvm::ArrayRef<SlotValue> Values);

} // namespace cu2cl::ir

#endif
