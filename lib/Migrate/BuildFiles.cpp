// Writes the migrated tree's CMakeLists.txt, and adds the runtime that it builds.

#include "Libraries.h"
#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

/// One argument of a CMake command that means `Text`, whatever it holds.
std::string argument(StringRef Text, StringRef Prefix = "") {
  if (Prefix.empty() && !Text.empty() &&
      all_of(Text, [](char C) { return isAlnum(C) || StringRef("_./+-=").contains(C); }))
    return Text.str();
  std::string Quoted = "\"" + Prefix.str();
  for (; !Text.empty(); Text = Text.drop_front())
    if (Text.starts_with("$<"))
      Quoted += "$<1:\\$>";
    else if (StringRef("\\\"$;").contains(Text.front()))
      Quoted += {'\\', Text.front()};
    else
      Quoted += Text.front();
  return Quoted + "\"";
}

/// Units that can share a target's properties.
struct FlagGroup {
  BuildFlags Flags;
  std::vector<const Unit *> Units;

  /// Folders at the end of the search path change nothing for a unit that does not need them.
  bool accept(const Unit &U) {
    const std::vector<std::string> &Ours = Flags.IncludeFolders, &Theirs = U.Flags.IncludeFolders;
    if (Flags.Macros != U.Flags.Macros || Flags.PreIncludes != U.Flags.PreIncludes ||
        !std::equal(Ours.begin(), Ours.begin() + std::min(Ours.size(), Theirs.size()),
                    Theirs.begin()))
      return false;
    if (Theirs.size() > Ours.size())
      Flags.IncludeFolders = Theirs;
    for (const std::string &Folder : U.Flags.SystemFolders)
      if (!is_contained(Flags.SystemFolders, Folder))
        Flags.SystemFolders.push_back(Folder);
    Flags.OpenMP |= U.Flags.OpenMP;
    Units.push_back(&U);
    return true;
  }

  /// The newest standard that a unit asks for, as CMake numbers it. 0 if none does.
  unsigned standard(bool ForC) const {
    auto Year = [](unsigned Number) {
      return Number == 0 ? 0 : Number + (Number < 80 ? 2000 : 1900);
    };
    unsigned Newest = 0;
    for (const Unit *U : Units)
      if (unsigned Number = 0; (U->Command.Kind == Language::C) == ForC) {
        StringRef Digits = StringRef(U->Flags.Standard).take_back(2);
        if (!to_integer(Digits, Number, 10))
          Number = Digits == "2a" ? 20 : Digits == "2b" ? 23 : 0;
        Newest = std::max(Newest, Year(Number));
      }
    return Newest == 0 ? 0 : std::max(Newest, ForC ? 1990U : 2014U) % 100;
  }
};

/// A tree that has the old name keeps it, or its user would have an edited build to merge.
StringRef embedFunction(const CodeBase &Code) {
  if (std::string Path = Code.OutputRoot + "/CMakeLists.txt"; sys::fs::is_regular_file(Path))
    if (ErrorOr<std::string> Text = readFile(Path);
        Text && StringRef(*Text).contains("\ncu2cl_embed_kernels("))
      return "cu2cl_embed_kernels";
  return "cu2cl_embed_image";
}

class CMakeWriter {
public:
  explicit CMakeWriter(const CodeBase &Code) : Code(Code), Out(Text) {}

  std::string write() {
    bool HasC = any_of(Code.Units, [](const Unit &U) { return U.Command.Kind == Language::C; });
    Out << "# Written by `cu2cl migrate`, and yours to edit. It needs OpenCL and a C++ compiler.\n"
           "cmake_minimum_required(VERSION 3.16)\n";
    command("project", "migrated",
            HasC ? Words{"LANGUAGES", "C", "CXX"} : Words{"LANGUAGES", "CXX"});
    Out << "\ninclude(" << RuntimeFolder << "/cu2cl.cmake)\n";
    if (any_of(make_second_range(Code.Files), [](const InputFile &File) {
          return File.IsLibrary && StringRef(File.Path).contains("/thrust/");
        }))
      Out << "include(" << RuntimeFolder << "/thrust.cmake)\n";
    if (any_of(CudaLibraries, [&](const CudaLibrary &Library) {
          return any_of(Code.Units, [&](const Unit &U) { return callsLibrary(U, Library); });
        }))
      Out << "include(" << RuntimeFolder << "/libraries.cmake)\n";
    if (any_of(Code.Units, [](const Unit &U) { return U.Flags.OpenMP; }))
      Out << "find_package(OpenMP REQUIRED)\n";
    for (const Target &T : Code.Targets)
      writeTarget(T);
    return std::move(Text);
  }

private:
  using Words = std::vector<std::string>;

  void command(StringRef Name, const Twine &Subject, const Words &Arguments) {
    if (Arguments.empty())
      return;
    constexpr size_t LineWidth = 100;
    std::string Start = (Name + "(" + Subject).str(), Line = Start + " " + join(Arguments, " ");
    Out << (Line.size() < LineWidth ? Line : Start + "\n  " + join(Arguments, "\n  ")) << ")\n";
  }

  static Words arguments(const Words &Texts) {
    Words Result;
    for (const std::string &Each : Texts)
      Result.push_back(argument(Each));
    return Result;
  }

