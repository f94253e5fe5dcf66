#include "DeviceUnit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

constexpr StringLiteral Signature = "cu2cl-unit";
constexpr uint64_t Version = 1;

class Writer {
public:
  explicit Writer(std::string &Bytes) : Out(Bytes) {}

  void field(uint64_t Number) { encodeULEB128(Number, Out); }
  void field(StringRef Text) {
    field(Text.size());
    Out << Text;
  }
  void field(const std::pair<const std::string, std::string> &File) {
    field(File.first);
    field(File.second);
  }
  template <typename Container> void list(const Container &Items) {
    field(Items.size());
    for (const auto &Item : Items)
      field(Item);
  }

private:
  raw_string_ostream Out;
};

/// After the first fault, all that it reads is empty.
class Reader {
public:
  explicit Reader(StringRef Bytes) : Data(Bytes, /*IsLittleEndian=*/true, 8) {}

  uint64_t number() { return Data.getULEB128(Cursor); }
  std::string text() { return Data.getBytes(Cursor, number()).str(); }
  template <typename Number> void field(Number &Value) { Value = static_cast<Number>(number()); }
  void field(std::string &Text) { Text = text(); }
  void list(std::vector<std::string> &Items) {
    for (uint64_t Count = number(); Count && Cursor; --Count)
      Items.push_back(text());
  }
  void list(std::map<std::string, std::string> &Files) {
    for (uint64_t Count = number(); Count && Cursor; --Count)
      field(Files[text()]);
  }

  bool atEnd() { return Data.eof(Cursor); }
  bool failed() { return errorToBool(Cursor.takeError()); }

private:
  DataExtractor Data;
  DataExtractor::Cursor Cursor{0};
};

/// The fields in their stored order, for reading and for writing.
template <typename Stream, typename Unit> void transfer(Stream &Record, Unit &Device) {
  Record.field(Device.Deferred);
  Record.field(Device.FuseMultiplyAdd);
  Record.field(Device.Options.FastMath);
  Record.field(Device.Options.DemoteFp64);
  Record.field(Device.Options.Input.Architecture);
  Record.field(Device.Options.Input.Path);
  Record.field(Device.Options.Input.Directory);
  Record.list(Device.Options.Input.Flags);
  Record.list(Device.Options.Input.Files);
}

} // namespace

std::string writeRecord(const DeviceUnit &Unit) {
  std::string Bytes;
  Writer Record(Bytes);
  Record.field(Signature);
  Record.field(Version);
  transfer(Record, Unit);
  return Bytes;
}

Expected<std::vector<DeviceUnit>> readRecords(StringRef Bytes) {
  std::vector<DeviceUnit> Units;
  Reader Record(Bytes);
  do {
    bool Signed = Record.text() == Signature;
    uint64_t Found = Record.number();
    if (Record.failed() || !Signed)
      return createStringError("its device code is damaged");
    if (Found != Version)
      return createStringError("its device code has format " + Twine(Found) + ", not " +
                               Twine(Version));
    DeviceUnit &Unit = Units.emplace_back();
    Unit.Options.Relocatable = true;
    transfer(Record, Unit);
    if (Record.failed())
      return createStringError("its device code is cut short");
  } while (!Record.atEnd());
  return Units;
}

std::string imageSymbol(const DeviceUnit &Unit) {
  return "cu2cl_needs_device_link_" + utohexstr(xxh3_64bits(writeRecord(Unit)), /*LowerCase=*/true);
}

} // namespace cu2cl::nvcc
