// The printers of what takes whole lines.

#ifndef CU2CL_LIB_EMIT_PRINTERS_H
#define CU2CL_LIB_EMIT_PRINTERS_H

#include "Spelling.h"
#include "Writer.h"

namespace cu2cl::emit {

// Statements.cpp
/// With the qualifiers that belong to the variable and not to its type.
Declarator markedDeclarator(const ir::Variable *Var);
void printStatements(Writer &W, ir::Statements Body);
/// A variable of a function or of the file, with its initialiser if it has one.
void printVariable(Writer &W, const ir::Variable *Var, const ir::Expr *Value);

// Declarations.cpp
void printDeclarations(Writer &W, const ir::Module &M);

// Helpers.cpp
/// The helpers of lib/Builtins that `Code` names, each after those that it names itself.
/// Flattened code also gets the one that redefines `barrier`.
void printHelpers(Writer &W, const Writer &Code, bool Flattened);

} // namespace cu2cl::emit

#endif
