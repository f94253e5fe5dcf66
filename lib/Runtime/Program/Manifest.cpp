#include "Manifest.h"

#include "Failure.h"
#include "Json.h"

#include <algorithm>
#include <charconv>

namespace cu2cl::runtime {

constexpr int ManifestVersion = 1;
constexpr size_t MaxParameterBytes = 1 << 20;

static void expect(bool Condition, const char *Otherwise) {
  if (!Condition)
    fail(cudaErrorInvalidKernelImage, Otherwise);
}

static size_t readVariableIndex(const Json &Entry, size_t VariableCount) {
  size_t Index = Entry["variable"].count();
  expect(Index < VariableCount, "a variable's index is out of range");
  return Index;
}

static ParameterKind readParameterKind(const std::string &Name) {
  constexpr std::pair<std::string_view, ParameterKind> Kinds[] = {
      {"value", ParameterKind::Value},
      {"pointer", ParameterKind::Pointer},
      {"dynamic_shared", ParameterKind::DynamicShared},
      {"variable", ParameterKind::Variable},
      {"heap", ParameterKind::Heap},
      {"status", ParameterKind::Status},
      {"texture", ParameterKind::Texture}};
  for (auto [Spelling, Kind] : Kinds)
    if (Spelling == Name)
      return Kind;
  fail(cudaErrorInvalidKernelImage, "unknown kind of parameter '" + Name + "'");
}

static ParameterInfo readParameter(const Json &Entry, const std::vector<ParameterInfo> &Earlier,
                                   size_t VariableCount) {
  ParameterInfo Parameter{Entry["name"].text(), readParameterKind(Entry["kind"].text()),
                          Entry["size"].count(), 0};
  if (Parameter.Kind == ParameterKind::Value)
    expect(Parameter.Size > 0 && Parameter.Size <= MaxParameterBytes, "a parameter has a bad size");
  if (Parameter.Kind == ParameterKind::Pointer)
    Parameter.Size = sizeof(void *);
  if (Parameter.Kind == ParameterKind::Variable)
    Parameter.Variable = readVariableIndex(Entry, VariableCount);
  if (Parameter.Kind == ParameterKind::Texture) {
    size_t Index = Parameter.Handle = Entry["handle"].count();
    expect(Index < Earlier.size() && Earlier[Index].Kind == ParameterKind::Value &&
               Earlier[Index].Size == sizeof(void *),
           "a texture's handle is no argument of 8 bytes");
  }
  return Parameter;
}

static KernelInfo readKernel(const Json &Entry, size_t VariableCount) {
  KernelInfo Kernel;
  Kernel.Name = Entry["name"].text();
  Kernel.CudaName = Entry["cuda_name"].text().empty() ? Kernel.Name : Entry["cuda_name"].text();
  Kernel.Symbol = Entry["symbol"].text();
  Kernel.MaxThreads = Entry["max_threads"].count();
  Kernel.StaticSharedBytes = Entry["static_shared_bytes"].count();
  Kernel.UsesPrintf = Entry["uses_printf"].flag();
  Kernel.StoredPointers = Entry["stored_pointers"].flag();
  for (const Json &Parameter : Entry["parameters"].items())
    Kernel.Parameters.push_back(readParameter(Parameter, Kernel.Parameters, VariableCount));
  expect(std::is_partitioned(Kernel.Parameters.begin(), Kernel.Parameters.end(),
                             [](const ParameterInfo &P) { return P.isArgument(); }),
         "an added parameter comes before a CUDA parameter");
  return Kernel;
}

static std::string decodeHex(const std::string &Digits) {
  expect(Digits.size() % 2 == 0, "an initial value has half a byte");
  std::string Bytes(Digits.size() / 2, '\0');
  for (size_t I = 0; I < Bytes.size(); ++I) {
    const char *Pair = &Digits[2 * I];
    unsigned char Byte = 0;
    expect(std::from_chars(Pair, Pair + 2, Byte, 16).ptr == Pair + 2,
           "an initial value is not hexadecimal");
    Bytes[I] = static_cast<char>(Byte);
  }
  return Bytes;
}

static VariableInfo readVariable(const Json &Entry, size_t VariableCount) {
  VariableInfo Variable;
  Variable.Name = Entry["name"].text();
  Variable.Symbol = Entry["symbol"].text();
  Variable.LinkName = Entry["link_name"].text();
  Variable.Size = Entry["size"].count();
  Variable.Alignment = std::max<size_t>(Entry["alignment"].count(), 1);
  Variable.Constant = Entry["space"].text() == "constant";
  Variable.Managed = Entry["managed"].flag();
  Variable.Baked = Entry["baked"].flag();
  Variable.Defined = Entry["defined"].flag();
  Variable.Initial = decodeHex(Entry["initial"].text());
  expect(Variable.Initial.size() <= Variable.Size, "an initial value is larger than its variable");
  for (const Json &Item : Entry["relocations"].items()) {
    Relocation Target{Item["offset"].count(), readVariableIndex(Item, VariableCount),
                      Item["addend"].integer()};
    expect(Target.Offset + sizeof(uint64_t) <= Variable.Size,
           "a relocation is outside its variable");
    Variable.Relocations.push_back(Target);
  }
  return Variable;
}

Manifest parseManifest(std::string_view Text) {
  Json Root = Json::parse(Text);
  expect(Root["format"].text() == "cu2cl-manifest", "it is not a cu2cl manifest");
  expect(Root["version"].integer() == ManifestVersion, "it comes from another version of cu2cl");
  Manifest Result;
  Result.Source = Root["source"].text();
  Result.UsesFp64 = Root["uses_fp64"].flag();
  Result.FastMath = Root["fast_math"].flag();
  Result.Flattened = Root["flattened"].flag();
  const std::vector<Json> &Variables = Root["variables"].items();
  for (const Json &Entry : Variables)
    Result.Variables.push_back(readVariable(Entry, Variables.size()));
  for (const Json &Entry : Root["kernels"].items())
    Result.Kernels.push_back(readKernel(Entry, Variables.size()));
  return Result;
}

} // namespace cu2cl::runtime
