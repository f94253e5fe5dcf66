// Flags for a file that no compilation database describes.

#ifndef CU2CL_MIGRATE_GUESSES_H
#define CU2CL_MIGRATE_GUESSES_H

#include "CodeBase.h"
#include "llvm/ADT/StringMap.h"

namespace cu2cl::migrate {

/// Matches `#include` names, in active and inactive branches alike, with the tree's files.
class IncludeGuesser {
public:
  explicit IncludeGuesser(const CodeBase &Code);

  /// The real paths of the files that this one names.
  std::vector<std::string> includedBy(const std::string &File) const;

  /// The include folders that the file and its headers need beyond `Known`, nearest first.
  std::vector<std::string> foldersFor(const std::string &File,
                                      const std::vector<std::string> &Known) const;

private:
  struct Match {
    std::string File;
    /// The folder to search, or empty if the file is found from its includer.
    std::string Folder;
  };

  std::optional<Match> find(const std::string &Includer, std::string Name, bool Quoted,
                            llvm::StringRef Near, const std::vector<std::string> &Known) const;

  const CodeBase &Code;
  /// The real paths of the files, by their names in lower case.
  llvm::StringMap<std::vector<std::string>> ByName;
  std::vector<std::string> SystemFolders;
};

/// The `-D` and `-std=` flags that a Makefile or a CMakeLists.txt always passes, as far as its
/// text shows without running it. A macro with two values is left out.
std::vector<std::string> flagsOfBuildFile(llvm::StringRef Name, llvm::StringRef Text);

} // namespace cu2cl::migrate

#endif
