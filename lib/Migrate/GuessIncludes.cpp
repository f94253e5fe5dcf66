#include "Guesses.h"
#include "Paths.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {

IncludeGuesser::IncludeGuesser(const CodeBase &Code)
    : Code(Code), SystemFolders(systemIncludeDirectories()) {
  for (const std::string &File : make_first_range(Code.Files))
    ByName[sys::path::filename(File).lower()].push_back(File);
}

std::optional<IncludeGuesser::Match>
IncludeGuesser::find(const std::string &Includer, std::string Name, bool Quoted, StringRef Near,
                     const std::vector<std::string> &Known) const {
  replace(Name, '\\', '/');
  auto Named = ByName.find(sys::path::filename(Name).lower());
  if (Named == ByName.end())
    return std::nullopt;
  auto IsIn = [&](StringRef Folder) { return sys::fs::is_regular_file(Folder + "/" + Name); };
  std::vector<std::string> Searched = Known;
  if (Quoted)
    Searched.insert(Searched.begin(), sys::path::parent_path(Includer).str());
  for (const std::string &Folder : Searched)
    if (IsIn(Folder))
      return Match{realPath(Folder + "/" + Name), ""};
  // A project's `time.h` or `cuda.h` is not what `<time.h>` or "cuda.h" elsewhere means.
  if (Quoted ? IsIn(headersDirectory()) : any_of(SystemFolders, IsIn))
    return std::nullopt;

  SmallString<128> Tail(Name);
  sys::path::remove_dots(Tail, /*remove_dot_dot=*/true);
  auto Rank = [&](StringRef File) {
    return std::pair(!File.ends_with(Tail), distance(Near, File));
  };
  std::optional<Match> Best;
  for (const std::string &File : Named->second) {
    if (Quoted && StringRef(File).equals_insensitive(normalPath(Name, Searched.front())))
      return Match{File, ""};
    if (File != Includer && StringRef(File).ends_with_insensitive(("/" + Tail).str()) &&
        (!Best || Rank(File) < Rank(Best->File)))
      Best = Match{File, File.substr(0, File.size() - Tail.size() - 1)};
  }
  return Best;
}

std::vector<std::string> IncludeGuesser::includedBy(const std::string &File) const {
  std::vector<std::string> Found;
  for (const auto &[Name, Quoted] : Code.Files.at(File).Outline.Includes)
    if (std::optional<Match> Header = find(File, Name, Quoted, File, {});
        Header && Header->File != File && Code.Files.count(Header->File))
      Found.push_back(Header->File);
  return Found;
}

std::vector<std::string> IncludeGuesser::foldersFor(const std::string &File,
                                                    const std::vector<std::string> &Known) const {
  std::vector<std::string> Folders, Pending = {File};
  std::set<std::string> Seen = {File};
  while (!Pending.empty()) {
    std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const auto &[Name, Quoted] : Code.Files.at(Includer).Outline.Includes) {
      std::optional<Match> Header = find(Includer, Name, Quoted, File, Known);
      if (!Header)
        continue;
      if (!Header->Folder.empty() && !is_contained(Folders, Header->Folder))
        Folders.push_back(Header->Folder);
      if (Code.Files.count(Header->File) && Seen.insert(Header->File).second)
        Pending.push_back(Header->File);
    }
  }
  sort(Folders, [&](const std::string &A, const std::string &B) {
    return std::pair(distance(File, A + "/"), A) < std::pair(distance(File, B + "/"), B);
  });
  return Folders;
}

} // namespace cu2cl::migrate
