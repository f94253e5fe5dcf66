// The module of --emit python: the support code, the dtypes, the class `Kernels`, and the data.

#include "Languages.h"
#include "Text.h"
#include "cu2cl/Target/Quirks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cu2cl::launchers {
namespace {

using abi::ParameterKind;
using abi::TypeClass;

constexpr StringLiteral Keywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

/// What stands between quotes.
std::string escaped(StringRef Bytes, bool KeepsLines = false) {
  std::string Text;
  for (char C : json::fixUTF8(Bytes))
    if (C == '\\' || C == '"')
      Text += {'\\', C};
    else if (uint8_t(C) < ' ' && !(KeepsLines && (C == '\n' || C == '\t')))
      Text += "\\x" + toHex(StringRef(&C, 1));
    else
      Text += C;
  return Text;
}

std::string quoted(StringRef Bytes) { return "\"" + escaped(Bytes) + "\""; }

/// A raw string where that says the same, so that it reads as the file does.
std::string longString(StringRef Text) {
  bool CanBeRaw = json::isUTF8(Text) && !Text.contains("\"\"\"") && Text.ends_with("\n") &&
                  Text.find_first_of(StringRef("\r\0", 2)) == StringRef::npos;
  return (CanBeRaw ? "r\"\"\"" + Text.str() : "\"\"\"" + escaped(Text, true)) + "\"\"\"";
}

std::string truth(bool Value) { return Value ? "True" : "False"; }

/// Reserves the words of the code that could mean a module's or a built-in name.
void reserveNamesOf(StringRef Code, Scope &Names) {
  auto IsWordPart = [](char C) { return isAlnum(C) || C == '_'; };
  while (!Code.empty()) {
    StringRef Word = Code.take_while(IsWordPart);
    Names.reserve(Word);
    if (!Word.empty())
      Code = Code.drop_front(Word.size());
    else if (Code.consume_front("\"\"\""))
      Code = Code.split("\"\"\"").second;
    else if (Code.starts_with("#"))
      Code = Code.split('\n').second;
    else if (Code.consume_front("."))
      Code = Code.drop_while(IsWordPart);
    else
      Code = Code.drop_front();
  }
}

class PythonWriter {
public:
  PythonWriter(const Plan &Work, StringRef Support)
      : Work(Work), Contents(Work.Contents), Support(Support) {
    Globals.reserve(Keywords);
    Globals.reserve(
        "Kernels SOURCE Texture Reference Variable KernelError launch grid block shared");
    reserveNamesOf(Support, Globals);
    Members.reserve(Keywords);
    // In a class, a method of these names would hide the type in later annotations.
    Members.reserve("int bool str Any Union Sequence");
    for (const abi::KernelInfo &Kernel : Contents.Kernels)
      Methods.push_back(Members.claim(launcherName(Kernel)));
    for (auto [Kernel, Method] : zip(Contents.Kernels, Methods))
      if (Method != Kernel.Name && launcherName(Kernel) != Kernel.Name)
        Aliases += "\n    " + Members.claim(Kernel.Name) + " = " + Method +
                   "  # As the OpenCL C has it.\n";
    for (size_t Index : concat<const size_t>(Work.Variables, Work.References))
      Attributes[Index] = Members.claim(Contents.Variables[Index].Name);
    Module = "self." + Members.claim("module");
  }

