// Resolves each program's symbols among its own files, and asks the system's linker for the rest.

#include "Libraries.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

using Words = std::vector<std::string>;

class SystemLinker {
public:
  bool isInstalled(StringRef Library) {
    const std::optional<ProcessResult> &Probe = link({}, {"-l" + Library.str()});
    return Probe && Probe->succeeded();
  }

  /// Those that the libraries lack. Nothing if the linker cannot tell.
  std::optional<Words> missing(const Words &Symbols, const Words &Libraries, bool OpenMP) {
    // As cu2cl.cmake links, which leaves out a library that is not installed.
    Words Flags = {"-pthread"};
    if (OpenMP)
      Flags.emplace_back("-fopenmp");
    for (StringRef Name : concat<const std::string>(Libraries, Standard))
      if (isInstalled(Name))
        Flags.push_back("-l" + Name.str());
    const std::optional<ProcessResult> &Result = link(Symbols, Flags);
    if (!Result || Result->succeeded())
      return Result ? std::optional(Words()) : std::nullopt;
    // Linkers word it differently, but each names the symbol.
    SmallVector<StringRef> Mentioned;
    SplitString(Result->Output, Mentioned, " \t\n`'\"");
    Words Missing;
    copy_if(Symbols, std::back_inserter(Missing),
            [&](StringRef Symbol) { return is_contained(Mentioned, Symbol); });
    return Missing.empty() ? std::nullopt : std::optional(Missing);
  }

private:
  const std::optional<ProcessResult> &link(const Words &Symbols, const Words &Flags) {
    constexpr unsigned Seconds = 120;
    auto [Entry, IsNew] = Results.try_emplace({Symbols, Flags});
    if (!IsNew || !Compiler)
      return Entry->second;
    std::string Stub = ".data\n.globl main\nmain:\n";
    for (const std::string &Symbol : Symbols)
      Stub += ".quad \"" + Symbol + "\"\n";
    std::optional<ScratchDirectory> Scratch = expectedToOptional(ScratchDirectory::create());
    if (!Scratch || errorToBool(writeFileAtomically(Scratch->path("stub.s"), Stub)))
      return Entry->second;
    Words Command = {*Compiler, Scratch->path("stub.s"), "-Wl,--no-demangle,-z,noexecstack", "-o",
                     Scratch->path("program")};
    append_range(Command, Flags);
    return Entry->second = expectedToOptional(runProcess(Command, Seconds, *Scratch));
  }

  const Words Standard = {"OpenCL"};
  ErrorOr<std::string> Compiler = sys::findProgramByName("c++");
  std::map<std::pair<Words, Words>, std::optional<ProcessResult>> Results;
};

class ProgramLink {
public:
  ProgramLink(CodeBase &Code, Target &Program) : Code(Code), Program(Program) {}

  void run(SystemLinker &Linker) {
    std::vector<const Unit *> Members = libraryMembers();
    if (any_of(concat<const Unit *>(Program.Units, Members),
               [](const Unit *U) { return !U->Object; }))
      return;
    for (const Unit *U : Program.Units)
      add(*U);
    // A library gives only the files that something needs.
    for (size_t Count = 0; std::exchange(Count, Linked.size()) < Linked.size();)
      for (const Unit *Member : Members)
        if (!is_contained(Linked, Member) && isNeeded(*Member))
          add(*Member);
    Words Outside;
    append_range(Outside, make_first_range(Users));
    std::optional<Words> Missing = Linker.missing(
        Outside, OuterLibraries, any_of(Linked, [](const Unit *U) { return U->Flags.OpenMP; }));
    Words Absent;
    copy_if(OuterLibraries, std::back_inserter(Absent),
            [&](StringRef Name) { return !Linker.isInstalled(Name); });
    for (const std::string &Symbol : Missing.value_or(Words()))
      reportUndefined(Symbol, Absent);
    if ((Missing && (Missing->empty() || Absent.empty())) || !Program.DefinedTwice.empty())
      Program.Links = Program.Undefined.empty() && Program.DefinedTwice.empty();
  }

private:
  std::vector<const Unit *> libraryMembers() {
    std::vector<const Unit *> Members;
    std::vector<const Target *> Reached = {&Program};
    for (size_t I = 0; I < Reached.size(); ++I) {
      append_range(OuterLibraries, Reached[I]->OuterLibraries);
      for (const Target &Other : Code.Targets)
        if (Reached[I]->Libraries.count(Other.Name) && !is_contained(Reached, &Other)) {
          Reached.push_back(&Other);
          append_range(Members, Other.Units);
        }
    }
    return Members;
  }

  bool isNeeded(const Unit &U) const {
    return any_of(make_first_range(Users), [&](const std::string &Symbol) {
      return U.Object->Strong.count(Symbol) || U.Object->Weak.count(Symbol);
    });
  }

  void add(const Unit &U) {
    Linked.push_back(&U);
    for (const std::string &Symbol : U.Object->Strong)
      if (auto [First, IsNew] = Owners.try_emplace(Symbol, &U); !IsNew) {
        Program.DefinedTwice.push_back(demangle(Symbol));
        report(U, "defines '" + demangle(Symbol) + "' twice")
            .note({First->second->File}, "this file defines it too");
      }
    std::set<std::string> New = {imageSymbol(U)};
    for (const std::string &Symbol :
         concat<const std::string>(U.Object->Strong, U.Object->Weak, New)) {
      Defined.insert(Symbol);
      Users.erase(Symbol);
    }
    for (const std::string &Symbol : make_first_range(U.Object->Undefined))
      if (!Defined.count(Symbol) && !libraryDefining(U, Symbol))
        Users.try_emplace(Symbol, &U);
  }

  void reportUndefined(const std::string &Symbol, const Words &AbsentLibraries) {
    const Unit &User = *Users.at(Symbol);
    Diagnostic &D = report(User, "has no definition of '" + demangle(Symbol) + "'");
    if (AbsentLibraries.empty()) {
      Program.Undefined.push_back(demangle(Symbol));
    } else {
      D.Level = Severity::Warning;
      D.Message +=
          "; it may be in a library that is not installed here: " + join(AbsentLibraries, ", ");
    }
    if (const Position &Declared = User.Object->Undefined.at(Symbol); Declared.Line)
      D.note(Declared, "it is declared here");
  }

  Diagnostic &report(const Unit &About, const std::string &Problem) {
    Unit &Own = *find_if(Code.Units, [&](const Unit &U) { return &U == &About; });
    Diagnostic &D = Own.Diags.error(diag::LinkError, {About.File},
                                    "the program '" + Program.Name + "' " + Problem);
    if (Code.Options.Translate.SkipHostErrors)
      D.Level = Severity::Warning;
    return D;
  }

  CodeBase &Code;
  Target &Program;
  std::vector<const Unit *> Linked;
  Words OuterLibraries;
  std::set<std::string> Defined;
  /// The first file that has a strong symbol, and that lacks one.
  std::map<std::string, const Unit *> Owners, Users;
};

} // namespace

void checkLinks(CodeBase &Code) {
  SystemLinker Linker;
  for (Target &T : Code.Targets)
    if (T.IsProgram && T.Builds)
      ProgramLink(Code, T).run(Linker);
}

} // namespace cu2cl::migrate
