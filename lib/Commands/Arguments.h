// The parsed command line, and the commands that take one.

#ifndef CU2CL_LIB_COMMANDS_ARGUMENTS_H
#define CU2CL_LIB_COMMANDS_ARGUMENTS_H

#include "cu2cl/Translate/Translate.h"
#include "cu2cl/Validate/Validate.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"

namespace cu2cl {

namespace verify {
struct Options;
} // namespace verify

namespace diag {
#include "cu2cl/Support/Diagnostics/Commands.def"
#include "cu2cl/Support/Diagnostics/Input.def"
} // namespace diag

enum OptionId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// Which commands take an option. LLVM has the lowest bit.
enum OptionScope {
  ForTranslate = 2,
  ForCheck = 4,
  ForDevices = 8,
  ForExplain = 16,
  ForMigrate = 32,
  ForRecord = 64,
  ForVerify = 128
};

using Arguments = llvm::opt::InputArgList;

/// Reports unknown options, missing values and malformed macro definitions.
Arguments parseArguments(llvm::ArrayRef<const char *> Words, OptionScope Scope, Diagnostics &Diags);

void printOptions(llvm::raw_ostream &Out, OptionScope Scope);

void reportUsage(const llvm::Twine &Message, Diagnostics &Diags);

/// The one argument that is no option. `What` describes it, for when there is not exactly one.
std::string onlyInput(const Arguments &Args, llvm::StringRef What, Diagnostics &Diags);

/// Those that a translation and a migration share, apart from the compiler's flags.
TranslationOptions sharedOptions(const Arguments &Args, Diagnostics &Diags);

/// The value of __CUDA_ARCH__, if `-arch` gives one.
std::optional<unsigned> architecture(const Arguments &Args, Diagnostics &Diags);

ValidationOptions validationOptions(const Arguments &Args, Diagnostics &Diags);
verify::Options verifyOptions(const Arguments &Args, Diagnostics &Diags);

// Each command prints its result to `Out`, and leaves its diagnostics for the caller to print.
void runTranslate(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runCheck(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runDevices(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runExplain(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runMigrate(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runRecord(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);
void runVerify(const Arguments &Args, llvm::raw_ostream &Out, Diagnostics &Diags);

} // namespace cu2cl

#endif