  std::string write() {
    Out << "\"\"\"The kernels of " << escaped(Contents.Source)
        << R"(, for PyOpenCL. Written by cu2cl.

    Kernels(queue).NAME(grid, block, arguments..., shared=0)

The structs' dtypes, the class `Kernels` and the OpenCL C follow the code that they share.
"""

)" << Support
        << "\n";
    writeTypes();
    writeClass();
    writeData();
    return std::move(Text);
  }

private:
  std::string dtype(size_t Index) const {
    const abi::TypeInfo &Type = Work.type(Index);
    if (Dtypes.count(Index))
      return Dtypes.at(Index);
    if (Type.Kind == TypeClass::Array) {
      std::vector<std::string> Shape;
      for (; Work.type(Index).Kind == TypeClass::Array; Index = Work.type(Index).Element)
        Shape.push_back(utostr(Work.type(Index).Count));
      return "(" + dtype(Index) + ", (" + join(Shape, ", ") + (Shape.size() == 1 ? ",))" : "))");
    }
    if (Type.Kind == TypeClass::Bool)
      return "np.bool_";
    return (Type.Kind == TypeClass::Float ? "np.float"
            : Type.Kind == TypeClass::Int ? "np.int"
                                          : "np.uint") +
           utostr(8 * Type.Size);
  }

  /// The members of an anonymous struct or union count as the outer one's.
  void addFields(const abi::TypeInfo &Record, size_t Start,
                 std::vector<abi::FieldInfo> &Fields) const {
    for (const abi::FieldInfo &Field : Record.Fields)
      if (Field.Anonymous)
        addFields(Work.type(Field.Type), Start + Field.Offset, Fields);
      else
        Fields.push_back({Field.Name, Start + Field.Offset, Field.Type});
  }

  void writeTypes() {
    for (size_t Index : Work.Types) {
      const abi::TypeInfo &Type = Work.type(Index);
      std::vector<abi::FieldInfo> Fields;
      addFields(Type, 0, Fields);
      if (Type.Kind == TypeClass::Vector)
        for (size_t I = 0; I < Type.Count; ++I)
          Fields.push_back(
              {std::string(1, "xyzw"[I % 4]), I * Work.type(Type.Element).Size, Type.Element});
      else if (!Type.isRecord() || Work.Anonymous.count(Index))
        continue;
      std::vector<std::string> Items = {utostr(Type.Size)};
      StringSet<> Names;
      for (abi::FieldInfo &Field : Fields) {
        while (!Names.insert(Field.Name).second)
          Field.Name += "_";
        if (Work.type(Field.Type).Size)
          Items.push_back(
              formatv("({0}, {1}, {2})", quoted(Field.Name), Field.Offset, dtype(Field.Type)));
      }
      Dtypes[Index] = Globals.claim(StringRef(Work.declarationOf(Index, "")).rtrim());
      Out << (Dtypes.size() == 1 ? "\n" : "")
          << listing(0, Dtypes[Index] + " = _struct(", Items, ")");
    }
    Out << (Dtypes.empty() ? "" : "\n");
  }

  void writeClass() {
    std::vector<std::string> Parameters = {"self", "queue: Any",
                                           "options: Union[str, Sequence[str]] = ()"};
    std::vector<std::string> Needs;
    Needs.reserve(Work.Needs.size());
    for (const auto &[Feature, Line] : Work.Needs)
      Needs.push_back(quoted(Feature) + ": " + quoted(Line));
    std::vector<std::string> Arguments = {
        "queue",
        quoted(Contents.Source),
        "SOURCE",
        "options",
        StringRef(listing(12, "needs={", Needs, "}")).trim().str(),
        "settings=_SETTINGS",
        "flush_subnormals=" + truth(Work.FlushesSubnormals),
        "round_correctly=" + truth(Work.RoundsCorrectly)};
    if (Work.has("heap")) {
      Parameters.emplace_back("heap_size: int = 8 << 20");
      Arguments.emplace_back("heap_size=heap_size");
    }
    if (Work.has("status")) {
      Parameters.emplace_back("check_launches: bool = True");
      Arguments.emplace_back("check_launches=check_launches");
    }
    if (Work.has("heap") || Work.has("status"))
      Parameters.insert(Parameters.begin() + 3, "*");
    Out << "\nclass Kernels:\n"
           "    \"\"\"Builds the kernels for the queue's device, with more `options` if any are "
           "given.\"\"\"\n\n"
        << listing(4, "def __init__(", Parameters, ") -> None:")
        << listing(8, Module + " = Module(", Arguments, ")");
    writeVariables();
    for (auto [Kernel, Name] : zip(Contents.Kernels, Methods))
      writeMethod(Kernel, Name);
    Out << Aliases;
  }

  void writeVariables() {
    for (size_t Index : Work.Variables) {
      const abi::VariableInfo &Variable = Contents.Variables[Index];
      std::vector<std::string> Arguments = {Module, quoted(Variable.Name),
                                            Variable.CudaType
                                                ? dtype(*Variable.CudaType)
                                                : "(np.uint8, (" + utostr(Variable.Size) + ",))"};
      if (!Variable.Initial.empty())
        Arguments.push_back("_INITIAL[" + quoted(Attributes[Index]) + "]");
      Out << listing(8, "self." + Attributes[Index] + " = Variable(", Arguments, ")");
    }
    for (size_t Index : Work.Variables) {
      std::vector<std::string> Pointers;
      for (const abi::Relocation &Entry : Contents.Variables[Index].Relocations)
        Pointers.push_back(formatv("({0}, self.{1}, {2})", Entry.Offset, Attributes[Entry.Variable],
                                   Entry.Addend));
      if (!Pointers.empty())
        Out << listing(8, "self." + Attributes[Index] + "._point_to(", Pointers, ")");
    }
    for (size_t Index : Work.References)
      Out << "        self." << Attributes[Index] << " = Reference("
          << quoted(Contents.Variables[Index].Name) << ")\n";
  }

  StringRef annotation(const abi::ParameterInfo &Parameter) const {
    if (Parameter.Kind != ParameterKind::Value)
      return Parameter.isImage() ? "_Image" : "_Memory";
    const abi::TypeInfo &Type = Work.type(*Parameter.CudaType);
    return Type.isRecord() || Type.isSequence() ? "_Struct"
           : Type.Kind == TypeClass::Bool       ? "bool"
           : Type.Kind == TypeClass::Float      ? "_Float"
                                                : "_Int";
  }

  void writeMethod(const abi::KernelInfo &Kernel, const std::string &Name) {
    std::string Obstacle = Work.obstacleTo(Kernel);
    Scope Locals;
    Locals.reserve(Keywords);
    Locals.reserve("self grid block shared launch np");
    for (const auto &[Index, Dtype] : Dtypes)
      Locals.reserve(Dtype);
    std::vector<std::string> Parameters = {"self", "grid: _Dim", "block: _Dim"}, Names;
    for (const abi::ParameterInfo &Parameter : Kernel.Parameters) {
      Names.push_back(Parameter.isArgument() ? Locals.claim(Parameter.CudaName) : "");
      if (Parameter.isArgument() && Obstacle.empty())
        Parameters.push_back(Names.back() + ": " + annotation(Parameter).str());
    }
    append_values(Parameters, Obstacle.empty() ? "*" : "*arguments: Any", "shared: _Int = 0");
    Out << "\n"
        << listing(4, "def " + Name + "(", Parameters, ") -> _Event:") << "        \"\"\""
        << escaped(Work.signatureOf(Kernel)) << "\"\"\"\n";
    if (!Obstacle.empty()) {
      Out << "        raise Error(" << quoted(Name + " cannot be launched: " + Obstacle) << ")\n";
      return;
    }
    std::vector<std::string> Start = {Module, quoted(Kernel.Name), "grid", "block", "shared"};
    if (Kernel.MaxThreads)
      Start.push_back("max_threads=" + utostr(Kernel.MaxThreads));
    Out << listing(8, "launch = _Launch(", Start, ")");
    if (Kernel.StoredPointers)
      step("follows_pointers", quoted(Work.svmLineOf(Kernel)));
    for (auto [Parameter, Argument] : zip(Kernel.Parameters, Names))
      pass(Parameter, Argument);
    Out << "        return launch.run()\n";
  }

  void step(StringRef Method, ArrayRef<std::string> Arguments = {}) {
    Out << listing(8, "launch." + Method.str() + "(", Arguments, ")");
  }

  void pass(const abi::ParameterInfo &Parameter, const std::string &Name) {
    switch (Parameter.Kind) {
    case ParameterKind::Value:
      return step("value", {quoted(Name), Name, dtype(*Parameter.CudaType)});
    case ParameterKind::Pointer:
      // Bytes often stand for anything.
      if (size_t Element = Work.type(*Parameter.CudaType).Element; Work.type(Element).Size > 1)
        return step("pointer", {quoted(Name), Name, dtype(Element)});
      return step("pointer", {quoted(Name), Name});
    case ParameterKind::Variable:
      return step("variable", "self." + Attributes[Parameter.Variable]);
    case ParameterKind::Image:
      return passImage(Parameter.Image, Name, Name);
    case ParameterKind::BoundImage:
      return passImage(Parameter.Image, Attributes[Parameter.Variable],
                       "self." + Attributes[Parameter.Variable] + ".bound");
    case ParameterKind::ImageCopy:
    case ParameterKind::Sampler:
      return step(abi::nameOf(Parameter.Kind), "argument=" + utostr(Parameter.Handle));
    default:
      return step(abi::nameOf(Parameter.Kind));
    }
  }

  void passImage(const abi::ImageUse &Use, const std::string &Name, const std::string &Value) {
    const char *Kind = Use.Kind == abi::ChannelKind::Float    ? "np.float"
                       : Use.Kind == abi::ChannelKind::Signed ? "np.int"
                                                              : "np.uint";
    step(Use.Access == abi::ImageAccess::Texture ? "texture" : "surface",
         {quoted(Name), Value, quoted(shapeName(Use)), Kind + utostr(Use.Bits),
          "channels=" + utostr(Use.Channels)});
  }

  void writeData() {
    Out << "\n\n_SETTINGS: list[_Setting] = [\n";
    for (const target::Setting &Each : Work.Settings)
      Out << formatv("    _Setting({0}, {1}, {2}, {3}, {4}),\n", quoted(Each.Platform),
                     Each.FirstVersion,
                     Each.LastVersion == target::AnyVersion ? "math.inf" : utostr(Each.LastVersion),
                     quoted(Each.Name), quoted(Each.Value));
    Out << "]\n";
    if (Work.has("images")) {
      Out << "# These platforms free a sampler, or an image over a buffer, that a kernel needs.\n"
             "_FREES_TEXTURES_EARLY: tuple[str, ...] = (";
      for (std::string_view Platform :
           target::platformsWithQuirk(target::Quirk::EarlyFreedTextures))
        Out << quoted(Platform) << ",";
      Out << ")\n";
    }
    std::string Values;
    for (size_t Index : Work.Variables) {
      constexpr size_t BytesPerLine = 44;
      StringRef Bytes = Contents.Variables[Index].Initial;
      if (Bytes.empty())
        continue;
      Values += "    " + quoted(Attributes[Index]) + ":";
      const char *Start = Bytes.size() <= BytesPerLine / 2 ? " \"" : "\n        \"";
      for (; !Bytes.empty(); Bytes = Bytes.substr(BytesPerLine))
        Values += Start + toHex(Bytes.take_front(BytesPerLine), /*LowerCase=*/true) + "\"";
      Values += ",\n";
    }
    if (!Values.empty())
      Out << "\n# The first bytes of each variable. The rest are zero.\n_INITIAL = {\n"
          << Values << "}\n";
    Out << "\nSOURCE = " << longString(Work.OpenCL) << "\n";
  }

  const Plan &Work;
  const abi::Manifest &Contents;
  StringRef Support;
  Scope Globals, Members;
  /// How a method names the `Module`.
  std::string Module;
  std::vector<std::string> Methods;
  /// The lines that give methods a second name.
  std::string Aliases;
  /// By the index of a variable, and of a type.
  std::map<size_t, std::string> Attributes, Dtypes;
  std::string Text;
  raw_string_ostream Out{Text};
};

} // namespace

std::string writePython(const Plan &Work, StringRef Support) {
  return PythonWriter(Work, Support).write();
}

} // namespace cu2cl::launchers
