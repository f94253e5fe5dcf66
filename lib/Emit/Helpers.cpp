// Finds the helpers that printed code names. lib/Builtins/README.md describes their files.

#include "Printers.h"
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

std::string replaced(StringRef Text, StringRef From, StringRef To) {
  return llvm::join(llvm::split(Text, From), To);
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
void forEachName(StringRef Line, llvm::function_ref<void(StringRef)> Visit) {
  auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  if (Line.ltrim().starts_with("//") || !Line.contains('2'))
    return;
  while (!(Line = Line.drop_until(IsWordPart)).empty()) {
    StringRef Word = Line.take_while(IsWordPart);
    Line = Line.drop_front(Word.size());
    if (Word.starts_with_insensitive("cu2cl_"))
      Visit(Word);
  }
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
    for (const Writer::Line &L : Code.lines())
      forEachName(L.Text, [&](StringRef Other) { need(Other, L.Targets); });
    Own.Code = std::move(Code);
  }

  /// Comes after all calls of `need`.
  void order(StringRef Name) {
    Helper &Own = Helpers[Name];
    if (!Own.Code || std::exchange(Own.Ordered, true))
      return;
    Own.SuitsAll = !StringRef(Own.Text).contains("ON(");
    for (const Writer::Line &L : Own.Code->lines())
      forEachName(L.Text, [&](StringRef Other) {
        order(Other);
        Own.SuitsAll &= Helpers[Other].SuitsAll || Helpers[Other].Users == M.Targets;
      });
    if (!Own.Code->lines().empty())
      Order.push_back(&Own);
  }

  void print(Writer &W) {
    auto SeenBy = [&](const Helper *Each) { return Each->SuitsAll ? M.Targets : Each->Users; };
    for (llvm::ArrayRef<const Helper *> Rest = Order; !Rest.empty();) {
      auto Run =
          Rest.take_while([&](const Helper *Each) { return SeenBy(Each) == SeenBy(Rest[0]); });
      W.blankLine();
      W.choose(Writer::Alternative{SeenBy(Run[0]), [&] {
                                     for (const Helper *Each : Run) {
                                       W.append(*Each->Code);
                                       W.blankLine();
                                     }
                                   }});
      Rest = Rest.drop_front(Run.size());
    }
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
  std::vector<const Helper *> Order;
};

} // namespace

bool printHelpers(Writer &W, const Writer &Code, const ir::Module &M) {
  HelperPrinter Helpers(M);
  for (const std::string &Name : M.Prologue)
    Helpers.need(Name, M.Targets);
  for (const Writer::Line &L : Code.lines())
    forEachName(L.Text, [&](StringRef Name) { Helpers.need(Name, L.Targets); });
  for (const std::string &Name : M.Prologue)
    Helpers.order(Name);
  for (const Writer::Line &L : Code.lines())
    forEachName(L.Text, [&](StringRef Name) { Helpers.order(Name); });
  Helpers.print(W);
  return Helpers.PrintedNativeCode;
}

} // namespace cu2cl::emit
