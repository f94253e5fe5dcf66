// The report as a few lines for the terminal.

#include "Paths.h"
#include "Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

std::string counted(size_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

template <class Range> std::string tally(const Report &Result, const Range &States) {
  std::vector<std::string> Parts;
  for (auto Each : States)
    if (size_t Count = Result.count(Each))
      Parts.push_back(utostr(Count) + " " + nameOf(Each).str());
  return Parts.empty() ? "none" : join(Parts, ", ");
}

std::string tallyPrograms(const CodeBase &Code) {
  std::map<StringRef, size_t> Counts;
  for (const Target &T : Code.Targets)
    if (T.IsProgram)
      ++Counts[!T.Builds  ? "not compiling"
               : !T.Links ? "unchecked"
               : *T.Links ? "linking"
                          : "not linking"];
  return join(
      map_range(Counts, [](auto &Entry) { return utostr(Entry.second) + " " + Entry.first.str(); }),
      ", ");
}

/// The features that some devices lack.
std::string tallyNeeds(const Report &Result) {
  std::map<std::string, size_t> Counts;
  for (const KernelReport &Kernel : Result.Kernels)
    for (const abi::Requirement &Entry : Kernel.Requirements)
      if (!Entry.Amount && Entry.Needs != abi::needs::LocalMemory)
        ++Counts[Entry.Needs];
  return join(map_range(Counts,
                        [](auto &Entry) {
                          return Entry.first + " for " + counted(Entry.second, "kernel");
                        }),
              ", ");
}

} // namespace

void printSummary(const Report &Result, size_t Reused, raw_ostream &Out) {
  const CodeBase &Code = Result.Code;
  auto Row = [&](StringRef Label, const Twine &Text) {
    Out << formatv("{0,-10}{1}\n", Label, printable(Text.str()));
  };
  Row("Kernels", tally(Result, AllKernelStates));
  Row("Files", tally(Result, AllFileStates));
  Row("Units", formatv("{0} processed, {1} up to date", Code.Units.size() - Reused, Reused));
  if (!Result.Devices.empty())
    Row("Built on", join(Result.Devices, ", "));
  if (Code.Verified)
    Row("Verified", verify::summary(*Code.Verified) + "; on " + join(Code.Verified->Devices, ", "));
  if (std::string Programs = tallyPrograms(Code); !Programs.empty())
    Row("Programs", Programs);
  if (std::string Needs = tallyNeeds(Result); !Needs.empty())
    Row("Needs", Needs);
  StringRef Label = "Missing";
  for (const auto &[Name, Places] : Result.MissingHeaders)
    Row(std::exchange(Label, ""),
        formatv("{0}, included at {1}:{2}{3}", Name, Places.begin()->first, Places.begin()->second,
                Places.size() > 1 ? " and " + counted(Places.size() - 1, "other place") : ""));
  Label = "Guessed";
  for (const auto &[Flag, File] : Code.GuessedMacros)
    Row(std::exchange(Label, ""), Flag + " from " + File);
  Label = "Blockers";
  for (const Blocker &Each : Result.Blockers)
    Row(std::exchange(Label, ""),
        formatv("{0}: {1}, {2}", Each.Kind->Name, counted(Each.Kernels, "kernel"),
                counted(Each.Files.size(), "file")));
  const std::string &Folder = Code.Options.Output;
  if (!Folder.empty())
    Row("Report", Folder + "/" + HtmlReport);
  if (!Code.Options.DryRun)
    Row("Build", formatv("cmake -S {0} -B {0}/build && cmake --build {0}/build", Folder));
}

} // namespace cu2cl::migrate
