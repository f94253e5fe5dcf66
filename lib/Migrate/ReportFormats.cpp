// The report as JSON, which docs/migration.md describes, and as a page that embeds that JSON.

#include "Paths.h"
#include "Report.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::fixUTF8;
using json::Object;

namespace cu2cl::migrate {
namespace {

constexpr int FormatVersion = 1;

template <class Range, class Function> Array arrayOf(const Range &Items, Function Convert) {
  Array Result;
  for (const auto &Item : Items)
    Result.push_back(Convert(Item));
  return Result;
}

class JsonBuilder {
public:
  explicit JsonBuilder(const Report &Result) : Result(Result), Code(Result.Code) {}

  Object report() const {
    return Object{
        {"format", "cu2cl-migration-report"},
        {"version", FormatVersion},
        {"input", fixUTF8(Code.Root)},
        {"dry_run", Code.Options.DryRun},
        {"devices", arrayOf(Result.Devices, fixUTF8)},
        {"summary", summary()},
        {"blockers", arrayOf(Result.Blockers, blocker)},
        {"kernels", arrayOf(Result.Kernels, [&](auto &Each) { return kernel(Each); })},
        {"files", arrayOf(Result.Files, [&](auto &Each) { return file(Each); })},
        {"targets", arrayOf(Code.Targets, target)},
        {"verification", verification()},
        {"missing_headers", arrayOf(Result.MissingHeaders, missingHeader)},
        {"diagnostics", arrayOf(Code.Diags.all(), [&](auto &Each) { return diagnostic(Each); })}};
  }

  /// What only the page needs: the texts, and which line of OpenCL C came from where.
  Object listings() const {
    std::set<std::string> Shown;
    for (const KernelReport &Kernel : Result.Kernels) {
      Shown.insert(Result.pathOf(Kernel.Where.File));
      for (const abi::Requirement &Each : Kernel.Requirements)
        Shown.insert(Result.pathOf(Each.File));
    }
    for (const FileReport &File : Result.Files)
      for (const Diagnostic *D : File.Problems)
        Shown.insert(Result.pathOf(D->Where.File));
    Array Programs;
    for (const Unit &U : Code.Units) {
      if (U.isCuda())
        Shown.insert(Result.pathOf(U.File));
      if (U.hasImage())
        Programs.push_back(program(U, Shown));
    }
    Array Sources;
    for (const InputFile &File : make_second_range(Code.Files))
      if (Shown.count(File.Path))
        Sources.push_back(Array{fixUTF8(File.Path), fixUTF8(cleanSource(File.Bytes).Text)});
    return Object{{"sources", std::move(Sources)}, {"programs", std::move(Programs)}};
  }

private:
  Object program(const Unit &U, std::set<std::string> &Shown) const {
    std::vector<std::string> Files, Paths;
    Array Origins;
    for (const Position &Origin : U.Port.Result.LineOrigins) {
      if (!is_contained(Files, Origin.File)) {
        Files.push_back(Origin.File);
        Paths.push_back(Result.pathOf(Origin.File));
      }
      Origins.push_back(Array{find(Files, Origin.File) - Files.begin(), Origin.Line});
    }
    Shown.insert(Paths.begin(), Paths.end());
    return Object{{"path", fixUTF8(U.openCLFile())},
                  {"unit", fixUTF8(Result.pathOf(U.File))},
                  {"text", fixUTF8(U.Port.Result.OpenCL)},
                  {"files", arrayOf(Paths, fixUTF8)},
                  {"origins", std::move(Origins)}};
  }

  json::Value verification() const {
    if (!Code.Options.Recorded)
      return nullptr;
    verify::Verification Verified =
        Code.Verified.value_or(verify::Verification{Code.Options.Recorded});
    for (verify::KernelVerdict &Kernel : Verified.Kernels)
      Kernel.Where.File = Result.pathOf(Kernel.Where.File);
    Object Entry = verify::toJson(Verified);
    Entry["diagnostics"] =
        arrayOf(Code.VerifyDiags.all(), [&](auto &Each) { return diagnostic(Each); });
    return Entry;
  }

  Object summary() const {
    Object Kernels, Files;
    for (KernelState State : AllKernelStates)
      Kernels[nameOf(State)] = Result.count(State);
    for (FileState State : AllFileStates)
      Files[nameOf(State)] = Result.count(State);
    return Object{{"kernels", std::move(Kernels)}, {"files", std::move(Files)}};
  }

