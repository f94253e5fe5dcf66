// The output mirrors the input. A CUDA source that is compiled once and never included becomes a
// `.cpp` file; any other keeps its name, and each of its units is a small file that includes it.

#include "Paths.h"
#include "Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

std::string withoutExtension(StringRef Path) {
  return Path.drop_back(sys::path::extension(Path).size()).str();
}

/// Files from outside the tree are copied into it, so that it stands alone.
std::string mirroredPath(StringRef Path) {
  if (!isWithin(Path, ".."))
    return Path.str();
  while (isWithin(Path, ".."))
    Path = Path.substr(3);
  return ("external/" + Path).str();
}

/// `Path`, with `_` for what CMake, Make, Ninja or an `#include` would not take as text.
std::string buildablePath(std::string Path) {
  for (size_t Start = 0; Start < Path.size();) {
    StringRef Name = StringRef(Path).substr(Start).split('/').first;
    // In a CMake list, a lone bracket hides the separators after it.
    bool HasLoneBracket = Name.count('[') != Name.count(']') || Name.find(']') < Name.find('[');
    for (auto [Index, C] : enumerate(Name))
      if ((isASCII(C) && !isPrint(C)) || StringRef(";\\\"$:|").contains(C) ||
          (HasLoneBracket && (C == '[' || C == ']')))
        Path[Start + Index] = '_';
    Start += Name.size() + 1;
  }
  return Path;
}

class LayoutPlanner {
public:
  explicit LayoutPlanner(CodeBase &Code) : Code(Code) {
    for (const Unit &U : Code.Units)
      ++UnitCounts[U.File];
  }

  void run() {
    for (const std::string &Folder : make_second_range(Code.Folders))
      Taken.insert(Folder);
    for (bool Outside : {false, true})
      for (InputFile &File : make_second_range(Code.Files))
        if (isWithin(File.Path, "..") == Outside && !File.Diags.hasErrors())
          File.Output = File.IsLibrary  ? File.Path
                        : File.IsSource ? claim(buildablePath(mirroredPath(File.Path)))
                                        : claim(mirroredPath(File.Path));
    for (const TreeLink &Link : Code.Links)
      Taken.insert(Link.Path);
    for (Unit &U : Code.Units)
      placeUnit(U);
    for (Unit &U : Code.Units)
      U.Flags = buildFlags(U);
    addCopiesAndLinks();
  }

private:
  bool isFree(const std::string &Path) const { return !Taken.count(Path); }

  std::string claim(std::string Path) {
    if (isWithin(Path, RuntimeFolder) || isWithin(Path, StateFolder))
      Path.insert(0, "original-");
    while (!Taken.insert(Path).second)
      Path = withoutExtension(Path) + ".original" + sys::path::extension(Path).str();
    return Path;
  }

  void placeUnit(Unit &U) {
    InputFile &File = Code.Files.at(U.File);
    U.HostFile = File.Output;
    if (!U.isCuda())
      return;
    bool InPlace = UnitCounts[U.File] == 1 && !File.IsIncluded && languageOfFile(File.Output);
    bool KeepsName = InPlace && languageOfFile(File.Output) == Language::Cxx;
    auto Names = [&] {
      std::vector<std::string> All = {U.openCLFile(), U.manifestFile(), U.tableFile()};
      if (!KeepsName)
        All.push_back(U.Stem + ".cpp");
      return All;
    };
    U.Stem = withoutExtension(File.Output);
    for (unsigned Try = 1; !all_of(Names(), [&](auto &Name) { return isFree(Name); }); ++Try)
      U.Stem = Try == 1 ? File.Output : File.Output + "." + utostr(Try);
    for (const std::string &Name : Names())
      Taken.insert(Name);
    if (!KeepsName)
      U.HostFile = U.Stem + ".cpp";
    if (InPlace)
      File.Output = U.HostFile;
  }

  /// Nothing for a folder from which the output takes no file.
  std::optional<std::string> placeOfFolder(const std::string &Real) const {
    if (auto Own = Code.Folders.find(Real); Own != Code.Folders.end())
      return buildablePath(Own->second);
    auto Next = Code.Files.lower_bound(Real + "/");
    if (Next == Code.Files.end() || !isWithin(Next->first, Real) || isWithin(Code.Root, Real))
      return std::nullopt;
    return buildablePath(mirroredPath(relativePath(Real, Code.Root)));
  }

  /// A name that is not a path was found on the include path, among the files that the unit read.
  std::string placeOfPreInclude(StringRef Name, const Unit &U) const {
    std::string Real = sys::path::is_absolute(Name) ? realPath(Name) : "/" + Name.str();
    for (const std::string &Read : U.Host.Files)
      if (StringRef(Read).ends_with(Real))
        return "./" + Code.Files.at(Read).Output;
    return Name.str();
  }

  BuildFlags buildFlags(const Unit &U) const {
    BuildFlags Flags;
    Flags.OpenMP = U.Command.OpenMP;
    for (StringRef Flag : U.Command.Input.Flags) {
      if (Flag.consume_front("-I")) {
        if (std::optional<std::string> Folder = placeOfFolder(Flag.str());
            Folder && !is_contained(Flags.IncludeFolders, *Folder))
          Flags.IncludeFolders.push_back(*Folder);
      } else if (Flag.consume_front("-isystem")) {
        Flags.SystemFolders.push_back(Flag.str());
      } else if (Flag.consume_front("-include")) {
        Flags.PreIncludes.push_back(placeOfPreInclude(Flag, U));
      } else if (Flag.consume_front("-std=")) {
        Flags.Standard = Flag.str();
      } else {
        Flags.Macros.push_back(Flag.str());
      }
    }
    if (U.isCuda() && !Flags.PreIncludes.empty())
      Flags.PreIncludes.insert(Flags.PreIncludes.begin(), "cu2cl/migrated.h");
    return Flags;
  }

  void addCopiesAndLinks() {
    for (const auto &[Real, File] : Code.Files)
      if (!File.IsSource && !File.Output.empty())
        Code.Outputs[File.Output] = {"", Real, /*IsCopy=*/true};
    for (const TreeLink &Link : Code.Links) {
      auto File = Code.Files.find(Link.Target);
      std::string Target =
          File != Code.Files.end() ? File->second.Output : Code.Folders.at(Link.Target);
      if (!Target.empty())
        Code.Outputs[Link.Path] = {relativePath(Target, sys::path::parent_path(Link.Path)), "",
                                   /*IsCopy=*/false, /*IsLink=*/true};
    }
  }

  CodeBase &Code;
  std::map<std::string, unsigned> UnitCounts;
  std::set<std::string> Taken = {"CMakeLists.txt", JsonReport.str(), HtmlReport.str()};
};

} // namespace

void layOutTree(CodeBase &Code) { LayoutPlanner(Code).run(); }

} // namespace cu2cl::migrate
