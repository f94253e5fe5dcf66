#include "Arguments.h"
#include "cu2cl/Migrate/Migrate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace cu2cl {
namespace {

bool holds(StringRef Folder, StringRef Inner) {
  std::error_code Failure;
  std::string Real = std::filesystem::canonical(Inner.str(), Failure);
  for (StringRef Path = Real; !Path.empty(); Path = sys::path::parent_path(Path))
    if (sys::fs::equivalent(Path, Folder))
      return true;
  return false;
}

void chooseFolders(const Arguments &Args, MigrationOptions &Options, Diagnostics &Diags) {
  Options.Input = onlyInput(Args, "folder", Diags);
  Options.Output = Args.getLastArgValue(OPT_Output);
  if (Diags.hasErrors())
    return;
  if (!sys::fs::is_directory(Options.Input))
    reportUsage("'" + Options.Input + "' is not a folder", Diags);
  else if (Options.Output.empty() && !Options.DryRun)
    reportUsage("name an output folder with -o, or pass --dry-run", Diags);
  else if (holds(Options.Output, Options.Input))
    reportUsage("the output folder must not be, or hold, the input '" + Options.Input + "'", Diags);
}

void readExcludes(const Arguments &Args, MigrationOptions &Options, Diagnostics &Diags) {
  for (const opt::Arg *Exclude : Args.filtered(OPT_Exclude)) {
    StringRef Text = StringRef(Exclude->getValue()).rtrim('/');
    Text.consume_front("./");
    if (Expected<GlobPattern> Pattern = GlobPattern::create(Text))
      Options.Excludes.push_back(std::move(*Pattern));
    else
      reportUsage("--exclude '" + Text + "': " + toString(Pattern.takeError()), Diags);
  }
}

void readFlags(const Arguments &Args, MigrationOptions &Options, Diagnostics &Diags) {
  for (const opt::Arg *Flag : Args.filtered(OPT_IncludeDirectory, OPT_SystemDirectory, OPT_Define,
                                            OPT_Undefine, OPT_IncludeFile))
    Options.Flags.push_back(withAbsolutePath((Flag->getSpelling() + Flag->getValue()).str(), ""));
  if (Args.hasArg(OPT_Standard))
    Options.Flags.push_back("-std=" + Args.getLastArgValue(OPT_Standard).str());
  if (!Args.hasArg(OPT_Database) || Diags.hasErrors())
    return;
  if (auto Database = CompilationDatabase::load(Args.getLastArgValue(OPT_Database)))
    Options.Database = std::move(*Database);
  else
    Diags.error(diag::NoCompileCommand, {}, toString(Database.takeError()));
}

} // namespace

void runMigrate(const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  MigrationOptions Options;
  Options.DryRun = Args.hasArg(OPT_DryRun);
  Options.Translate = sharedOptions(Args, Diags);
  Options.Architecture = architecture(Args, Diags);
  chooseFolders(Args, Options, Diags);
  if (ValidationOptions Device = validationOptions(Args, Diags); !Args.hasArg(OPT_NoValidate))
    Options.Validation = Device;
  if (StringRef Jobs = Args.getLastArgValue(OPT_Jobs);
      !Jobs.empty() && (!to_integer(Jobs, Options.Jobs, 10) || Options.Jobs == 0))
    reportUsage("-j takes a whole number above 0, not '" + Jobs + "'", Diags);
  readExcludes(Args, Options, Diags);
  readFlags(Args, Options, Diags);
  std::optional<verify::Recording> Recorded;
  if (!Args.hasArg(OPT_Verify) && Args.hasArg(OPT_RelativeTolerance, OPT_AbsoluteTolerance))
    reportUsage("--rtol and --atol need --verify", Diags);
  if (Args.hasArg(OPT_Verify) && !Diags.hasErrors())
    Options.Verify = verifyOptions(Args, Diags);
  if (Args.hasArg(OPT_Verify) && !Diags.hasErrors())
    Recorded = verify::Recording::open(Args.getLastArgValue(OPT_Verify).str(), Diags);
  Options.Recorded = Recorded ? &*Recorded : nullptr;
  if (!Diags.hasErrors())
    migrateCodeBase(Options, Out, Diags);
}

} // namespace cu2cl
