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

// HelperText.cpp
/// A helper's text, with its `#if ON(...)` decided as far as the writer's targets allow. Returns
/// whether it kept a branch that `portable` does not take.
bool printForTargets(Writer &W, llvm::StringRef Text, unsigned Architecture);

// Helpers.cpp
/// The helpers of lib/Builtins that the prologue and `Code` name, each after those that it names
/// itself. Returns whether any has code that only some of all targets can build.
bool printHelpers(Writer &W, const Writer &Code, const ir::Module &M);

} // namespace cu2cl::emit

#endif
