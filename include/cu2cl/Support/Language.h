// The languages that a code base's sources are compiled as.

#ifndef CU2CL_SUPPORT_LANGUAGE_H
#define CU2CL_SUPPORT_LANGUAGE_H

namespace cu2cl {

enum class Language { C, Cxx, Cuda };

} // namespace cu2cl

#endif
