// The only file that includes the JSON library, which is slow to compile.

#include "cu2cl/Abi/Manifest.h"
#include "ManifestChecks.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace cu2cl::abi {
namespace {

constexpr const char *ManifestFormat = "cu2cl-manifest";
constexpr int64_t ManifestVersion = 1;

/// How the values of an enumeration are spelt, in order, and what a message calls one.
struct Spellings {
  const char *What;
  std::vector<std::string_view> Names;
};

// Never destroyed, since a program's static destructors can load a module.
const Spellings &spellingsOf(ParameterKind) {
  static const auto *All = new Spellings{
      "kind of parameter",
      {"value", "pointer", "dynamic_shared", "variable", "heap", "status", "texture", "image",
       "bound_image", "image_copy", "sampler", "launch_queue", "parking", "spill", "spill_window"}};
  return *All;
}

const Spellings &spellingsOf(TypeClass) {
  static const auto *All = new Spellings{"kind of type",
                                         {"void", "bool", "int", "uint", "float", "bfloat",
                                          "pointer", "array", "vector", "struct", "union"}};
  return *All;
}

const Spellings &spellingsOf(ImageShape) {
  static const auto *All =
      new Spellings{"shape of image", {std::begin(ImageShapeNames), std::end(ImageShapeNames)}};
  return *All;
}

const Spellings &spellingsOf(ImageAccess) {
  static const auto *All =
      new Spellings{"access to an image", {"texture", "surface_read", "surface_write"}};
  return *All;
}

const Spellings &spellingsOf(ChannelKind) {
  static const auto *All = new Spellings{"kind of channel", {"int", "uint", "float"}};
  return *All;
}

/// The keys of each struct, for a `JsonReader` or a `JsonWriter`.
template <class Stream> void transfer(Stream &Object, FieldInfo &Field) {
  Object.field("name", Field.Name);
  Object.field("offset", Field.Offset);
  Object.field("type", Field.Type);
  Object.sparse("anonymous", Field.Anonymous);
}

template <class Stream> void transfer(Stream &Object, TypeInfo &Type) {
  Object.field("kind", Type.Kind);
  Object.sparse("name", Type.Name);
  Object.field("size", Type.Size);
  Object.field("alignment", Type.Alignment);
  if (Type.Kind == TypeClass::Pointer || Type.isSequence())
    Object.field("element", Type.Element);
  if (Type.isSequence())
    Object.field("count", Type.Count);
  Object.sparse("const", Type.Const);
  if (Type.isRecord())
    Object.field("fields", Type.Fields);
}

template <class Stream> void transfer(Stream &Object, ImageUse &Image) {
  Object.field("shape", Image.Shape);
  Object.field("access", Image.Access);
  Object.field("channel_kind", Image.Kind);
  Object.field("channels", Image.Channels);
  Object.field("bits", Image.Bits);
}

template <class Stream> void transfer(Stream &Object, Requirement &Entry) {
  Object.field("needs", Entry.Needs);
  Object.sparse("amount", Entry.Amount);
  Object.field("file", Entry.File);
  Object.field("line", Entry.Line);
}

template <class Stream> void transfer(Stream &Object, ParameterInfo &Parameter) {
  Object.field("name", Parameter.Name);
  Object.field("type", Parameter.Type);
  Object.field("size", Parameter.Size);
  Object.field("kind", Parameter.Kind);
  if (Parameter.Kind == ParameterKind::Variable || Parameter.Kind == ParameterKind::BoundImage)
    Object.field("variable", Parameter.Variable);
  if (Parameter.Kind == ParameterKind::Texture || Parameter.Kind == ParameterKind::ImageCopy ||
      Parameter.Kind == ParameterKind::Sampler)
    Object.field("handle", Parameter.Handle);
  if (Parameter.isImage())
    Object.field("image", Parameter.Image);
  Object.sparse("cuda_name", Parameter.CudaName, Parameter.Name);
  Object.sparse("cuda_type", Parameter.CudaType);
}

template <class Stream> void transfer(Stream &Object, KernelInfo &Kernel) {
  Object.field("name", Kernel.Name);
  Object.field("cuda_name", Kernel.CudaName);
  Object.field("symbol", Kernel.Symbol);
  Object.field("line", Kernel.Line);
  Object.field("max_threads", Kernel.MaxThreads);
  Object.field("static_shared_bytes", Kernel.StaticSharedBytes);
  Object.field("uses_printf", Kernel.UsesPrintf);
  Object.field("stored_pointers", Kernel.StoredPointers);
  Object.field("has_barriers", Kernel.HasBarriers);
  Object.field("uses_warps", Kernel.UsesWarps);
  Object.field("uses_atomics", Kernel.UsesAtomics);
  Object.sparse("syncs_grid", Kernel.SyncsGrid);
  Object.sparse("waits_for_blocks", Kernel.WaitsForBlocks);
  Object.sparse("launch_id", Kernel.LaunchId);
  Object.field("parameters", Kernel.Parameters);
  Object.field("requirements", Kernel.Requirements);
  Object.list("stand_ins", Kernel.StandIns);
}

template <class Stream> void transfer(Stream &Object, Relocation &Entry) {
  Object.field("offset", Entry.Offset);
  Object.field("variable", Entry.Variable);
  Object.field("addend", Entry.Addend);
}

template <class Stream> void transfer(Stream &Object, VariableInfo &Variable) {
  Object.field("name", Variable.Name);
  Object.field("symbol", Variable.Symbol);
  std::string Space = Variable.Constant ? "constant" : "global";
  Object.field("space", Space);
  Variable.Constant = Space == "constant";
  Object.field("size", Variable.Size);
  Object.field("alignment", Variable.Alignment);
  Object.field("managed", Variable.Managed);
  Object.field("baked", Variable.Baked);
  Object.field("link_name", Variable.LinkName);
  Object.field("defined", Variable.Defined);
  Object.bytes("initial", Variable.Initial);
  Object.field("relocations", Variable.Relocations);
  Object.sparse("cuda_type", Variable.CudaType);
}

template <class Stream> void transfer(Stream &Object, Manifest &Contents) {
  Object.field("source", Contents.Source);
  Object.field("targets", Contents.Targets);
  Object.field("uses_fp64", Contents.UsesFp64);
  Object.field("needs_int64_atomics", Contents.NeedsInt64Atomics);
  Object.field("fast_math", Contents.FastMath);
  Object.field("ftz", Contents.FlushSubnormals, Contents.FastMath);
  Object.field("prec_div", Contents.PreciseDivision, !Contents.FastMath);
  Object.field("prec_sqrt", Contents.PreciseSquareRoot, !Contents.FastMath);
  Object.field("flattened", Contents.Flattened);
  Object.field("native_code", Contents.HasNativeCode);
  Object.field("kernels", Contents.Kernels);
  Object.field("variables", Contents.Variables);
  Object.field("types", Contents.Types);
}

class JsonWriter {
public:
  using Json = nlohmann::ordered_json;
  Json Object = Json::object();

