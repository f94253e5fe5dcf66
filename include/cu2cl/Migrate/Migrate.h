// Ports a code base to plain C++ and OpenCL C. docs/migration.md describes the result.

#ifndef CU2CL_MIGRATE_MIGRATE_H
#define CU2CL_MIGRATE_MIGRATE_H

#include "cu2cl/Migrate/CompilationDatabase.h"
#include "cu2cl/Validate/Validate.h"
#include "cu2cl/Verify/Verify.h"
#include "llvm/Support/GlobPattern.h"

namespace cu2cl {

struct MigrationOptions {
  /// An existing folder.
  std::string Input;
  /// A folder that does not hold `Input`. May be empty in a dry run.
  std::string Output;
  /// Without one, the tree is searched for sources, include folders and macros.
  std::optional<CompilationDatabase> Database;
  /// Added to every unit's, in the form of `CompileCommand`'s flags.
  std::vector<std::string> Flags;
  /// Matched against each file's and folder's name, and its path below `Input`.
  std::vector<llvm::GlobPattern> Excludes;
  /// 0 means one for each core.
  unsigned Jobs = 0;
  /// Write the reports and nothing else.
  bool DryRun = false;
  /// Its code options override each unit's, and its instantiations go to the units that have them.
  TranslationOptions Translate;
  std::optional<unsigned> Architecture;
  /// Without this, no device builds the kernels.
  std::optional<ValidationOptions> Validation;
  /// The launches to replay with the ported kernels, if any, and how.
  const verify::Recording *Recorded = nullptr;
  verify::Options Verify;
};

/// Reports each problem to `Diags`, where an error means that something was left unported, and
/// prints a summary to `Out`. It forks a process for each file, so no other thread may be at work.
void migrateCodeBase(const MigrationOptions &Options, llvm::raw_ostream &Out, Diagnostics &Diags);

/// What a migrated tree knows of one of its OpenCL C files.
struct MigratedFile {
  /// The folder from which its includes are found.
  std::string Root;
  /// What the migration made of it. The tree may have been copied without this.
  std::optional<verify::Subject> Unedited;
};

/// Nothing if the file is in no migrated tree.
std::optional<MigratedFile> findMigratedFile(const std::string &Path);

} // namespace cu2cl

#endif
