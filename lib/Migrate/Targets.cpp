// Targets are the database's where it names them. Otherwise each `main` makes a program of the
// units that it needs, and what no program needs becomes a library.

#include "Guesses.h"
#include "Linker.h"
#include "Paths.h"
#include "Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

bool isBroken(const Unit *U) { return !U->HostCompiles; }

class TargetFinder {
public:
  explicit TargetFinder(CodeBase &Code)
      : Code(Code), Index(Code.Units, &host::UnitAnalysis::HostSymbols) {}

  void run() {
    addDatabaseTargets();
    addPrograms();
    addLeftovers();
    for (Target &T : Code.Targets) {
      findLibraries(T);
      guessOuterLibraries(T);
    }
    excuseUnusedFiles();
  }

private:
  Target &add(std::string Wanted, bool IsProgram, std::vector<const Unit *> Units) {
    Wanted = identifier(Wanted, "+-");
    if (Wanted.empty() || Wanted.front() == '-')
      Wanted.insert(0, "project");
    std::string Name = Wanted;
    for (unsigned Count = 2; !Names.insert(Name).second; ++Count)
      Name = Wanted + "_" + utostr(Count);
    Placed.insert(Units.begin(), Units.end());
    return Code.Targets.emplace_back(Target{Name, IsProgram, std::move(Units)});
  }

  void addDatabaseTargets() {
    std::map<std::string, std::vector<const Unit *>> ByName;
    for (const Unit &U : Code.Units)
      for (const std::string &Name : U.Targets)
        if (std::vector<const Unit *> &Units = ByName[Name]; !is_contained(Units, &U))
          Units.insert(U.hasMain() ? Units.begin() : Units.end(), &U);
    for (auto &[Name, Units] : ByName)
      add(Name, Units.front()->hasMain(), Units);
  }

  /// `tools/sort.cu` makes `sort`, and `particles/src/main.cpp` makes `particles`.
  std::string programName(const Unit &Main) const {
    StringRef Path = Main.Command.Input.Path, Name = sys::path::stem(Path);
    while (is_contained({"main", "src", "source"}, Name.lower()) && Path != Code.Root)
      Name = sys::path::filename(Path = sys::path::parent_path(Path));
    if (!Names.count(Name.str()))
      return Name.str();
    return (sys::path::filename(sys::path::parent_path(Path)) + "_" + Name).str();
  }

  void addPrograms() {
    std::vector<const Unit *> Mains;
    for (const Unit &U : Code.Units)
      if (U.IsBuilt && U.hasMain() && !Placed.count(&U))
        Mains.push_back(&U);
    std::map<const Unit *, std::vector<const Unit *>> Programs;
    std::set<const Unit *> Needed = Placed;
    for (const Unit *Main : Mains)
      for (const Unit *U : Programs[Main] = Index.closure({Main}))
        Needed.insert(U);
    // Nothing refers to a self-registering test or plug-in, yet it belongs to the nearest program.
    for (const Unit &U : Code.Units)
      if (U.IsBuilt && U.Host.RunsCodeAtStart && !Needed.count(&U) && !Mains.empty()) {
        std::vector<const Unit *> &Program = Programs[*min_element(Mains, [&](auto *A, auto *B) {
          return distance(U.File, A->File) < distance(U.File, B->File);
        })];
        if (!clashes(U, Program))
          Program.push_back(&U);
      }
    std::map<const Unit *, std::string> Original = originalNames(Mains);
    for (const Unit *Main : Mains)
      add(Original[Main].empty() ? programName(*Main) : Original[Main], true,
          Index.closure(Programs[Main]));
  }

  /// A build file names a program only if no other `main` is nearest to it.
  std::map<const Unit *, std::string> originalNames(const std::vector<const Unit *> &Mains) const {
    std::map<std::string, const Unit *> FirstUsers;
    std::map<const Unit *, std::string> Found;
    for (const Unit *Main : Mains)
      if (std::optional<BuildFile> File = nearestBuildFile(Code, Main->File)) {
        auto [User, IsFirst] = FirstUsers.try_emplace(File->Path, Main);
        Found[User->second] = IsFirst ? programOfBuildFile(*File) : "";
      }
    return Found;
  }

  static bool clashes(const Unit &U, const std::vector<const Unit *> &Program) {
    return any_of(Program, [&](const Unit *Other) {
      return any_of(U.Host.HostSymbols.Defined, [&](const std::string &Symbol) {
        return Other->Host.HostSymbols.Defined.count(Symbol) != 0;
      });
    });
  }

  /// Beside programs, a broken file that none of them needs must not stop the build.
  void addLeftovers() {
    bool IsAlone = Code.Targets.empty();
    std::vector<const Unit *> Left;
    for (const Unit &U : Code.Units)
      if (U.IsBuilt && !Placed.count(&U) && (IsAlone || !isBroken(&U)))
        Left.push_back(&U);
    if (!Left.empty())
      add(sys::path::filename(Code.Root).str() + (IsAlone ? "" : "_unused"), false, Left);
  }

  void findLibraries(Target &T) const {
    T.Builds = none_of(T.Units, isBroken);
    std::vector<const Unit *> All = Index.closure(T.Units);
    for (const Unit *Needed : drop_begin(All, T.Units.size())) {
      auto Library = find_if(Code.Targets, [&](const Target &Other) {
        return !Other.IsProgram && is_contained(Other.Units, Needed);
      });
      if (Library == Code.Targets.end())
        continue;
      T.Libraries.insert(Library->Name);
      T.Builds &= none_of(Library->Units, isBroken);
    }
  }

  void guessOuterLibraries(Target &T) const {
    std::set<StringRef> Folders;
    for (const Unit *U : T.Units)
      if (Folders.insert(sys::path::parent_path(U->File)).second)
        if (std::optional<BuildFile> File = nearestBuildFile(Code, U->File))
          for (const std::string &Name : librariesOfBuildFile(*File))
            if (!Names.count(Name) && !is_contained(T.OuterLibraries, Name))
              T.OuterLibraries.push_back(Name);
  }

  void excuseUnusedFiles() {
    for (Unit &U : Code.Units)
      if (!U.isCuda() && U.Host.HadErrors && !Placed.count(&U))
        for (Diagnostic &D : U.Diags.all())
          if (D.Kind == &diag::HostCodeError)
            D.Level = Severity::Warning;
  }

  CodeBase &Code;
  SymbolIndex Index;
  std::set<const Unit *> Placed;
  /// CMake reserves these, or links libraries by them.
  std::set<std::string> Names = {"all",
                                 "clean",
                                 "help",
                                 "install",
                                 "package",
                                 "test",
                                 "depend",
                                 "preinstall",
                                 "edit_cache",
                                 "rebuild_cache",
                                 "m",
                                 "pthread",
                                 "Makefile",
                                 "CMakeFiles",
                                 "cu2cl_runtime",
                                 "cu2cl-images",
                                 RuntimeFolder.str()};
};

} // namespace

void findTargets(CodeBase &Code) { TargetFinder(Code).run(); }

} // namespace cu2cl::migrate
