#include "EmbeddingHeader.h"

#include "cu2cl/Support/CText.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {

std::string embeddingHeader(StringRef Stem, StringRef Contents) {
  return formatv(R"(/* OpenCL C source for clCreateProgramWithSource, written by cu2cl. */

#ifndef CU2CL_EMBEDDED_{0}
#define CU2CL_EMBEDDED_{0}

#include <stddef.h>

#ifdef __GNUC__
__extension__ /* The string may be longer than ISO C asks compilers to take. */
#endif
static const char {0}[] ={1};

/* Without the final NUL. */
static const size_t {0}_size = sizeof {0} - 1;

#endif
)",
                 identifierFromStem(Stem) + "_cl", characterArrayInC(Contents));
}

} // namespace cu2cl
