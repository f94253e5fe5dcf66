// Names the files, and writes their text.

#include "Project.h"
#include "Templates.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cu2cl {
namespace splitting {
namespace {

using llvm::StringRef;
using Lines = std::vector<CodeLine>;

/// Less library code than this can stand among the user's.
constexpr size_t FewLines = 20;

/// Any other character could end or change an #include.
std::string restricted(StringRef Text, StringRef Allowed) {
  std::string Result = Text.str();
  std::replace_if(
      Result.begin(), Result.end(),
      [&](char C) { return !llvm::isAlnum(C) && !Allowed.contains(C); }, '_');
  return Result;
}

CodeLine comment(const std::string &Text) {
  return {CodeLine::Comment, "// " + Text, target::TargetSet(~0)};
}

CodeLine include(const std::string &Path) { return directive("#include \"" + Path + "\""); }

std::string originOf(StringRef Source) {
  return "Translated from " + commentSafe(llvm::sys::path::filename(Source)) + " by cu2cl.";
}

class FileWriter {
public:
  FileWriter(Project &All, const SplitPlaces &Places) : All(All), Places(Places) {
    for (const SplitUnit &Unit : All.Units) {
      Targets |= Unit.Program->Targets;
      Names.insert(llvm::sys::path::filename(Unit.Path).lower());
    }
  }

  SplitFiles run() {
    for (const File &F : All.Files)
      Paths.push_back(pathOf(F));
    writeTemplates();
    for (auto [F, Path] : llvm::zip(All.Files, Paths))
      if (F.Is == File::Main)
        writeMain(F, Path);
      else if (!F.Items.empty())
        writeHeader(F, Path);
    return std::move(Files);
  }

private:
  /// No two files share a name, since a search starts in the folder of the file that includes.
  std::string newPath(StringRef Source, StringRef Stem, StringRef Extension) {
    constexpr size_t LongestStem = 100;
    std::string Folder = Source.empty() ? "" : Places.FolderFor(Source);
    if (restricted(Folder, "_+-./ ") != Folder)
      Folder.clear();
    std::string Plain = restricted(Stem.take_front(LongestStem), "_+-."),
                Name = Plain + Extension.str();
    for (unsigned Number = 2;
         Places.IsTaken(Folder + Name) || !Names.insert(StringRef(Name).lower()).second; ++Number)
      Name = Plain + "_" + std::to_string(Number) + Extension.str();
    return Folder + Name;
  }

  std::string pathOf(const File &F) {
    if (F.Is == File::Main)
      return All.Units[F.Includers.find_first()].Path;
    StringRef Stem = F.Is == File::Helpers   ? "cu2cl_helpers"
                     : F.Is == File::Library ? "cu2cl_library"
                     : F.Source.empty()      ? "definitions"
                                             : llvm::sys::path::stem(F.Source);
    return F.Items.empty() ? "" : newPath(F.Source, Stem, ".clh");
  }

  std::string newMacro(StringRef Path) {
    std::string Name = restricted(llvm::sys::path::filename(Path).upper(), "");
    if (!llvm::isAlpha(Name[0]) || StringRef(Name).starts_with("CL_"))
      Name.insert(0, "FILE_");
    while (All.Words.isUsed(Name) || !Macros.insert(Name).second)
      Name += "_";
    return Name;
  }

  /// Leaves in each instance only the lines that define its macros and include the template.
  void writeTemplates() {
    llvm::MapVector<std::string, std::vector<const Part *>, llvm::StringMap<unsigned>> Families;
    for (const Item &I : All.Items)
      if (I.From == Part::User && I.Where.Line &&
          llvm::is_contained({Part::Function, Part::Kernel, Part::Record, Part::Variable}, I.Is))
        Families[llvm::join_items(':', I.Where.File, std::to_string(I.Where.Line),
                                  std::to_string(I.Where.Column), I.Stem)]
            .push_back(&I);
    for (const auto &[Key, Family] : Families)
      if (Family.size() > 1 || !Family[0]->Template.Arguments.empty())
        for (Template &T : makeTemplates(Family, All.Words))
          writeTemplate(T);
  }

  void writeTemplate(Template &T) {
    const Part &First = *T.Instances[0].first;
    Lines Use = T.Text;
    if (T.Instances.size() > 1) {
      std::string Path = newPath(First.Where.File, First.Stem, ".inc");
      Lines Text = {comment(originOf(First.Where.File)),
                    comment("Each instantiation defines its macros and includes this file, which "
                            "undefines them.")};
      T.Text[0].AfterBlank = true;
      llvm::append_range(Text, T.Text);
      Files[Path] = layOut(Text, Targets);
      Use = {include(Path)};
    }
    for (auto &[Instance, Definitions] : T.Instances) {
      llvm::append_range(Definitions, Use);
      Part &Short = Shortened[Instance] = *Instance;
      Short.Lines = std::move(Definitions);
    }
  }

