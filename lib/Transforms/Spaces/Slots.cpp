#include "Slots.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ir {
namespace {

/// The record under all pointers and arrays, if any.
Record *innermostRecord(const Type *Ty) {
  return Ty->Element ? innermostRecord(Ty->Element) : Ty->Rec;
}

llvm::SetVector<Record *> reachedFrom(const Record *Start) {
  llvm::SetVector<Record *> Reached;
  auto AddFields = [&](const Record *Rec) {
    for (const Field &F : Rec->Fields)
      if (Record *Next = innermostRecord(F.Ty))
        Reached.insert(Next);
  };
  AddFields(Start);
  for (size_t I = 0; I < Reached.size(); ++I)
    AddFields(Reached[I]);
  return Reached;
}

} // namespace

const std::vector<Slot> &SlotLayout::of(const Type *Ty) {
  if (Ty->isRecord())
    return record(Ty->Rec).Slots;
  if (Ty->isArray())
    return of(Ty->Element);
  auto [Entry, IsNew] = Types.try_emplace(Ty);
  if (IsNew && Ty->isPointer()) {
    Entry->second = {{true, false}};
    for (Slot Behind : of(Ty->Element))
      Entry->second.push_back({false, Behind.Punned});
  }
  return Entry->second;
}

const SlotLayout::RecordSlots &SlotLayout::record(Record *Rec) {
  if (!Records.count(Rec)) {
    llvm::SetVector<Record *> Group = reachedFrom(Rec);
    bool Recursive = Group.contains(Rec);
    if (Recursive)
      Group.remove_if([&](Record *Other) { return !reachedFrom(Other).contains(Rec); });
    layOutGroup(Recursive ? Group.getArrayRef() : llvm::ArrayRef(Rec), Recursive);
  }
  return Records[Rec];
}

void SlotLayout::layOutGroup(llvm::ArrayRef<Record *> Group, bool Recursive) {
  std::vector<Slot> Slots;
  std::vector<RecordSlots> Members(Group.size());
  for (auto [Rec, Member] : llvm::zip(Group, Members))
    for (const Field &F : Rec->Fields) {
      std::vector<Slot> Own;
      if (!llvm::is_contained(Group, innermostRecord(F.Ty)))
        Own = of(F.Ty);
      else
        for (const Type *Ty = F.Ty; Ty->Element; Ty = Ty->Element)
          Own.resize(Own.size() + Ty->isPointer());
      Member.Fields.emplace_back();
      bool Punned = Rec->IsUnion || Rec->Reinterpreted;
      for (Slot S : Own) {
        Member.Fields.back().push_back(Slots.size());
        Slots.push_back({S.Direct && !Recursive && !Punned, S.Punned || Punned});
      }
    }
  for (auto [Rec, Member] : llvm::zip(Group, Members)) {
    for (auto [F, Indices] : llvm::zip(Rec->Fields, Member.Fields))
      if (llvm::is_contained(Group, innermostRecord(F.Ty)))
        llvm::append_range(Indices, llvm::seq<unsigned>(Slots.size()));
    Member.Slots = Slots;
    Records[Rec] = std::move(Member);
  }
}

const Type *SlotLayout::specialize(const Type *Ty, llvm::ArrayRef<SlotValue> Values) {
  if (Values.empty())
    return Ty;
  Type Result = *Ty;
  if (Ty->isRecord()) {
    Result.Rec = specialize(Ty->Rec, Values);
  } else if (Ty->isArray()) {
    Result.Element = specialize(Ty->Element, Values);
  } else {
    Result.Spaces = Values[0] & AnySpace;
    Result.Element = specialize(Ty->Element, Values.drop_front());
    if (Values[0] & Aliased)
      Result.Element = M.mayAlias(Result.Element);
  }
  return M.type(Result);
}

Record *SlotLayout::specialize(Record *Rec, llvm::ArrayRef<SlotValue> Values) {
  Record *&Clone = Clones[{Rec, Values.vec()}];
  if (Clone)
    return Clone;
  Clone = M.create(*Rec);
  Clone->SpaceSuffix = spaceSuffix(Values);
  for (auto [Index, F] : llvm::enumerate(Clone->Fields))
    F.Ty = specialize(
        F.Ty, llvm::map_to_vector(ofField(Rec, Index), [&](unsigned I) { return Values[I]; }));
  return Clone;
}

std::string spaceSuffix(llvm::ArrayRef<SlotValue> Values) {
  auto Word = [](SlotValue V) { return llvm::StringRef(spaceName(V & AnySpace)); };
  return llvm::join(llvm::map_range(Values, Word), "_");
}

} // namespace cu2cl::ir
