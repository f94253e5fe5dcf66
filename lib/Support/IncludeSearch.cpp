#include "IncludeSearch.h"

#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using namespace llvm;

namespace cu2cl {
namespace {

/// Sorted, so that the same input always finds the same file.
std::vector<std::string> entriesOf(const Twine &Directory) {
  std::vector<std::string> Entries;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Directory, Failure), End; It != End && !Failure;
       It.increment(Failure))
    Entries.push_back(It->path());
  sort(Entries);
  return Entries;
}

std::optional<std::string> findIgnoringCase(StringRef Directory, StringRef Name) {
  std::string Found;
  for (StringRef Part : split(Name, '/')) {
    std::string Parent = (Directory + "/" + Found).str();
    if (sys::fs::exists(Parent + Part)) {
      Found += Part.str() + "/";
      continue;
    }
    std::vector<std::string> Entries = entriesOf(Parent);
    auto Match = find_if(Entries, [&](StringRef Entry) {
      return sys::path::filename(Entry).equals_insensitive(Part);
    });
    if (Match == Entries.end())
      return std::nullopt;
    Found += sys::path::filename(*Match).str() + "/";
  }
  Found.pop_back();
  if (!sys::fs::is_regular_file(Directory + "/" + Found))
    return std::nullopt;
  return Found;
}

std::string withForwardSlashes(StringRef Name) {
  std::string Result;
  for (char C : Name)
    if (C != '\\')
      Result += C;
    else if (!StringRef(Result).ends_with("/"))
      Result += '/';
  return Result;
}

} // namespace

std::vector<std::string> systemIncludeDirectories() {
  std::vector<std::string> Result = {headersDirectory(), CU2CL_CLANG_HEADERS_DIR,
                                     "/usr/local/include", "/usr/include",
                                     "/usr/include/" CU2CL_MULTIARCH};
  append_range(Result, entriesOf("/usr/include/c++"));
  for (const char *Variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    if (const char *List = std::getenv(Variable))
      for (StringRef Directory : split(List, ':'))
        Result.push_back(absolutePath(Directory));
  return Result;
}

IncludeSearch::IncludeSearch(const SourceInput &Input) {
  for (size_t I = 0; I < Input.Flags.size(); ++I) {
    StringRef Flag = Input.Flags[I];
    if (!Flag.consume_front("-I") && !Flag.consume_front("-isystem") &&
        !Flag.consume_front("-iquote") && !Flag.consume_front("-idirafter"))
      continue;
    if (Flag.empty() && I + 1 < Input.Flags.size())
      Flag = Input.Flags[++I];
    Directories.push_back(absolutePath(Flag, Input.Directory));
  }
  append_range(Directories, systemIncludeDirectories());
  append_range(MemoryFiles, make_first_range(Input.Files));
}

bool IncludeSearch::exists(StringRef Directory, StringRef Name) const {
  std::string Path = absolutePath(Name, Directory);
  return is_contained(MemoryFiles, Path) || sys::fs::is_regular_file(Path);
}

std::string IncludeSearch::spell(StringRef Name, bool Quoted, StringRef Includer) const {
  std::string Portable = withForwardSlashes(Name);
  SmallVector<StringRef> Path(Directories.begin(), Directories.end());
  if (Quoted)
    Path.insert(Path.begin(), sys::path::parent_path(Includer));
  if (Portable.empty() ||
      any_of(Path, [&](StringRef Directory) { return exists(Directory, Portable); }))
    return Portable;
  for (StringRef Directory : Path)
    if (std::optional<std::string> Found = findIgnoringCase(Directory, Portable))
      // A project's `Mpi.h` that wraps a missing `<mpi.h>` must not include itself.
      if (!sys::fs::equivalent(Directory + "/" + *Found, Includer))
        return *Found;
  return Portable;
}

} // namespace cu2cl
