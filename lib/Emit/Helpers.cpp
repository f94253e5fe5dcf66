// Finds the helpers that printed code names. lib/Builtins/README.md describes their files.

#include "Printers.h"
#include "cu2cl/Support/Replace.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

llvm::StringMap<std::string> readHelpers() {
  llvm::StringMap<std::string> Helpers;
  std::error_code Error;
  for (llvm::sys::fs::directory_iterator File(builtinsDirectory(), Error), End;
       File != End && !Error; File.increment(Error)) {
    if (!StringRef(File->path()).ends_with(".cl"))
      continue;
    auto Buffer = llvm::MemoryBuffer::getFile(File->path());
    if (!Buffer)
      llvm::reportFatalUsageError("cannot read " + llvm::Twine(File->path()));
    for (StringRef Helper : llvm::drop_begin(llvm::split((*Buffer)->getBuffer(), "\n//@ "))) {
      auto [Name, Text] = Helper.split('\n');
      Helpers[Name] = Text.trim().str();
    }
  }
  return Helpers;
}

std::optional<std::string> textOf(StringRef Name) {
  static const llvm::StringMap<std::string> Helpers = readHelpers();
  if (auto Exact = Helpers.find(Name); Exact != Helpers.end())
    return Exact->second;
  auto [Stem, Space] = Name.rsplit('_');
  auto Template = Helpers.find((Stem + "_SPACE").str());
  if (Template == Helpers.end() ||
      !llvm::is_contained({"global", "local", "private", "constant"}, Space))
    return std::nullopt;
  // Some drivers read a plain pointer as generic, which `__private` would not accept.
  return replaced(Space == "private" ? replaced(Template->second, "__SPACE ", "")
                                     : Template->second,
                  "SPACE", Space);
}

/// Only where warps are emulated does a warp operation take scratch memory and a flag.
std::string withLanes(std::string Text, bool Emulated) {
  for (auto [Word, Emulating, Alone] :
       {std::tuple("LANE_PARAMETERS", "volatile __local uint *scratch, bool active", "void"),
        std::tuple("LANES", "scratch, active", "")}) {
    if (!Emulated)
      Text = replaced(Text, Word + std::string(", "), "");
    Text = replaced(Text, Word, Emulated ? Emulating : Alone);
  }
  // The backslashes of macros stay in a column.
  std::string Aligned;
  for (StringRef Line : llvm::split(Text, '\n'))
    Aligned +=
        (Line.consume_back("\\") ? llvm::formatv("{0,-98} \\", Line.rtrim()).str() : Line.str()) +
        "\n";
  return StringRef(Aligned).rtrim().str();
}

/// Calls `Visit` with each word of the line that may name a helper.
void forEachName(const CodeLine &L, llvm::function_ref<void(StringRef)> Visit) {
  if (L.Kind != CodeLine::Comment && StringRef(L.Text).contains('2'))
    forEachWord(L.Text, [&](StringRef Word) {
      if (Word.starts_with_insensitive("cu2cl_"))
        Visit(Word);
    });
}

/// A helper is printed for the targets whose code names it.
class HelperPrinter {
public:
  explicit HelperPrinter(const ir::Module &M) : M(M) {}

  void need(StringRef Name, ir::TargetSet Targets) {
    auto [Entry, IsNew] = Helpers.try_emplace(Name);
    Helper &Own = Entry->second;
    if (std::optional<std::string> Text = IsNew ? textOf(Name) : std::nullopt)
      Own.Text = withLanes(*Text, M.emulatesWarps());
    if (Own.Text.empty() || !(Targets & ~Own.Users))
      return;
    Own.Users |= Targets;
    Writer Code(Own.Users);
    PrintedNativeCode |= printForTargets(Code, Own.Text, M.Architecture);
    for (const CodeLine &L : Code.lines())
      forEachName(L, [&](StringRef Other) { need(Other, L.Targets); });
    Own.Code = std::move(Code);
  }

