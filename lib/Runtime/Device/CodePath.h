// Chooses which target's code a device gets from a file. cu2cl-device shares this, so that the code
// that is validated is the code that will run.

#ifndef CU2CL_RUNTIME_DEVICE_CODEPATH_H
#define CU2CL_RUNTIME_DEVICE_CODEPATH_H

#include "OpenCL.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Target/Target.h"

namespace cu2cl::runtime {

/// What decides whether a file runs on a device.
struct CodeNeeds {
  target::TargetSet Targets = target::everyTarget();
  bool HasNativeCode = true, UsesWarps = true, HasBarriers = true;
};

CodeNeeds needsOf(const abi::Manifest &Contents);

struct CodePath {
  /// Null if the file has no code that the device can run. `Problem` then says why.
  const target::Target *Chosen = nullptr;
  /// For the build. Each starts with a space.
  std::string Options;
  /// Its warps need rows of whole warps.
  bool OnlyInRows = false;
  /// With a target, this is a warning.
  std::string Problem;
};

/// May run the self-test. `Plain` asks for code without native paths. CU2CL_TARGET names a target
/// to try first.
CodePath choosePath(cl_device_id Id, const CodeNeeds &Needs, bool Plain);

/// The target whose native code the device would try, or null.
const target::Target *nativeCandidate(cl_device_id Id);

} // namespace cu2cl::runtime

#endif