  void writeTarget(const Target &T) {
    std::vector<FlagGroup> Groups;
    for (const Unit *U : T.Units)
      if (none_of(Groups, [&](FlagGroup &Group) { return Group.accept(*U); }))
        Groups.push_back({U->Flags, {U}});
    Out << "\n";
    std::string Kind = T.IsProgram ? "" : " STATIC";
    // One target that cannot be built should not keep the others from being built.
    if (!T.Builds &&
        any_of(Code.Targets, [](const Target &Other) { return Other.IsProgram && Other.Builds; })) {
      Kind += " EXCLUDE_FROM_ALL";
      Out << "message(WARNING \"" << T.Name << " is built only on request: see " << HtmlReport
          << "\")\n";
    }
    Words Libraries(T.Libraries.begin(), T.Libraries.end());
    for (auto [Index, Group] : enumerate(drop_begin(Groups))) {
      Libraries.push_back(T.Name + ".part" + utostr(Index + 2));
      writeGroup("add_library", Libraries.back(), " OBJECT EXCLUDE_FROM_ALL", Group, {});
    }
    writeGroup(T.IsProgram ? "add_executable" : "add_library", T.Name, Kind, Groups.front(),
               Libraries);
    command("cu2cl_link_if_found", T.Name, T.OuterLibraries);
  }

  void writeGroup(StringRef Command, const std::string &Name, StringRef Kind,
                  const FlagGroup &Group, Words Libraries) {
    Words Sources;
    for (const Unit *U : Group.Units)
      Sources.push_back(argument(U->HostFile));
    command(Command, Name + Kind, Sources);
    for (const Unit *U : Group.Units) {
      bool IsC = U->Command.Kind == Language::C;
      if (languageOfFile(U->HostFile) != (IsC ? Language::C : Language::Cxx))
        command("set_source_files_properties", argument(U->HostFile),
                {"PROPERTIES", "LANGUAGE", IsC ? "C" : "CXX"});
      if (U->hasImage())
        command(EmbedFunction, Name,
                arguments({imageSymbol(*U), U->openCLFile(), U->manifestFile()}));
    }
    writeFlags(Name + " PRIVATE", Group.Flags);
    command("target_include_directories", Name + " SYSTEM PRIVATE",
            arguments(Group.Flags.SystemFolders));
    for (bool ForC : {true, false})
      if (unsigned Standard = Group.standard(ForC))
        command("set_target_properties", Name,
                {"PROPERTIES", ForC ? "C_STANDARD" : "CXX_STANDARD", utostr(Standard)});
    for (const CudaLibrary &Library : CudaLibraries)
      if (any_of(Group.Units, [&](const Unit *U) { return callsLibrary(*U, Library); }))
        Libraries.push_back("cu2cl::" + Library.Name.str());
    Libraries.emplace_back("cu2cl::runtime");
    if (Group.Flags.OpenMP)
      Libraries.emplace_back("cu2cl::openmp");
    command("target_link_libraries", Name + " PRIVATE", Libraries);
  }

  void writeFlags(const std::string &Subject, const BuildFlags &Flags) {
    command("target_include_directories", Subject, arguments(Flags.IncludeFolders));
    // CMake sorts definitions, and drops those that take parameters.
    bool ArePlain = all_of(Flags.Macros, [](StringRef Macro) {
      return Macro.starts_with("-D") && Macro.find_first_of("(#") == StringRef::npos;
    });
    Words Definitions, Options;
    for (StringRef Macro : Flags.Macros)
      (ArePlain ? Definitions : Options).push_back(argument(Macro.substr(ArePlain ? 2 : 0)));
    for (StringRef File : Flags.PreIncludes)
      Options.push_back(File.consume_front("./")
                            ? argument(File, "-include${CMAKE_CURRENT_SOURCE_DIR}/")
                            : argument(File, "-include"));
    command("target_compile_definitions", Subject, Definitions);
    command("target_compile_options", Subject, Options);
  }

  const CodeBase &Code;
  StringRef EmbedFunction = embedFunction(Code);
  std::string Text;
  raw_string_ostream Out;
};

} // namespace

std::vector<std::string> copyFolder(const std::string &From, const Twine &To, CodeBase &Code) {
  std::vector<std::string> Files;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator It(From + "/", Failure), End; It != End && !Failure;
       It.increment(Failure))
    // That folder gives other names to headers that are copied anyway.
    if (It->path() == headersDirectory() + "/cccl")
      It.no_push();
    else if (sys::fs::is_regular_file(It->path()))
      Files.push_back(It->path());
  if (Failure)
    Code.Diags.error(diag::UnreadableFile, {From}, "cannot list the folder: " + Failure.message());
  for (const std::string &File : Files)
    if (sys::path::filename(File) != "CMakeLists.txt" && sys::path::extension(File) != ".cu")
      Code.Outputs.try_emplace((To + "/" + relativePath(File, From)).str(),
                               OutputFile{"", File, /*IsCopy=*/true});
  return Files;
}

std::string templatesDirectory() { return installPrefix() + "/share/cu2cl/migrate"; }

void addBuildFiles(CodeBase &Code) {
  Code.Outputs["CMakeLists.txt"].Bytes = CMakeWriter(Code).write();
  copyFolder(templatesDirectory() + "/runtime", RuntimeFolder, Code);
  copyFolder(headersDirectory(), RuntimeHeaders, Code);
  for (const char *Part : {"runtime", "runtime-needs"})
    copyFolder(installPrefix() + "/share/cu2cl/" + Part, RuntimeFolder + "/src", Code);
}

} // namespace cu2cl::migrate