  /// Comes after all calls of `need`.
  void order(StringRef Name) {
    Helper &Own = Helpers[Name];
    if (!Own.Code || std::exchange(Own.Ordered, true))
      return;
    Own.SuitsAll = !StringRef(Own.Text).contains("ON(");
    for (const CodeLine &L : Own.Code->lines())
      forEachName(L, [&](StringRef Other) {
        order(Other);
        Own.SuitsAll &= Helpers[Other].SuitsAll || Helpers[Other].Users == M.Targets;
      });
    if (!Own.Code->lines().empty())
      Order.push_back(Name.str());
  }

  /// Comes after all calls of `order`.
  std::vector<Part> parts() {
    std::vector<Part> Parts;
    for (const std::string &Name : Order) {
      Helper &Own = Helpers[Name];
      Part &P = Parts.emplace_back(Part{Part::Helper, Part::Macro, Name});
      P.Lines = Own.Code->takeLines();
      // Its own directives have chosen among its users.
      for (CodeLine &L : P.Lines)
        L.Targets = Own.SuitsAll ? M.Targets : Own.Users;
    }
    return Parts;
  }

  bool testsTargets(const Part &P) const {
    auto Found = P.From == Part::Helper ? Helpers.find(P.Name) : Helpers.end();
    return Found != Helpers.end() && Found->second.Code && Found->second.Code->testsTargets();
  }

  bool PrintedNativeCode = false;

private:
  struct Helper {
    std::string Text;
    ir::TargetSet Users = 0;
    std::optional<Writer> Code;
    bool Ordered = false;
    /// Any target can build it, so it needs no test around it.
    bool SuitsAll = true;
  };

  const ir::Module &M;
  llvm::StringMap<Helper> Helpers;
  std::vector<std::string> Order;
};

} // namespace

bool addHelpers(std::vector<Part> &Parts, const ir::Module &M) {
  HelperPrinter Helpers(M);
  auto ForEachUse = [&](llvm::function_ref<void(StringRef, ir::TargetSet)> Visit) {
    for (const std::string &Name : M.Prologue)
      Visit(Name, M.Targets);
    for (const Part &P : Parts)
      for (const CodeLine &L : P.Lines)
        forEachName(L, [&](StringRef Name) { Visit(Name, L.Targets); });
  };
  ForEachUse([&](StringRef Name, ir::TargetSet Targets) { Helpers.need(Name, Targets); });
  ForEachUse([&](StringRef Name, ir::TargetSet) { Helpers.order(Name); });

  std::vector<Part> All = Helpers.parts();
  auto TestsTarget = [&](const Part &P) {
    return Helpers.testsTargets(P) ||
           llvm::any_of(P.Lines, [&](const CodeLine &L) { return L.Targets != M.Targets; });
  };
  if (llvm::any_of(llvm::concat<Part>(All, Parts), TestsTarget))
    All.insert(All.begin(), choiceOfTarget(M.Targets));
  size_t Count = All.size();
  std::move(Parts.begin(), Parts.end(), std::back_inserter(All));
  llvm::StringMap<unsigned> Earlier;
  for (auto [Index, P] : llvm::enumerate(All)) {
    for (unsigned &Needed : P.Needs)
      Needed += Count;
    auto Need = [&, &Needs = P.Needs](StringRef Name) {
      if (auto Found = Earlier.find(Name);
          Found != Earlier.end() && !llvm::is_contained(Needs, Found->second))
        Needs.push_back(Found->second);
    };
    if (TestsTarget(P))
      Need(target::ChosenMacro);
    if (P.Is == Part::Kernel)
      llvm::for_each(M.Prologue, Need);
    for (const CodeLine &L : P.Lines)
      forEachName(L, Need);
    if (Index < Count)
      Earlier[P.Name] = Index;
  }
  Parts = std::move(All);
  return Helpers.PrintedNativeCode;
}

} // namespace cu2cl::emit
