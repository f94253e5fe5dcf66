// The printers of what takes whole lines.

#ifndef CU2CL_LIB_EMIT_PRINTERS_H
#define CU2CL_LIB_EMIT_PRINTERS_H

#include "Spelling.h"
#include "Writer.h"
#include "cu2cl/Emit/Parts.h"

namespace cu2cl::emit {

// Statements.cpp
/// With the qualifiers that belong to the variable and not to its type.
Declarator markedDeclarator(const ir::Variable *Var);
void printStatements(Writer &W, ir::Statements Body);
/// A variable of a function or of the file, with its initialiser if it has one.
void printVariable(Writer &W, const ir::Variable *Var, const ir::Expr *Value);

// Records.cpp
void printRecord(Writer &W, const ir::Record &Rec, bool IsAnnounced);
void printForwardDeclaration(Writer &W, const ir::Record &Rec);

// Versions.cpp
struct Version {
  ir::TargetSet Targets;
  std::vector<CodeLine> Lines;
};
std::vector<CodeLine> mergeVersions(llvm::ArrayRef<Version> Versions);

// FunctionMacros.cpp
/// Gives macros their definitions, and their uses a shorthand, wherever that expands to the same.
void restoreFunctionMacros(ir::Module &M);

// Declarations.cpp
/// One part for each, with library code that needs none of the user's first.
std::vector<Part> printDeclarations(const ir::Module &M);

// Choice.cpp
/// Defines the macro of the target whose code the driver is to get.
Part choiceOfTarget(ir::TargetSet Targets);

// HelperText.cpp
/// A helper's text, with its `#if ON(...)` decided as far as the writer's targets allow. Returns
/// whether it kept a branch that `portable` does not take.
bool printForTargets(Writer &W, llvm::StringRef Text, unsigned Architecture);

// Helpers.cpp
/// Puts in front the helpers of lib/Builtins that the prologue and the parts name, each after those
/// that it names itself. Returns whether any has code that only some of all targets can build.
bool addHelpers(std::vector<Part> &Parts, const ir::Module &M);

} // namespace cu2cl::emit

#endif
