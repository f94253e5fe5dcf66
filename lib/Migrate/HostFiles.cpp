// Merges what all units want of each source, so that a shared header is rewritten once.

#include "Paths.h"
#include "Steps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

using host::DeviceEdit;

constexpr StringLiteral FirstLine = "#include <cu2cl/migrated.h>";

std::string includeLine(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return ("#include \"" + Name + "\"").str();
}

class HostRewriter {
public:
  explicit HostRewriter(CodeBase &Code) : Code(Code) {}

  void run() {
    for (const Unit &U : Code.Units) {
      for (const DeviceEdit &Edit : U.Host.Edits)
        merge(Edit);
      for (const host::ResolvedInclude &Include : U.Host.Includes)
        redirect(Include, U);
      if (U.isCuda())
        frame(U);
    }
    makeRepeatedVariablesStatic();
    std::set<std::string> ConfigurationMacros;
    for (const InputFile &File : make_second_range(Code.Files))
      ConfigurationMacros.insert(File.Outline.ConfigurationMacros.begin(),
                                 File.Outline.ConfigurationMacros.end());
    for (auto &[Real, File] : Code.Files)
      if (File.IsSource) {
        Plans[Real].ConfigurationMacros = ConfigurationMacros;
        rewrite(Real, File);
      }
  }

private:
  struct MergedEdit {
    DeviceEdit Edit;
    bool Conflicts = false;
  };

  void merge(const DeviceEdit &New) {
    bool IsInsertion = New.Range.first == New.Range.second;
    auto [Entry, IsFirst] =
        Edits[New.File].try_emplace({New.Range.first, IsInsertion}, MergedEdit{New});
    MergedEdit &Known = Entry->second;
    if (New.HostNeeds > Known.Edit.HostNeeds)
      Known = {New};
    else if (New.HostNeeds == Known.Edit.HostNeeds && New.HostNeeds != DeviceEdit::Need::Original)
      Known.Conflicts |= New.Text != Known.Edit.Text;
  }

  /// Under nvcc, each unit has its own copy of a device variable that a header defines.
  void makeRepeatedVariablesStatic() {
    StringMap<unsigned> Definitions;
    for (const Unit &U : Code.Units)
      for (const std::string &Symbol : U.Host.HostSymbols.Defined)
        ++Definitions[Symbol];
    for (const Unit &U : Code.Units)
      for (const host::HostVariable &Variable : U.Host.Variables)
        if (Variable.MakeStatic && Definitions.lookup(Variable.Symbol) > 1 &&
            !(U.Command.Relocatable && isDeclaredElsewhere(Variable.Symbol)))
          merge(*Variable.MakeStatic);
  }

  bool isDeclaredElsewhere(const std::string &Symbol) const {
    return any_of(Code.Units,
                  [&](const Unit &U) { return U.Host.DeviceSymbols.Undefined.count(Symbol); });
  }

  /// An `#include` that would no longer find its file gets the path from its includer. That mends
  /// Windows spellings, paths through links, and paths that left the tree.
  void redirect(const host::ResolvedInclude &Include, const Unit &U) {
    auto Includer = Code.Files.find(Include.Includer), Target = Code.Files.find(Include.Target);
    if (Includer == Code.Files.end())
      return;
    const auto &Written = Includer->second.Outline.Includes;
    bool IsRespelled = !is_contained(Written, std::pair(Include.Name, Include.Quoted));
    std::map<unsigned, std::string> &Names = Plans[Include.Includer].Includes;
    std::string Folder = sys::path::parent_path(Includer->second.Output).str();
    auto Finds = [&](const std::string &From) {
      // Two levels keep a path that climbs out of the tree from matching one inside it.
      return normalPath(Include.Name, "/a/b/" + From) == "/a/b/" + Target->second.Output;
    };
    if (Target != Code.Files.end() && !(Include.Quoted && Finds(Folder)) &&
        none_of(U.Flags.IncludeFolders, Finds))
      Names[Include.Line] = "\"" + relativePath(Target->second.Output, Folder) + "\"";
    else if (IsRespelled)
      Names.try_emplace(Include.Line,
                        Include.Quoted ? "\"" + Include.Name + "\"" : "<" + Include.Name + ">");
  }

  /// A former CUDA unit starts with what nvcc included, and ends by registering its kernels.
  void frame(const Unit &U) {
    const InputFile &File = Code.Files.at(U.File);
    std::string LastLine = U.hasImage() ? includeLine(U.tableFile()) : "";
    if (U.HostFile == File.Output) {
      Plans[U.File].FirstLine = FirstLine;
      Plans[U.File].LastLine = LastLine;
      return;
    }
    Code.Outputs[U.HostFile].Bytes = (FirstLine + "\n\n" + includeLine(File.Output) + "\n" +
                                      LastLine + (LastLine.empty() ? "" : "\n"))
                                         .str();
  }

  void rewrite(const std::string &Real, InputFile &File) {
    host::RewritePlan Plan = std::move(Plans[Real]);
    for (MergedEdit &Merged : make_second_range(Edits[Real])) {
      DeviceEdit &Edit = Merged.Edit;
      if (Merged.Conflicts) {
        File.Diags.error(diag::ConflictingRewrite,
                         {Real, Edit.Range.first.first, Edit.Range.first.second},
                         "the host code for '" + Edit.Name + "' differs from one use to another");
        Edit.Text = "CU2CL_UNPORTED";
      }
      Plan.Edits.push_back(std::move(Edit));
    }
    host::RewrittenSource New = host::rewriteHostSource(File.Bytes, Plan);
    for (const auto &[Name, Line] : New.InactiveKernels)
      reportUnparsed(Name, {Real, Line}, File);
    File.IsRewritten = New.Bytes != File.Bytes;
    Code.Outputs[File.Output] = {std::move(New.Bytes), Real};
  }

  void reportUnparsed(const std::string &Name, const Position &Where, InputFile &File) {
    auto Crashed = find_if(Code.Units, [&](const Unit &U) {
      return U.File == Where.File && U.Crashed && U.Host.Files.empty();
    });
    if (Crashed != Code.Units.end())
      Crashed->Host.Kernels.push_back({Name, Name, Where});
    else
      File.Diags.warning(diag::InactiveKernel, Where,
                         "kernel '" + Name +
                             "' is never compiled with these flags, so it has no OpenCL C");
  }

  CodeBase &Code;
  std::map<std::string, host::RewritePlan> Plans;
  /// By file, then by where they start and whether they only insert.
  std::map<std::string, std::map<std::pair<host::TextPoint, bool>, MergedEdit>> Edits;
};

} // namespace

void rewriteSources(CodeBase &Code) { HostRewriter(Code).run(); }

} // namespace cu2cl::migrate
