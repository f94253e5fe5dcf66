#include "DeviceLink.h"
#include "Image.h"
#include "Kinds.h"
#include "cu2cl/Abi/Image.h"
#include "cu2cl/Host/Compile.h"
#include "cu2cl/Nvcc/CommandReader.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

struct FoundUnit {
  DeviceUnit Unit;
  /// The host link may never take it.
  bool InArchive;
};

using UnitList = std::vector<FoundUnit>;

Error collectRecords(StringRef Records, bool InArchive, UnitList &Units) {
  Expected<std::vector<DeviceUnit>> Found = readRecords(Records);
  if (!Found)
    return Found.takeError();
  for (DeviceUnit &Unit : *Found)
    if (none_of(Units, [&](const FoundUnit &Known) { return Known.Unit.Symbol == Unit.Symbol; }))
      Units.push_back({std::move(Unit), InArchive});
  return Error::success();
}

Error collectFromObject(MemoryBufferRef Bytes, bool InArchive, UnitList &Units) {
  if (identify_magic(Bytes.getBuffer()) != file_magic::elf_relocatable)
    return Error::success();
  auto Object = object::ObjectFile::createELFObjectFile(Bytes);
  if (!Object)
    return Object.takeError();
  for (const object::SectionRef &Section : (*Object)->sections()) {
    if (expectedToOptional(Section.getName()) != UnitRecordSection)
      continue;
    Expected<StringRef> Records = Section.getContents();
    if (Error Failure = Records ? collectRecords(*Records, InArchive, Units) : Records.takeError())
      return Failure;
  }
  return Error::success();
}

Error collectFromArchive(MemoryBufferRef Bytes, UnitList &Units) {
  auto Archive = object::Archive::create(Bytes);
  if (!Archive)
    return Archive.takeError();
  Error Walk = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Walk)) {
    Expected<MemoryBufferRef> Object = Member.getMemoryBufferRef();
    if (Error Failure = Object ? collectFromObject(*Object, true, Units) : Object.takeError())
      return Failure;
  }
  return Walk;
}

Error collectFromFile(StringRef Path, UnitList &Units) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return errorCodeToError(File.getError());
  if (identify_magic((*File)->getBuffer()) == file_magic::archive)
    return collectFromArchive(**File, Units);
  return collectFromObject(**File, /*InArchive=*/false, Units);
}

Words staticLibraries(const Options &Opts) {
  Words Found;
  for (StringRef Name : Opts.LinkFlags) {
    if (!Name.consume_front("-l"))
      continue;
    std::string File = Name.consume_front(":") ? Name.str() : "lib" + Name.str() + ".a";
    auto Folder = find_if(Opts.LibraryDirectories, [&](StringRef Candidate) {
      return sys::fs::exists(Candidate + "/" + File);
    });
    if (Folder != Opts.LibraryDirectories.end())
      Found.push_back(*Folder + "/" + File);
  }
  return Found;
}

bool finishUnit(const Session &Build, const FoundUnit &Found, const UnitList &Units,
                LinkedImages &Images) {
  DeviceUnit Unit = Found.Unit;
  for (const FoundUnit &Other : Units)
    if (&Other != &Found)
      addLibrary(Unit.Options, Other.Unit.Options);
  Diagnostics Diags;
  Translation Result = translateUnit(Build, Unit, Diags);
  // Should the program use this member after all, its image is an undefined symbol.
  if (Found.InArchive && lacksOnlyDefinitions(Diags)) {
    for (Diagnostic &D : Diags.all())
      D.Level = Severity::Warning;
    return Build.report(Diags);
  }
  if (!Build.report(Diags))
    return false;
  std::optional<std::string> Image = makeImage(Build, Unit, Result);
  if (Image)
    Images[Unit.Symbol] = std::move(*Image);
  return Image.has_value();
}

} // namespace

std::optional<LinkedImages> linkDeviceCode(const Session &Build, const Words &Files) {
  LinkedImages Images;
  if (Build.Opts.DryRun)
    return Images;
  UnitList Units;
  Words Libraries = staticLibraries(Build.Opts);
  for (const std::string &File : concat<const std::string>(Files, Libraries)) {
    if (Error Failure = collectFromFile(File, Units)) {
      Build.fail(diag::BadDeviceObject,
                 "cannot link '" + File + "': " + toString(std::move(Failure)));
      return std::nullopt;
    }
  }
  // As on the host, an object's definition wins over an archive's, wherever that stands.
  std::stable_partition(Units.begin(), Units.end(),
                        [](const FoundUnit &Found) { return !Found.InArchive; });
  bool Linked = true;
  for (const FoundUnit &Found : Units)
    if (Found.Unit.Deferred)
      Linked &= finishUnit(Build, Found, Units, Images);
  return Linked ? std::optional(std::move(Images)) : std::nullopt;
}

bool writeImageObject(Session &Build, const LinkedImages &Images, const std::string &Object) {
  std::string Text;
  raw_string_ostream Out(Text);
  // Weak, because a library and its program may each have linked the same unit.
  for (const auto &[Symbol, Image] : Images) {
    Out << "__attribute__((weak, visibility(\"hidden\"))) const char " << Symbol << "[] = \"";
    Out.write_escaped(Image) << "\";\n__asm__(\"";
    Out.write_escaped(abi::linkerRequests(abi::readImage(Image.c_str()).Manifest)) << "\");\n";
  }
  std::optional<std::string> Source = Build.scratchFile("images.c");
  return Source && Build.write(*Source, Text) &&
         Build.runHostCompiler({"-x", "c", "-w", "-fPIC", "-c", *Source, "-o", Object});
}

} // namespace cu2cl::nvcc
