// Defines the kinds in every file of include/cu2cl/Support/Diagnostics.

#include "cu2cl/Support/Diagnostics.h"

#include <algorithm>
#include <cstring>

namespace cu2cl {

namespace diag {
#undef CU2CL_DIAGNOSTIC
#define CU2CL_DIAGNOSTIC(Id, Name, Summary, Explanation)                                           \
  extern const DiagnosticKind Id = {Name, Summary, Explanation};
#include "Catalogue.inc"
} // namespace diag

std::vector<const DiagnosticKind *> diagnosticCatalogue() {
  std::vector<const DiagnosticKind *> Kinds = {
#undef CU2CL_DIAGNOSTIC
#define CU2CL_DIAGNOSTIC(Id, Name, Summary, Explanation) &diag::Id,
#include "Catalogue.inc"
  };
  std::sort(Kinds.begin(), Kinds.end(), [](const DiagnosticKind *A, const DiagnosticKind *B) {
    return std::strcmp(A->Name, B->Name) < 0;
  });
  return Kinds;
}

} // namespace cu2cl