  template <class T> void field(const char *Key, T &Value, bool /*IfAbsent*/ = false) {
    Object[Key] = toJson(Value);
  }

  /// Left out if it says nothing.
  template <class T> void sparse(const char *Key, T &Value, const T &IfAbsent = {}) {
    if (Value != IfAbsent && Value != T())
      field(Key, Value);
  }

  /// Left out if it is empty.
  template <class T> void list(const char *Key, std::vector<T> &Items) {
    if (!Items.empty())
      field(Key, Items);
  }

  void bytes(const char *Key, const std::string &Bytes) {
    std::string Digits;
    for (unsigned char Byte : Bytes)
      for (int Half : {Byte / 16, Byte % 16})
        Digits += "0123456789abcdef"[Half];
    Object[Key] = std::move(Digits);
  }

private:
  static Json toJson(std::string &Text) { return Text; }
  static Json toJson(TypeIndex &Index) { return *Index; }
  template <class T> static Json toJson(std::vector<T> &Items) {
    Json List = Json::array();
    for (T &Item : Items)
      List.push_back(toJson(Item));
    return List;
  }
  template <class T> static Json toJson(T &Value) {
    if constexpr (std::is_integral_v<T>) {
      return Value;
    } else if constexpr (std::is_enum_v<T>) {
      return spellingsOf(Value).Names[static_cast<size_t>(Value)];
    } else {
      JsonWriter Inner;
      transfer(Inner, Value);
      return std::move(Inner.Object);
    }
  }
};

/// A key that is absent or null leaves its field as it was.
class JsonReader {
public:
  using Json = nlohmann::json;

  explicit JsonReader(const Json &Object) : Object(Object) {}

  template <class T> void field(const char *Key, T &Value) {
    if (auto Found = Object.find(Key); Found != Object.end() && !Found->is_null())
      ensure(read(*Found, Value), "'" + std::string(Key) + "' has the wrong type");
  }