  void appendItems(llvm::ArrayRef<unsigned> Indices, bool IsOurs, Lines &Out) {
    std::vector<const Part *> Run;
    while (!Indices.empty()) {
      auto Library =
          Indices.take_while([&](unsigned Index) { return All.Items[Index].From != Part::User; });
      size_t Size = 0;
      for (unsigned Index : Library)
        Size += All.Items[Index].Lines.size();
      if (IsOurs || Size < FewLines) {
        const Item &Next = All.Items[Indices.consume_front()];
        Run.push_back(Shortened.count(&Next) ? &Shortened[&Next] : &Next);
        continue;
      }
      appendParts(std::exchange(Run, {}), Out);
      Lines Text = {comment(
          "Library code for the types and functions before its #include, written by cu2cl.")};
      appendItems(Library, /*IsOurs=*/true, Text);
      std::string Path = newPath("", "cu2cl_library", ".inc");
      Files[Path] = layOut(Text, Targets);
      Out.push_back(directive(include(Path).Text, /*AfterBlank=*/true));
      Indices = Indices.drop_front(Library.size());
    }
    appendParts(Run, Out);
  }

  void appendBody(const File &F, Lines &Out) {
    for (unsigned Included : F.Includes)
      Out.push_back(directive(include(Paths[Included]).Text, Included == *F.Includes.begin()));
    for (llvm::ArrayRef<unsigned> Rest = F.Items; !Rest.empty();) {
      const Item &First = All.Items[Rest[0]];
      auto Run = Rest.take_while([&](unsigned Index) {
        const Item &I = All.Items[Index];
        return I.IsPrivate == First.IsPrivate && (!I.IsPrivate || I.Units == First.Units);
      });
      Rest = Rest.drop_front(Run.size());
      if (First.IsPrivate)
        Out.push_back(directive("#if " + testFor(First.Units), /*AfterBlank=*/true));
      size_t Start = Out.size();
      appendItems(Run, /*IsOurs=*/F.Is < File::Header, Out);
      if (First.IsPrivate) {
        Out[Start].AfterBlank = false;
        Out.push_back(directive("#endif"));
      }
    }
  }

  std::string testFor(const UnitSet &Units) {
    std::vector<std::string> Tests;
    for (unsigned Unit : Units.set_bits()) {
      if (!UnitMacros.count(Unit))
        UnitMacros[Unit] = newMacro(All.Units[Unit].Path);
      Tests.push_back("defined(" + UnitMacros[Unit] + ")");
    }
    return llvm::join(Tests, " || ");
  }

  void writeHeader(const File &F, const std::string &Path) {
    std::string Guard = newMacro(Path);
    Lines Text = {
        comment(
            F.Is == File::Helpers ? "What OpenCL C lacks of CUDA, written by cu2cl."
            : F.Is == File::Library
                ? "The code of CUDA's and C++'s libraries that the kernels use, written by cu2cl."
            : F.Source.empty() ? "The macros that were given to cu2cl."
                               : originOf(F.Source)),
        directive("#ifndef " + Guard, /*AfterBlank=*/true), directive("#define " + Guard)};
    appendBody(F, Text);
    Text.push_back(directive("#endif", /*AfterBlank=*/true));
    Files[Path] = layOut(Text, Targets);
  }

  void writeMain(const File &F, const std::string &Path) {
    unsigned Unit = F.Includers.find_first();
    Lines Text = All.Units[Unit].Program->Opening;
    for (CodeLine &L : Text)
      L.Targets = ~0;
    if (UnitMacros.count(Unit)) {
      Text.push_back(directive("#define " + UnitMacros[Unit], /*AfterBlank=*/true));
      Text.back().Trailing = "// Shared files have some code for only some of their users.";
    }
    appendBody(F, Text);
    Files[Path] = layOut(Text, Targets);
  }

  Project &All;
  const SplitPlaces &Places;
  target::TargetSet Targets = 0;
  std::vector<std::string> Paths;
  llvm::StringSet<> Names, Macros;
  std::map<unsigned, std::string> UnitMacros;
  std::map<const Part *, Part> Shortened;
  SplitFiles Files;
};

} // namespace
} // namespace splitting

SplitFiles split(llvm::ArrayRef<SplitUnit> Units, const SplitPlaces &Places) {
  splitting::Project All(Units);
  splitting::assignHomes(All);
  splitting::findPrivateItems(All);
  return splitting::FileWriter(All, Places).run();
}

} // namespace cu2cl
