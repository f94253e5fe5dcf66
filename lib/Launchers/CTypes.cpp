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
    if (Work.type(Index).isRecord() && !Work.Anonymous.count(Index))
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
    abi::FieldInfo Placed{Whole.Name + Field.Name, Whole.Offset + Field.Offset, Field.Type,
                          Field.Anonymous};
    bool MayBeCut = Field.Offset + Type.Size > End || (!Whole.Name.empty() && !HasNext);
    if (Type.Kind == TypeClass::Struct && MayBeCut)
      addFields(Type, {Field.Anonymous ? Whole.Name : Placed.Name + "_", Placed.Offset}, Fields);
    else if (Type.Size)
      Fields.push_back(Placed);
  }
}

size_t CTypes::naturalAlignment(const abi::TypeInfo &Record) const {
  std::vector<abi::FieldInfo> Fields;
  addFields(Record, {}, Fields);
  size_t Natural = 1;
  for (const abi::FieldInfo &Field : Fields) {
    const abi::TypeInfo &Type = Work.type(Field.Type);
    if (Field.Offset % Type.Alignment != 0 || Type.Alignment > Record.Alignment ||
        (Field.Anonymous && naturalAlignment(Type) != Type.Alignment))
      return 0;
    Natural = std::max(Natural, Type.Alignment);
  }
  return Natural;
}

/// One struct or union while it is written, with the anonymous ones in it.
struct CTypes::Body {
  std::string Name;
  bool IsPacked;
  Scope Members;
  std::vector<std::string> Checks;
  std::string Text;
};

void CTypes::writeMembers(const abi::TypeInfo &Record, size_t Start, const std::string &Indent,
                          Body &Out) const {
  std::vector<abi::FieldInfo> Fields;
  addFields(Record, {}, Fields);
  size_t End = 0;
  auto PadTo = [&](size_t Offset, size_t Alignment) {
    size_t From = Record.Kind == TypeClass::Union ? 0 : End;
    if (alignTo(End, Out.IsPacked ? 1 : Alignment) < Offset)
      Out.Text +=
          formatv("{0}char {1}[{2}];\n", Indent, Out.Members.claim("padding"), Offset - From);
  };
  for (const abi::FieldInfo &Field : Fields) {
    const abi::TypeInfo &Type = Work.type(Field.Type);
    PadTo(Field.Offset, Type.Alignment);
    End = std::max(End, Field.Offset + Type.Size);
    if (Field.Anonymous) {
      Out.Text += Indent + "CU2CL_EXTENSION " + keywordOf(Type) + " {\n";
      writeMembers(Type, Start + Field.Offset, Indent + "  ", Out);
      Out.Text += Indent + "};\n";
      continue;
    }
    std::string Member = Out.Members.claim(Field.Name);
    Out.Text += Indent + declaration(Field.Type, Member) + ";\n";
    if (size_t Offset = Start + Field.Offset)
      Out.Checks.push_back(formatv("offsetof({0}, {1}) == {2}", Out.Name, Member, Offset));
  }
  PadTo(Record.Size, Record.Alignment);
}

std::string CTypes::definition(size_t Index) const {
  const abi::TypeInfo &Record = Work.type(Index);
  const std::string &Name = Names.at(Index);
  size_t Natural = naturalAlignment(Record);
  Body Out{Name, Natural == 0, Globals, {formatv("sizeof({0}) == {1}", Name, Record.Size)}};
  writeMembers(Record, 0, "  ", Out);
  bool IsAligned = Record.Alignment > std::max<size_t>(Natural, 1);
  std::string Text =
      formatv("typedef {0} {1}{2} {{\n{3}} {2};\n", keywordOf(Record),
              IsAligned ? "CU2CL_ALIGNED(" + utostr(Record.Alignment) + ") " : "", Name, Out.Text);
  if (Out.IsPacked)
    Text = "#pragma pack(push, 1)\n" + Text + "#pragma pack(pop)\n";
  std::string Check = "CU2CL_CHECK_LAYOUT(" + Name + ",", OneLine = join(Out.Checks, " && ");
  bool Fits = Check.size() + OneLine.size() < 97;
  return Text + Check + (Fits ? " " + OneLine : "\n    " + join(Out.Checks, " &&\n    ")) + ");\n";
}

} // namespace cu2cl::launchers