  void field(const char *Key, bool &Value, bool IfAbsent) {
    Value = IfAbsent;
    field(Key, Value);
  }

  template <class T> void sparse(const char *Key, T &Value, const T &IfAbsent = {}) {
    Value = IfAbsent;
    field(Key, Value);
  }

  /// Its items hold no such list, so that no input nests without bound.
  template <class T> void list(const char *Key, std::vector<T> &Items) {
    if (auto Found = Object.find(Key); Found != Object.end() && Found->is_array())
      for (const Json &Item : *Found)
        ensure(!Item.contains(Key), "'" + std::string(Key) + "' is nested");
    field(Key, Items);
  }

  void bytes(const char *Key, std::string &Bytes) {
    std::string Digits;
    field(Key, Digits);
    ensure(Digits.size() % 2 == 0, "an initial value has half a byte");
    Bytes.resize(Digits.size() / 2);
    bool AreDigits = true;
    for (size_t I = 0; I < Bytes.size(); ++I) {
      const char *Pair = &Digits[2 * I];
      unsigned char Byte = 0;
      AreDigits &= std::from_chars(Pair, Pair + 2, Byte, 16).ptr == Pair + 2;
      Bytes[I] = static_cast<char>(Byte);
    }
    ensure(AreDigits, "an initial value is not hexadecimal");
  }

private:
  template <class T> static bool take(const Json &From, bool HasType, T &Value) {
    if (HasType)
      From.get_to(Value);
    return HasType;
  }

  static bool read(const Json &From, std::string &To) { return take(From, From.is_string(), To); }
  static bool read(const Json &From, bool &To) { return take(From, From.is_boolean(), To); }
  static bool read(const Json &From, size_t &To) {
    return take(From, From.is_number_unsigned() && From.get<size_t>() <= INT64_MAX, To);
  }
  static bool read(const Json &From, int64_t &To) {
    return take(From, From.is_number_integer(), To);
  }
  static bool read(const Json &From, TypeIndex &Index) { return read(From, Index.emplace()); }
  template <class Enum> static bool readSpelling(const Json &From, Enum &Value) {
    std::string Name;
    if (!read(From, Name))
      return false;
    const auto &[What, Names] = spellingsOf(Value);
    auto Found = std::find(Names.begin(), Names.end(), Name);
    ensure(Found != Names.end(), "unknown " + std::string(What) + " '" + Name + "'");
    Value = static_cast<Enum>(Found - Names.begin());
    return true;
  }
  template <class T> static bool read(const Json &From, std::vector<T> &Items) {
    return From.is_array() && std::all_of(From.begin(), From.end(), [&](const Json &Item) {
             return read(Item, Items.emplace_back());
           });
  }
  template <class T> static bool read(const Json &From, T &Value) {
    if constexpr (std::is_enum_v<T>) {
      return readSpelling(From, Value);
    } else {
      JsonReader Inner(From);
      transfer(Inner, Value);
      return From.is_object();
    }
  }

  const Json &Object;
};

Manifest readOrThrow(std::string_view Text) {
  const auto Root = JsonReader::Json::parse(Text);
  JsonReader Object(Root);
  std::string Format;
  int64_t Version = 0;
  Object.field("format", Format);
  Object.field("version", Version);
  ensure(Format == ManifestFormat, "it is not a cu2cl manifest");
  ensure(Version == ManifestVersion, "it comes from another version of cu2cl");
  Manifest Contents;
  transfer(Object, Contents);
  checkAndComplete(Contents);
  return Contents;
}

} // namespace

std::string_view nameOf(ParameterKind Kind) {
  return spellingsOf(Kind).Names[static_cast<size_t>(Kind)];
}

std::string writeManifest(const Manifest &Contents) {
  JsonWriter Writer;
  Writer.Object["format"] = ManifestFormat;
  Writer.Object["version"] = ManifestVersion;
  Manifest Copy = Contents;
  transfer(Writer, Copy);
  return Writer.Object.dump(2, ' ', /*ensure_ascii=*/false,
                            JsonWriter::Json::error_handler_t::replace) +
         "\n";
}

std::optional<Manifest> readManifest(std::string_view Text, std::string &Problem) {
  try {
    return readOrThrow(Text);
  } catch (const JsonReader::Json::parse_error &Error) {
    Problem = "bad JSON at byte " + std::to_string(Error.byte - 1);
  } catch (const std::exception &Error) {
    Problem = Error.what();
  }
  return std::nullopt;
}

} // namespace cu2cl::abi
