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

struct BuildFile {
  /// From the input folder.
  std::string Path;
  bool IsCMake = false;
  std::string Text;
};

/// The Makefile or CMakeLists.txt in the source's folder, or in the nearest one above it.
std::optional<BuildFile> nearestBuildFile(const CodeBase &Code, llvm::StringRef Source);

/// The libraries that the file links anywhere, by their plain names, apart from CUDA's and those
/// that every target gets.
std::vector<std::string> librariesOfBuildFile(const BuildFile &File);

/// The name of the one program that the file builds. Empty if its text shows none, or several.
std::string programOfBuildFile(const BuildFile &File);

/// The `-D` and `-std=` flags that a Makefile or a CMakeLists.txt always passes, as far as its
/// text shows without running it. A macro with two values is left out.
std::vector<std::string> flagsOfBuildFile(const BuildFile &File);

} // namespace cu2cl::migrate

#endif
