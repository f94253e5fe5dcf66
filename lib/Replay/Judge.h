// Holds the runs of one launch against the recording and against each other.

#ifndef CU2CL_LIB_REPLAY_JUDGE_H
#define CU2CL_LIB_REPLAY_JUDGE_H

#include "Placement.h"

namespace cu2cl::replay {

struct RunResult {
  /// As `Placement::download` gives them.
  std::vector<Data> Regions;
  std::string Printed;

  bool operator==(const RunResult &Other) const {
    return Regions == Other.Regions && Printed == Other.Printed;
  }
};

struct Evidence {
  /// Holds the blocks of the results.
  Pack Scratch;
  /// The first is the one that is judged.
  std::vector<RunResult> Plain = {}, Reordered = {};
  /// Each two in a row are the halves of one launch.
  std::vector<RunResult> Halves = {};
};

/// Faults come first.
std::vector<Finding> judge(const Evidence &Runs, const TypedMemory &Typed, const Placement &Placed,
                           const Job &Work);

} // namespace cu2cl::replay

#endif
