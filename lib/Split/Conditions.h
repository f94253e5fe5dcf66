// Finds tests for the preprocessor that give each instantiation its own lines: the template's own
// conditions where they fit, and else tests of its parameters.

#ifndef CU2CL_LIB_SPLIT_CONDITIONS_H
#define CU2CL_LIB_SPLIT_CONDITIONS_H

#include "Symbols.h"

namespace cu2cl::splitting {

/// The table's rows under directives, and an #error in each branch that no instance has. First come
/// the definitions of the symbols that follow from the parameters, where that saves lines.
std::vector<CodeLine> linesWithConditions(const Table &All, Symbols &Macros);

} // namespace cu2cl::splitting

#endif
