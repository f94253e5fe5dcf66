#include "TypedMemory.h"

#include <algorithm>
#include <deque>
#include <set>

namespace cu2cl::replay {
namespace {

uint64_t combine(uint64_t Field, uint64_t Part) { return (Field + Part + 1) * 0x9E3779B97F4A7C15; }

Leaf paddingAt(uint64_t Offset) { return {Offset, 1, TypeClass::Void, /*IsPadding=*/true}; }

/// The largest aligned word around `Offset` that lies between `First` and `End`.
Leaf wordAt(uint64_t Offset, uint64_t First, uint64_t End, uint64_t Field) {
  Leaf Word{Offset};
  Word.Field = Field;
  for (uint64_t Size : {2, 4, 8})
    if (uint64_t Start = Offset / Size * Size; Start >= First && Start + Size <= End)
      Word.Start = Start, Word.Size = Size;
  return Word;
}

void extend(Names *Called, const std::string &Field, const std::string &Element) {
  Called->Field += Field;
  Called->Element += Element;
}

void extend(Names *Called, const abi::FieldInfo &Member) {
  if (!Member.Anonymous)
    extend(Called, "." + Member.Name, "." + Member.Name);
}

std::string subscript(int64_t Index) { return "[" + std::to_string(Index) + "]"; }

/// The path through a long list would grow without end.
std::string shortened(const std::string &Name) {
  constexpr size_t MaxLength = 100;
  return Name.size() <= MaxLength ? Name : "..." + Name.substr(Name.size() - MaxLength / 2);
}

} // namespace

TypedMemory::TypedMemory(const abi::Manifest &Contents, const abi::KernelInfo &Kernel,
                         const Launch &Recorded, const Pack &File)
    : Contents(Contents), Kernel(Kernel), Recorded(Recorded), File(File), Types(Contents.Types),
      ViewsOf(Recorded.Regions.size()), Variables(Recorded.Regions.size()) {
  for (size_t I = 0; I < Recorded.Regions.size(); ++I)
    if (!Recorded.Regions[I].isArray())
      ByAddress[Recorded.Regions[I].Address] = I;
  viewArrays();
  for (const abi::TypeInfo &Type : Types) {
    bool Holds =
        Type.Kind == TypeClass::Pointer || (Type.isSequence() && HoldsPointer[Type.Element]);
    for (const abi::FieldInfo &Field : Type.Fields)
      Holds = Holds || HoldsPointer[Field.Type];
    HoldsPointer.push_back(Holds);
  }
  viewVariables();
  viewArguments();

  // A region is read again when it gains a view, but an arena must not be read for each one.
  constexpr int MaxReadings = 4;
  std::vector<int> Readings(ViewsOf.size());
  std::deque<size_t> Waiting;
  for (size_t I = 0; I < ViewsOf.size(); ++I)
    if (!ViewsOf[I].empty())
      Waiting.push_back(I);
  for (; !Waiting.empty(); Waiting.pop_front())
    if (++Readings[Waiting.front()] <= MaxReadings)
      for (size_t Reached : followPointers(Waiting.front()))
        Waiting.push_back(Reached);

  for (size_t I = 0; I < ViewsOf.size(); ++I) {
    char Name[32];
    std::snprintf(Name, sizeof Name, "%#llx",
                  static_cast<unsigned long long>(Recorded.Regions[I].Address));
    if (ViewsOf[I].empty())
      ViewsOf[I][0] = {std::nullopt, Name, Name};
  }
}

std::optional<size_t> TypedMemory::regionAt(uint64_t Address, uint64_t Slack) const {
  auto Next = ByAddress.upper_bound(Address);
  if (Next != ByAddress.begin())
    if (auto [Start, Index] = *std::prev(Next); Address - Start <= Recorded.Regions[Index].size())
      return Index;
  if (Next != ByAddress.end() && Next->first - Address <= Slack)
    return Next->second;
  return std::nullopt;
}

bool TypedMemory::read(uint64_t Address, void *To, size_t Size) const {
  std::optional<size_t> Index = regionAt(Address);
  if (!Index)
    return false;
  const Region &Memory = Recorded.Regions[*Index];
  return File.read(Memory.Before).copy(static_cast<char *>(To), Size, Address - Memory.Address) ==
         Size;
}

bool TypedMemory::isUnusedVariable(size_t Region) const {
  return !Recorded.Regions[Region].Variable.empty() &&
         std::none_of(Kernel.Parameters.begin(), Kernel.Parameters.end(), [&](const auto &Each) {
           return Each.takesVariable() && Each.Variable == Variables[Region];
         });
}

Leaf TypedMemory::descend(size_t Index, uint64_t Base, uint64_t Offset, uint64_t Field,
                          Names *Called) const {
  const abi::TypeInfo &Type = Types[Index];
  if (Offset - Base >= Type.Size)
    return paddingAt(Offset);
  if (Type.Kind == TypeClass::Union)
    return descendUnion(Type, Base, Offset, Field, Called);
  if (Type.isSequence()) {
    uint64_t Stride = std::max<uint64_t>(Types[Type.Element].Size, 1);
    uint64_t Number = (Offset - Base) / Stride;
    bool IsComponent = Type.Kind == TypeClass::Vector && Number < 4;
    if (Called && IsComponent)
      extend(Called, {'.', "xyzw"[Number]}, {'.', "xyzw"[Number]});
    else if (Called)
      extend(Called, "[]", subscript(Number));
    return descend(Type.Element, Base + Number * Stride, Offset,
                   IsComponent ? combine(Field, Number) : Field, Called);
  }
  if (Type.Kind != TypeClass::Struct)
    return Type.Size <= WordBytes ? Leaf{Base, Type.Size, Type.Kind, false, false, Index, Field}
                                  : wordAt(Offset, Base, Base + Type.Size, Field);
  // A member can lie in the padding of a base.
  for (const abi::FieldInfo &Member : Type.Fields) {
    uint64_t Start = Base + Member.Offset, Inner = combine(Field, Member.Offset);
    Leaf Found = descend(Member.Type, Start, Offset, Inner, nullptr);
    if (Found.IsPadding)
      continue;
    if (Called) {
      extend(Called, Member);
      descend(Member.Type, Start, Offset, Inner, Called);
    }
    Found.IsVtable |= Found.Size == WordBytes && Member.Name == "vtable";
    return Found;
  }
  return paddingAt(Offset);
}

/// Bytes have a type only where all members agree on it.
Leaf TypedMemory::descendUnion(const abi::TypeInfo &Union, uint64_t Base, uint64_t Offset,
                               uint64_t Field, Names *Called) const {
  const abi::FieldInfo *First = nullptr;
  Leaf Agreed = paddingAt(Offset);
  for (const abi::FieldInfo &Member : Union.Fields) {
    Leaf Found = descend(Member.Type, Base + Member.Offset, Offset, Field, nullptr);
    if (Found.IsPadding)
      continue;
    if (!First)
      First = &Member, Agreed = Found;
    else if (Found.Kind != Agreed.Kind || Found.Size != Agreed.Size)
      return wordAt(Offset, Base, Base + Union.Size, Field);
  }
  if (First && Called) {
    extend(Called, *First);
    descend(First->Type, Base + First->Offset, Offset, Field, Called);
  }
  return Agreed;
}

TypedMemory::Views::const_iterator TypedMemory::viewAt(size_t Region, int64_t Offset) const {
  auto Next = ViewsOf[Region].upper_bound(Offset);
  return Next == ViewsOf[Region].begin() ? Next : std::prev(Next);
}

Leaf TypedMemory::leafAt(size_t Region, uint64_t Offset, Names *Called) const {
  const auto &[Origin, Seen] = *viewAt(Region, static_cast<int64_t>(Offset));
  uint64_t Field = combine(Region, Origin), First = Offset / BlockBytes * BlockBytes;
  uint64_t End = std::min(First + BlockBytes, Recorded.Regions[Region].size());
  auto Stride = static_cast<int64_t>(Seen.Type ? Types[*Seen.Type].Size : 0);
  if (Called)
    *Called = {Seen.Parameter, Seen.Name, Seen.Name};
  if (!Stride) {
    Leaf Word = wordAt(Offset, First, End, Field);
    if (Called)
      Called->Element +=
          " + " + std::to_string(static_cast<int64_t>(Word.Start) - Origin) + " bytes";
    return Word;
  }
  int64_t Distance = static_cast<int64_t>(Offset) - Origin;
  int64_t Number = Distance / Stride - (Distance % Stride < 0);
  if (Called && Seen.IsIndexed)
    extend(Called, "[]", subscript(Number));
  Leaf Found = descend(*Seen.Type, Origin + Number * Stride, Offset, Field, Called);
  bool Fits = Found.Start >= First && Found.Start <= Offset && Found.Start + Found.Size <= End;
  return Fits ? Found : wordAt(Offset, First, End, Found.Field);
}

Leaf TypedMemory::leafInArgument(size_t Index, uint64_t Offset, Names *Called) const {
  const abi::ParameterInfo &Parameter = Kernel.Parameters[Index];
  const std::string &Name = Parameter.CudaName.empty() ? Parameter.Name : Parameter.CudaName;
  uint64_t Size = Recorded.Arguments[Index].size();
  if (Called)
    *Called = {Name, Name, Name};
  if (Parameter.CudaType && Types[*Parameter.CudaType].Size == Size)
    return descend(*Parameter.CudaType, 0, Offset, 0, Called);
  return wordAt(Offset, 0, Size, 0);
}

bool TypedMemory::addView(size_t Region, uint64_t Address, const Leaf &Pointer, const Names &Called,
                          bool IsArgument) {
  View New{std::nullopt, Called.Parameter, shortened(Called.Element)};
  if (Pointer.Kind == TypeClass::Pointer && Types[Types[Pointer.Type].Element].Size) {
    New.Type = Types[Pointer.Type].Element;
    New.IsConst = Types[Pointer.Type].Const;
  }
  auto Origin = static_cast<int64_t>(Address - Recorded.Regions[Region].Address);
  if (!ViewsOf[Region].empty()) {
    const auto &[OldOrigin, Old] = *viewAt(Region, Origin);
    if (!New.Type || !Old.IsIndexed)
      return false;
    if (Old.Type) {
      auto Stride = static_cast<int64_t>(Types[*Old.Type].Size);
      bool IsAtElement = (Origin - OldOrigin) % Stride == 0;
      // A pointer to a field says less than one to the whole struct.
      if (!IsAtElement && Origin > OldOrigin && Types[*New.Type].Size < Types[*Old.Type].Size &&
          descend(*Old.Type, 0, (Origin - OldOrigin) % Stride, 0, nullptr).Kind ==
              descend(*New.Type, 0, 0, 0, nullptr).Kind)
        return false;
      if (IsAtElement && Old.Type == New.Type && !IsArgument)
        return false;
      // Differences are in what the kernel writes.
      if (Origin == OldOrigin && (New.IsConst || !Old.IsConst))
        return false;
    }
  }
  ViewsOf[Region][Origin] = std::move(New);
  return true;
}

void TypedMemory::viewVariables() {
  std::map<std::string, size_t> ByName;
  for (size_t I = 0; I < Contents.Variables.size(); ++I)
    ByName.emplace(sourceName(Contents.Variables[I].Symbol), I);
  for (size_t I = 0; I < ViewsOf.size(); ++I) {
    const std::string &Symbol = Recorded.Regions[I].Variable;
    if (Symbol.empty())
      continue;
    std::string Name = sourceName(Symbol);
    auto Found = ByName.find(Name);
    ViewsOf[I][0] = {std::nullopt, Name, Name, /*IsIndexed=*/false};
    if (Found == ByName.end())
      continue;
    // Files that were linked together can each have a variable of one name.
    const abi::VariableInfo &Info = Contents.Variables[Found->second];
    if (Info.Size == Recorded.Regions[I].size())
      ViewsOf[I][0].Type = Info.CudaType;
    if (!Info.Baked)
      Variables[I] = Found->second;
  }
}

void TypedMemory::viewArguments() {
  std::multimap<uint64_t, std::pair<Leaf, Names>> Pointers;
  for (size_t I = 0; I < Recorded.Arguments.size(); ++I) {
    const std::vector<uint8_t> &Bytes = Recorded.Arguments[I];
    for (uint64_t Offset = 0; Offset < Bytes.size();) {
      Names Called;
      Leaf Found = leafInArgument(I, Offset, &Called);
      Offset = Found.Start + Found.Size;
      uint64_t Address = Found.canHoldAddress() ? bitsAt(&Bytes[Found.Start]) : 0;
      bool IsParameter = Kernel.Parameters[I].Kind == abi::ParameterKind::Pointer;
      if (regionAt(Address, PointerSlack))
        Pointers.insert({Address, {Found, Called}});
      else if (Address &&
               (IsParameter || (Found.Kind == TypeClass::Pointer && Kernel.StoredPointers)))
        DanglingPointer = Called.Element;
    }
  }
  for (const auto &[Address, Pointer] : Pointers)
    addView(*regionAt(Address, PointerSlack), Address, Pointer.first, Pointer.second, true);
}

void TypedMemory::viewArrays() {
  // In the order of cudaChannelFormatKind.
  constexpr TypeClass Kinds[] = {TypeClass::Int, TypeClass::Uint, TypeClass::Float};
  size_t Count = 0;
  for (size_t I = 0; I < ViewsOf.size(); ++I) {
    const Region &Array = Recorded.Regions[I];
    if (!Array.isArray())
      continue;
    std::string Name = "cudaArray" + std::to_string(++Count);
    for (const Texture &Object : Recorded.Textures)
      for (size_t P = 0; P < Recorded.Arguments.size() && Object.address() == Array.Address; ++P)
        if (const auto &Bytes = Recorded.Arguments[P];
            Bytes.size() == WordBytes && bitsAt(Bytes.data()) == Object.Handle)
          Name = Kernel.Parameters[P].Name;
    ViewsOf[I][0] = {std::nullopt, Name, Name};
    if (auto Kind = static_cast<size_t>(Array.Format[4]); Kind < std::size(Kinds)) {
      ViewsOf[I][0].Type = Types.size();
      Types.push_back({Kinds[Kind], "", static_cast<size_t>(Array.Format[0]) / 8});
    }
  }
}

/// Gives the regions that gained a view.
std::vector<size_t> TypedMemory::followPointers(size_t Index) {
  const Region &Memory = Recorded.Regions[Index];
  if (std::none_of(ViewsOf[Index].begin(), ViewsOf[Index].end(), [&](const auto &Entry) {
        return Entry.second.Type && HoldsPointer[*Entry.second.Type];
      }))
    return {};
  std::set<size_t> Gained;
  std::string Before, After;
  for (size_t Block = 0; Block < Memory.Before.Blocks.size(); ++Block) {
    File.read(Memory.Before.Blocks[Block], Before);
    File.read(Memory.After.Blocks[Block], After);
    for (uint64_t First = Block * BlockBytes, Offset = First; Offset < First + Before.size();) {
      Leaf Found = leafAt(Index, Offset);
      Offset = Found.Start + Found.Size;
      if (Found.Kind != TypeClass::Pointer || Found.Size != WordBytes)
        continue;
      uint64_t Old = bitsAt(&Before[Found.Start - First]),
               New = bitsAt(&After[Found.Start - First]);
      if (!Old && !New)
        continue;
      Names Called;
      leafAt(Index, Found.Start, &Called);
      for (uint64_t Address : {Old, New})
        if (auto Target = regionAt(Address);
            Target && addView(*Target, Address, Found, Called, false))
          Gained.insert(*Target);
      // One that the kernel overwrote may have held anything.
      bool IsRelocated = regionAt(Old, PointerSlack) && Found.Start % WordBytes == 0;
      if (Kernel.StoredPointers && Old == New && !IsRelocated && DanglingPointer.empty() &&
          !isUnusedVariable(Index))
        DanglingPointer = Called.Element;
    }
  }
  return {Gained.begin(), Gained.end()};
}

} // namespace cu2cl::replay
