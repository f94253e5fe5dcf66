#include "cu2cl/Recording/Recording.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cxxabi.h>

namespace cu2cl::recording {
namespace {

bool isWhole(const Data &Bytes, const Pack &File) {
  uint64_t Left = Bytes.Size;
  for (uint64_t Place : Bytes.Blocks) {
    auto Found = File.entries().find(Place);
    if (!Left || Found == File.entries().end() ||
        Found->second.Size != std::min<uint64_t>(Left, BlockBytes))
      return false;
    Left -= Found->second.Size;
  }
  return Left == 0;
}

bool isSound(const Launch &Each, const RecordedProcess &Whole) {
  auto IsSound = [&](const Region &Memory) {
    return Memory.size() && Memory.size() == Memory.After.Size &&
           Memory.Address < UINT64_MAX - Memory.size() && isWhole(Memory.Before, Whole.File) &&
           isWhole(Memory.After, Whole.File);
  };
  return Each.Module < Whole.Modules.size() && isWhole(Each.Printed, Whole.File) &&
         isWhole(Each.Manifest, Whole.File) && isWhole(Each.Source, Whole.File) &&
         std::all_of(Each.Regions.begin(), Each.Regions.end(), IsSound);
}

/// Takes the digits from the start of `Text`. Gives 0 if there are none.
uint64_t takeNumber(std::string_view &Text) {
  uint64_t Number = 0;
  Text.remove_prefix(std::from_chars(Text.data(), Text.data() + Text.size(), Number).ptr -
                     Text.data());
  return Number;
}

} // namespace

RecordedProcess::RecordedProcess(const std::string &Path) : File(Pack::open(Path)) {
  std::string Bytes;
  for (const auto &[Place, Entry] : File.entries()) {
    if (Entry.Kind == EntryKind::Block)
      continue;
    File.read(Place, Bytes);
    try {
      // Each entry for the process replaces the one before.
      if (Entry.Kind == EntryKind::Process)
        static_cast<Process &>(*this) = decode<Process>(Bytes);
      else if (!isSound(Launches.emplace_back(decode<Launch>(Bytes)), *this))
        throw Problem("it names data that is not there");
    } catch (const Problem &Cause) {
      File.reportDamage("at byte " + std::to_string(Place) + ", " + Cause.what());
    }
  }
}

void RecordedProcess::checkBlocks() const {
  std::string Bytes;
  for (const auto &Entry : File.entries())
    File.read(Entry.first, Bytes);
}

uint64_t parseLimit(std::string_view Text) {
  if (Text == "all")
    return UINT64_MAX;
  uint64_t Number = takeNumber(Text);
  for (auto [Unit, Shift] : {std::pair("", 0), {"K", 10}, {"M", 20}, {"G", 30}})
    if (Text == Unit && Number <= UINT64_MAX >> Shift)
      return Number << Shift;
  return 0;
}

std::string sourceName(const std::string &Symbol) {
  // With separate compilation, nvcc puts `__nv_static_LENGTH_FILE_` before what is a file's own.
  constexpr std::string_view Static = "__nv_static_", Internal = "_INTERNAL_";
  std::string_view Rest = Symbol;
  if (Rest.substr(0, Static.size()) == Static) {
    Rest.remove_prefix(Static.size());
    uint64_t Length = takeNumber(Rest);
    Rest.remove_prefix(std::min<uint64_t>(Length + 2, Rest.size()));
  }
  std::string Name(Rest);
  if (Rest.substr(0, 2) != "_Z")
    return Name;
  if (char *Demangled = __cxxabiv1::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr)) {
    Name = Demangled;
    std::free(Demangled);
  }
  // It also puts such things in a namespace of the file's.
  for (size_t Start, End; (Start = Name.find(Internal)) != std::string::npos &&
                          (End = Name.find("::", Start)) != std::string::npos;)
    Name.erase(Start, End + 2 - Start);
  return Name;
}

} // namespace cu2cl::recording
