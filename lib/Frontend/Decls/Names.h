// Proposes C names for C++ entities. The renaming pass settles collisions.

#ifndef CU2CL_LIB_FRONTEND_DECLS_NAMES_H
#define CU2CL_LIB_FRONTEND_DECLS_NAMES_H

#include "Unit.h"

namespace cu2cl::frontend {

/// `A_B`, or whichever is not empty.
std::string joinWords(llvm::StringRef A, llvm::StringRef B);

/// Sets the name's parts, the location, the order and the comments.
void nameEntity(Unit &U, const clang::NamedDecl *D, ir::Entity &Out);
void nameRecord(Unit &U, const clang::RecordDecl *D, ir::Entity &Out);
void nameFunction(Unit &U, const clang::FunctionDecl *D, ir::Entity &Out);

/// A class's or enumeration's own name, without scope or template arguments.
std::string tagName(const clang::TagDecl *D);

/// A template's argument, as it can stand in an identifier.
std::string argumentWord(const clang::TemplateArgument &Argument);

/// As C++ spells it, for messages.
std::string cudaName(const clang::NamedDecl *D);

} // namespace cu2cl::frontend

#endif
