#include "Jobs.h"
#include "Paths.h"
#include "Report.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

#include <unistd.h>

using namespace llvm;
using namespace cu2cl::migrate;
namespace fs = llvm::sys::fs;

namespace cu2cl {
namespace {

/// Makes the output folder, and keeps other migrations out until `Lock` is closed.
bool openOutput(const CodeBase &Code, int &Lock, Diagnostics &Diags) {
  if (Code.OutputRoot.empty())
    return true;
  std::string Folder = Code.OutputRoot + (Code.Options.DryRun ? "" : "/" + StateFolder.str());
  std::error_code Failure = fs::create_directories(Folder);
  if (!Failure && !Code.Options.DryRun)
    Failure = fs::openFileForWrite(Folder + "/lock", Lock, fs::CD_OpenAlways);
  if (Failure)
    Diags.error(diag::UnwritableOutput, {Code.OutputRoot},
                "cannot write to the folder: " + Failure.message());
  else if (Lock >= 0 && fs::tryLockFile(Lock))
    Diags.error(diag::OutputInUse, {Code.OutputRoot},
                "another migration is writing to this folder");
  return !Diags.hasErrors();
}

void writeReports(const Report &Result, Diagnostics &Diags) {
  std::string TemplatePath = templatesDirectory() + "/report.html";
  ErrorOr<std::string> Template = readFile(TemplatePath);
  if (!Template)
    return reportUnreadable(TemplatePath, Template.getError(), Diags);
  for (const auto &[Name, Contents] : {std::pair(JsonReport, jsonReport(Result)),
                                       std::pair(HtmlReport, htmlReport(Result, *Template))}) {
    std::string Path = Result.Code.OutputRoot + "/" + Name.str();
    if (fs::is_symlink_file(Path))
      Diags.error(diag::UnwritableOutput, {Path}, "cannot write the file: it is a link");
    else if (Error Failure = writeFileAtomically(Path, Contents))
      Diags.error(diag::UnwritableOutput, {Path},
                  "cannot write the file: " + toString(std::move(Failure)));
  }
}

/// Units that share a header would each repeat what is wrong with it.
void collectDiagnostics(const Report &Result, Diagnostics &Diags) {
  std::set<std::string> Seen;
  auto Add = [&](const Diagnostic &D) {
    if (Seen.insert(toBytes(D.Level, D.Where, D.Message)).second)
      Diags.all().push_back(D);
  };
  for (const FileReport &File : Result.Files)
    for (const Diagnostic *D : File.Problems)
      Add(*D);
  for_each(Result.Code.Diags.all(), Add);
  for_each(Result.Code.VerifyDiags.all(), Add);
}

} // namespace

void migrateCodeBase(const MigrationOptions &Options, raw_ostream &Out, Diagnostics &Diags) {
  CodeBase Code{Options, realPath(Options.Input),
                Options.Output.empty() ? "" : realPath(Options.Output)};
  walkTree(Code);
  if (none_of(Code.Files, [](const auto &Entry) { return Entry.second.IsSource; })) {
    Diags = std::move(Code.Diags);
    Diags.error(diag::NothingToMigrate, {Options.Input}, "found no CUDA, C or C++ source here");
    return;
  }
  int Lock = -1;
  scope_exit Unlock([&] { close(Lock); });
  if (!openOutput(Code, Lock, Diags))
    return;
  DiskCache Cache = DiskCache::inFolder(
      Code.OutputRoot.empty() ? "" : Code.OutputRoot + "/" + StateFolder.str() + "/cache",
      /*ReadOnly=*/Options.DryRun);
  JobRunner Jobs(hardware_concurrency(Options.Jobs).compute_thread_count(), Cache, Code.Root);

  analyzeUnits(Code, Jobs);
  linkDeviceCode(Code);
  layOutTree(Code);
  portKernels(Code, Jobs);
  addKernelFiles(Code);
  rewriteSources(Code);
  splitKernelFiles(Code, Jobs);
  checkHostFiles(Code, Jobs);
  findTargets(Code);
  checkLinks(Code);
  addLibraries(Code, Jobs);
  addBuildFiles(Code);
  addUneditedCode(Code);
  if (!Options.DryRun)
    writeOutputs(Code);
  Cache.removeUnused();
  verifyKernels(Code);

  Report Result(Code);
  collectDiagnostics(Result, Diags);
  if (!Code.OutputRoot.empty())
    writeReports(Result, Diags);
  printSummary(Result, count_if(Code.Units, [&](const Unit &U) { return !Jobs.workedOn(U); }), Out);
}

} // namespace cu2cl
