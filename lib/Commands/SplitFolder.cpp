#include "SplitFolder.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace cu2cl {
namespace {

std::string contentsOf(const std::string &Path) {
  ErrorOr<std::string> Text = sys::fs::is_regular_file(Path) ? readFile(Path) : std::string();
  return Text ? std::move(*Text) : "";
}

void addIncludes(const std::string &Folder, const std::string &Name, std::set<std::string> &Found) {
  std::string Text = contentsOf(Folder + Name);
  for (StringRef Line : llvm::split(Text, '\n'))
    if (std::optional<std::string> Path = includedPath(Line); Path && Found.insert(*Path).second)
      addIncludes(Folder, *Path, Found);
}

std::set<std::string> includedByOthers(const std::string &Folder, StringRef Own) {
  std::set<std::string> Found;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End; Entry != End && !Failure;
       Entry.increment(Failure))
    if (StringRef Name = sys::path::filename(Entry->path()); Name.ends_with(".cl") && Name != Own)
      addIncludes(Folder, Name.str(), Found);
  return Found;
}

} // namespace

SplitFiles splitForFolder(PartedProgram Program, StringRef Input, StringRef Output) {
  auto Identify = [](StringRef Source) {
    SmallString<128> Real;
    return sys::fs::real_path(Source, Real) ? Source.str() : Real.str().str();
  };
  StringMap<std::string> Sources;
  for (Part &P : Program.Parts) {
    auto [Entry, IsNew] = Sources.try_emplace(P.Where.File);
    if (IsNew && !P.Where.File.empty())
      Entry->second = Identify(P.Where.File);
    P.Where.File = Entry->second;
  }
  SplitUnit Unit{&Program, Identify(Input), sys::path::filename(Output).str()};
  std::string Folder = sys::path::parent_path(absolutePath(Output)).str() + "/";
  std::set<std::string> Shared = includedByOthers(Folder, Unit.Path), Taken;
  SplitPlaces Places{[](StringRef) { return ""; },
                     [&](const std::string &Path) { return Taken.count(Path) != 0; }};
  // A file's text has the names of others in it, so one that gives way can make more do so.
  for (size_t Known = 0;; Known = Taken.size()) {
    SplitFiles Files = split(Unit, Places);
    for (const auto &[Path, File] : Files) {
      std::string Old = contentsOf(Folder + Path);
      bool IsReplaceable =
          StringRef(Old).split('\n').first.rtrim().ends_with("by cu2cl.") && !Shared.count(Path);
      if (Path != Unit.Path && sys::fs::exists(Folder + Path) && Old != File.Text && !IsReplaceable)
        Taken.insert(Path);
    }
    if (Taken.size() == Known)
      return Files;
  }
}

} // namespace cu2cl
