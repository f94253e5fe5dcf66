// Stores values as bytes, to pass them between processes and to keep them between runs. Unlike
// JSON, it keeps paths and source text that are not UTF-8. Numbers are ULEB128, and a string
// or a list follows its length. Objects and migrated trees hold such bytes, so that must not
// change.

#ifndef CU2CL_SUPPORT_ARCHIVE_H
#define CU2CL_SUPPORT_ARCHIVE_H

#include "cu2cl/Support/CodeOptions.h"
#include "cu2cl/Support/Source.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace cu2cl {

/// Specialisations tie the stored members of a struct.
template <class T> struct Members;

#define CU2CL_MEMBERS(Type, ...)                                                                   \
  template <> struct Members<Type> {                                                               \
    template <class T> static auto of(T &V) { return std::tie(__VA_ARGS__); }                      \
  }

CU2CL_MEMBERS(Position, V.File, V.Line, V.Column);
CU2CL_MEMBERS(Note, V.Where, V.Message);
CU2CL_MEMBERS(Diagnostic, V.Level, V.Kind, V.Where, V.Message, V.Notes, V.Kernels);
CU2CL_MEMBERS(Diagnostics, V.all());
CU2CL_MEMBERS(SourceInput, V.Path, V.Flags, V.Directory, V.Architecture, V.Files);

template <class A, class B> struct Members<std::pair<A, B>> {
  template <class T> static auto of(T &V) { return std::tie(V.first, V.second); }
};

template <class T> using ElementOf = decltype(*std::declval<T &>().begin());
template <class T> constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

class ArchiveWriter {
public:
  std::string Bytes;

  void write(const std::string &Text) {
    write(Text.size());
    Bytes += Text;
  }
  void write(const DiagnosticKind *Kind) { write(std::string(Kind->Name)); }
  /// By name, so that a new option changes no format.
  void write(const CodeOptions &Options) { write(Options.settings()); }
  template <class T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <class T> void write(const T &Value) {
    if constexpr (IsNumber<T>) {
      llvm::raw_string_ostream Out(Bytes);
      llvm::encodeULEB128(static_cast<uint64_t>(Value), Out);
    } else if constexpr (llvm::is_detected<ElementOf, T>::value) {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    } else {
      std::apply([this](const auto &...Member) { (this->write(Member), ...); },
                 Members<T>::of(Value));
    }
  }
};

/// Reads what `ArchiveWriter` wrote. Past the end, or after any damage, it has failed.
class ArchiveReader {
public:
  explicit ArchiveReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  bool failed() const { return Failed; }
  llvm::StringRef rest() const { return Rest; }

  void read(std::string &Text) {
    uint64_t Size = number();
    Failed |= Size > Rest.size();
    Text = Rest.take_front(Size);
    Rest = Rest.substr(Size);
  }
  void read(const DiagnosticKind *&Kind) {
    std::string Name;
    read(Name);
    Kind = nullptr;
    for (const DiagnosticKind *Candidate : diagnosticCatalogue())
      if (Candidate->Name == Name)
        Kind = Candidate;
    Failed |= !Kind;
  }
  void read(CodeOptions &Options) {
    CodeOptions::Settings All;
    read(All);
    Failed |= !Options.set(All);
  }
  template <class Key, class T> void read(std::map<Key, T> &Entries) {
    std::vector<std::pair<Key, T>> List;
    read(List);
    Entries.insert(std::make_move_iterator(List.begin()), std::make_move_iterator(List.end()));
  }
  template <class T> void read(std::optional<T> &Value) {
    if (number())
      read(Value.emplace());
  }
  template <class T> void read(T &Value) {
    if constexpr (IsNumber<T>) {
      Value = static_cast<T>(number());
    } else if constexpr (llvm::is_detected<ElementOf, T>::value) {
      for (uint64_t Count = number(); Count > 0 && !Failed; --Count) {
        typename T::value_type Element{};
        read(Element);
        Value.insert(Value.end(), std::move(Element));
      }
    } else {
      std::apply([this](auto &...Member) { (this->read(Member), ...); }, Members<T>::of(Value));
    }
  }

private:
  uint64_t number() {
    const char *Problem = nullptr;
    unsigned Size = 0;
    uint64_t Value = llvm::decodeULEB128(Rest.bytes_begin(), &Size, Rest.bytes_end(), &Problem);
    Failed |= Problem != nullptr;
    Rest = Rest.substr(Size);
    return Value;
  }

  llvm::StringRef Rest;
  bool Failed = false;
};

template <class... Types> std::string toBytes(const Types &...Values) {
  ArchiveWriter Writer;
  (Writer.write(Values), ...);
  return std::move(Writer.Bytes);
}

template <class T> std::optional<T> fromBytes(llvm::StringRef Bytes) {
  T Value{};
  ArchiveReader Reader(Bytes);
  Reader.read(Value);
  return !Reader.failed() && Reader.rest().empty() ? std::optional<T>(std::move(Value))
                                                   : std::nullopt;
}

/// Sixteen hexadecimal digits that stand for the bytes.
inline std::string digest(llvm::StringRef Bytes) {
  return llvm::utohexstr(llvm::xxh3_64bits(Bytes), /*LowerCase=*/true, /*Width=*/16);
}

} // namespace cu2cl

#endif
