// The options that cu2cl-nvcc knows, and what each does to `Options`.

#ifndef CU2CL_NVCC_OPTIONTABLE_H
#define CU2CL_NVCC_OPTIONTABLE_H

#include "Options.h"

namespace cu2cl::nvcc {

/// A `List` is values separated by commas.
enum class Arity { Switch, Value, List };

struct OptionRow {
  /// Both names go without their dashes. `Short` may be empty.
  llvm::StringRef Long;
  llvm::StringRef Short;
  Arity Takes;
  /// Returns false for a bad value. Null where the option has no meaning here.
  bool (*Apply)(Options &, llvm::StringRef Value) = nullptr;
  llvm::StringRef Help = "";
};

/// The row with this long or short name, or null.
const OptionRow *findOption(llvm::StringRef Name);

/// Whether the option asks for code that only NVIDIA's compiler makes, such as PTX.
bool asksForNvidiaCode(llvm::StringRef Name);

void printOptionHelp(llvm::raw_ostream &Out);

} // namespace cu2cl::nvcc

#endif
