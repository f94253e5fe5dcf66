#include "CTypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cu2cl::launchers {

using abi::TypeClass;

static const char *keywordOf(const abi::TypeInfo &Record) {
  return Record.Kind == TypeClass::Union ? "union" : "struct";
}

CTypes::CTypes(const Plan &Work, const std::string &Prefix, Scope &Globals)
    : Work(Work), Globals(Globals) {
  for (size_t Index : Work.Types)
    if (Work.type(Index).isRecord())
      Names[Index] =
          Globals.claim(Prefix + "_" + StringRef(recordName(Work.type(Index))).ltrim('_').str());
}

std::string CTypes::declaration(size_t Index, const std::string &Name) const {
  const abi::TypeInfo &Type = Work.type(Index);
  switch (Type.Kind) {
  case TypeClass::Array:
    return declaration(Type.Element, Name + "[" + utostr(Type.Count) + "]");
  case TypeClass::Pointer: {
    const abi::TypeInfo &Pointee = Work.type(Type.Element);
    // A struct may come later, so only its tag can name it.
    if (Pointee.Kind == TypeClass::Array || Pointee.Kind == TypeClass::Pointer)
      return "void *" + Name;
    return (Type.Const ? "const " : "") +
           (Pointee.isRecord() ? keywordOf(Pointee) + std::string(" ") : "") +
           declaration(Type.Element, "*" + Name);
  }
  case TypeClass::Struct:
  case TypeClass::Union:
    return Names.at(Index) + " " + Name;
  case TypeClass::Bfloat:
    return "cl_ushort " + Name;
  case TypeClass::Void:
  case TypeClass::Bool:
    return Work.declarationOf(Index, Name);
  default:
    return "cl_" + Work.declarationOf(Index, Name);
  }
}

std::string CTypes::definitions() const {
  std::string Text;
  for (const auto &[Index, Name] : Names)
    Text += definition(Index) + "\n";
  return Text;
}

/// C cannot put members in another's padding, so that one gives way to its own members.
void CTypes::addFields(const abi::TypeInfo &Record, const abi::FieldInfo &Whole,
                       std::vector<abi::FieldInfo> &Fields) const {
  for (auto [Index, Field] : enumerate(Record.Fields)) {
    const abi::TypeInfo &Type = Work.type(Field.Type);
    bool HasNext = Record.Kind == TypeClass::Struct && Index + 1 < Record.Fields.size();
    size_t End = HasNext ? Record.Fields[Index + 1].Offset : Record.Size;
    abi::FieldInfo Placed{Whole.Name + Field.Name, Whole.Offset + Field.Offset, Field.Type};
    bool MayBeCut = Field.Offset + Type.Size > End || (!Whole.Name.empty() && !HasNext);
    if (Type.Kind == TypeClass::Struct && MayBeCut)
      addFields(Type, {Placed.Name + "_", Placed.Offset}, Fields);
    else if (Type.Size)
      Fields.push_back(Placed);
  }
}

std::string CTypes::definition(size_t Index) const {
  const abi::TypeInfo &Record = Work.type(Index);
  const std::string &Name = Names.at(Index);
  std::vector<abi::FieldInfo> Fields;
  addFields(Record, {}, Fields);
  size_t Natural = 1;
  bool IsPacked = false;
  for (const abi::FieldInfo &Field : Fields) {
    size_t Alignment = Work.type(Field.Type).Alignment;
    Natural = std::max(Natural, Alignment);
    IsPacked |= Field.Offset % Alignment != 0 || Alignment > Record.Alignment;
  }
  Scope Members = Globals;
  std::string Body;
  std::vector<std::string> Checks = {formatv("sizeof({0}) == {1}", Name, Record.Size)};
  size_t End = 0;
  auto PadTo = [&](size_t Offset, size_t Alignment) {
    size_t Start = Record.Kind == TypeClass::Union ? 0 : End;
    if (alignTo(End, Alignment) < Offset)
      Body += formatv("  char {0}[{1}];\n", Members.claim("padding"), Offset - Start);
  };
  for (const abi::FieldInfo &Field : Fields) {
    const abi::TypeInfo &Type = Work.type(Field.Type);
    PadTo(Field.Offset, IsPacked ? 1 : Type.Alignment);
    std::string Member = Members.claim(Field.Name);
    Body += "  " + declaration(Field.Type, Member) + ";\n";
    if (Field.Offset)
      Checks.push_back(formatv("offsetof({0}, {1}) == {2}", Name, Member, Field.Offset));
    End = std::max(End, Field.Offset + Type.Size);
  }
  PadTo(Record.Size, Record.Alignment);
  bool IsAligned = Record.Alignment > (IsPacked ? 1 : Natural);
  std::string Text =
      formatv("typedef {0} {1}{2} {{\n{3}} {2};\n", keywordOf(Record),
              IsAligned ? "CU2CL_ALIGNED(" + utostr(Record.Alignment) + ") " : "", Name, Body);
  if (IsPacked)
    Text = "#pragma pack(push, 1)\n" + Text + "#pragma pack(pop)\n";
  std::string Check = "CU2CL_CHECK_LAYOUT(" + Name + ",", OneLine = join(Checks, " && ");
  bool Fits = Check.size() + OneLine.size() < 97;
  return Text + Check + (Fits ? " " + OneLine : "\n    " + join(Checks, " &&\n    ")) + ");\n";
}

} // namespace cu2cl::launchers
