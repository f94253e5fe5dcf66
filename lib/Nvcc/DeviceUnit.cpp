#include "DeviceUnit.h"
#include "cu2cl/Translate/Stored.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

constexpr const char *Signature = "cu2cl-unit";
constexpr uint64_t Version = 2;

template <class... Types> void readAll(ArchiveReader &Record, Types &...Values) {
  (Record.read(Values), ...);
}

void readFormat1(ArchiveReader &Record, DeviceUnit &Unit) {
  SourceInput &Input = Unit.Options.Input;
  readAll(Record, Unit.Deferred, Unit.Options.Fmad.emplace(), Unit.Options.FastMath,
          Unit.Options.DemoteFp64, Input.Architecture, Input.Path, Input.Directory, Input.Flags,
          Input.Files);
}

} // namespace

std::string writeRecord(const DeviceUnit &Unit) {
  return toBytes(std::string(Signature), Version, Unit.Deferred, codeOptionsOf(Unit.Options),
                 Unit.Options.Input);
}

Expected<std::vector<DeviceUnit>> readRecords(StringRef Bytes) {
  std::vector<DeviceUnit> Units;
  do {
    ArchiveReader Record(Bytes);
    std::string Start;
    uint64_t Found = 0;
    readAll(Record, Start, Found);
    if (Record.failed() || Start != Signature)
      return createStringError("its device code is damaged");
    DeviceUnit &Unit = Units.emplace_back();
    Unit.Options.Relocatable = true;
    if (Found == 1)
      readFormat1(Record, Unit);
    else if (Found == Version)
      readAll(Record, Unit.Deferred, codeOptionsOf(Unit.Options), Unit.Options.Input);
    else
      return createStringError("its device code has format " + Twine(Found) + ", not " +
                               Twine(Version));
    if (Record.failed())
      return createStringError(Record.rest().empty()
                                   ? "its device code is cut short"
                                   : "its device code has an option that this cu2cl lacks");
    Unit.Symbol = imageSymbol(Bytes.drop_back(Record.rest().size()));
    Bytes = Record.rest();
  } while (!Bytes.empty());
  return Units;
}

std::string imageSymbol(StringRef Record) {
  return "cu2cl_needs_device_link_" + utohexstr(xxh3_64bits(Record), /*LowerCase=*/true);
}

} // namespace cu2cl::nvcc