  static Object blocker(const Blocker &Each) {
    return Object{{"name", Each.Kind->Name},
                  {"summary", Each.Kind->Summary},
                  {"explanation", Each.Kind->Explanation},
                  {"kernels", Each.Kernels},
                  {"files", arrayOf(Each.Files, fixUTF8)}};
  }

  static Object target(const Target &Each) {
    return Object{
        {"name", Each.Name},
        {"kind", Each.IsProgram ? "program" : "library"},
        {"sources", arrayOf(Each.Units, [](const Unit *U) { return fixUTF8(U->HostFile); })},
        {"compiles", Each.Builds},
        {"links", Each.Links},
        {"undefined", arrayOf(Each.Undefined, fixUTF8)},
        {"defined_twice", arrayOf(Each.DefinedTwice, fixUTF8)}};
  }

  static Object missingHeader(const decltype(Report::MissingHeaders)::value_type &Header) {
    return Object{{"name", fixUTF8(Header.first)},
                  {"included_at", arrayOf(Header.second, [](const auto &Place) {
                     return Object{{"file", fixUTF8(Place.first)}, {"line", Place.second}};
                   })}};
  }

  Object requirement(const abi::Requirement &Each) const {
    Object Entry{{"needs", fixUTF8(Each.Needs)},
                 {"file", fixUTF8(Result.pathOf(Each.File))},
                 {"line", Each.Line}};
    if (Each.Amount)
      Entry["amount"] = Each.Amount;
    return Entry;
  }

  Object located(const Position &Where, const std::string &Message) const {
    return Object{{"file", fixUTF8(Result.pathOf(Where.File))},
                  {"line", Where.Line},
                  {"column", Where.Column},
                  {"message", fixUTF8(Message)}};
  }

  Object diagnostic(const Diagnostic &D) const {
    Object Entry = located(D.Where, D.Message);
    Entry["severity"] = D.Level == Severity::Error ? "error" : "warning";
    Entry["name"] = D.Kind->Name;
    Entry["notes"] = arrayOf(D.Notes, [&](const Note &N) { return located(N.Where, N.Message); });
    return Entry;
  }

  Object kernel(const KernelReport &Kernel) const {
    std::set<std::string> Blockers;
    for (const Diagnostic *D : Kernel.Blockers)
      Blockers.insert(D->Kind->Name);
    bool IsBlocked = Kernel.State == KernelState::Blocked;
    return Object{{"name", fixUTF8(Kernel.Name)},
                  {"symbol", fixUTF8(Kernel.Symbol)},
                  {"file", fixUTF8(Result.pathOf(Kernel.Where.File))},
                  {"line", Kernel.Where.Line},
                  {"unit", fixUTF8(Result.pathOf(Kernel.Owner->File))},
                  {"state", nameOf(Kernel.State)},
                  {"verdict", Kernel.Verdict.empty() ? json::Value(nullptr) : Kernel.Verdict},
                  {"opencl_name", fixUTF8(Kernel.OpenCLName)},
                  {"opencl_file", IsBlocked ? "" : fixUTF8(Kernel.Owner->openCLFile())},
                  {"blockers", arrayOf(Blockers, fixUTF8)},
                  {"requirements",
                   arrayOf(Kernel.Requirements, [&](auto &Each) { return requirement(Each); })}};
  }

  Object file(const FileReport &File) const {
    Object Entry{{"path", fixUTF8(File.Path)},
                 {"state", nameOf(File.State)},
                 {"outputs", arrayOf(File.Outputs, fixUTF8)},
                 {"diagnostics", arrayOf(File.Problems, [&](auto *D) { return diagnostic(*D); })}};
    if (!File.Reason.empty())
      Entry["reason"] = File.Reason;
    if (!File.Units.empty())
      Entry["flags"] = arrayOf(
          File.Units, [](const Unit *U) { return arrayOf(U->Command.Input.Flags, fixUTF8); });
    return Entry;
  }

  const Report &Result;
  const CodeBase &Code;
};

} // namespace

std::string jsonReport(const Report &Result) {
  return formatv("{0:2}\n", json::Value(JsonBuilder(Result).report()));
}

std::string htmlReport(const Report &Result, StringRef Template) {
  JsonBuilder Builder(Result);
  std::string Data = formatv(
      "{0}", json::Value(Object{{"report", Builder.report()}, {"listings", Builder.listings()}}));
  auto [Head, Tail] = Template.split("@DATA@");
  std::string Page = Head.str();
  // In JSON, `<` occurs only inside strings. Without it, no text can end the script element.
  for (char C : Data)
    if (C == '<')
      Page += "\\u003c";
    else
      Page += C;
  return Page + Tail.str();
}

} // namespace cu2cl::migrate
