// Lowers an imported module until the printer can write it as OpenCL C 1.2.

#ifndef CU2CL_TRANSFORMS_PIPELINE_H
#define CU2CL_TRANSFORMS_PIPELINE_H

#include "cu2cl/IR/Module.h"

namespace cu2cl {

struct PipelineOptions {
  /// The last pass to run, or `import` for none. Empty runs them all.
  std::string StopAfter;
};

/// Returns false if an error was reported.
bool runPasses(ir::Module &M, const PipelineOptions &Options, Diagnostics &Diags);

} // namespace cu2cl

#endif
