// Prints a lowered module. The printers decide nothing but layout on the page.

#ifndef CU2CL_EMIT_EMIT_H
#define CU2CL_EMIT_EMIT_H

#include "cu2cl/Emit/Parts.h"
#include "cu2cl/Emit/SourceTypes.h"
#include "cu2cl/IR/Module.h"
#include "cu2cl/Support/Source.h"

namespace cu2cl {

struct PrintedProgram : PrintedText {
  PartedProgram Parted;
  std::optional<Position> FirstDoubleUse, FirstWideAtomic;
  /// Some of it is for one kind of driver alone.
  bool HasNativeCode = false;
};

/// Changes only how the module's nodes are spelled.
PrintedProgram printOpenCL(ir::Module &M);

/// JSON, as docs/manifest.md describes it.
std::string printManifest(const ir::Module &M, const PrintedProgram &Program,
                          const SourceTypes &Types, const SourceInput &Input);

} // namespace cu2cl

#endif
