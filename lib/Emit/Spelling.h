// The text of types and expressions, each on one line.

#ifndef CU2CL_LIB_EMIT_SPELLING_H
#define CU2CL_LIB_EMIT_SPELLING_H

#include "cu2cl/Emit/Lines.h"
#include "cu2cl/IR/Walk.h"

namespace cu2cl::emit {

// Types.cpp
/// A declaration in two parts, since several declarators can share a specifier.
struct Declarator {
  std::string Specifier, Rest;
  std::string joined() const { return Rest.empty() ? Specifier : Specifier + " " + Rest; }
};
/// Declares `Name`, which may be empty, as an object in `Space`.
Declarator declarator(const ir::Type *Ty, std::string Name, ir::SpaceSet Space = ir::PrivateSpace);
inline std::string typeName(const ir::Type *Ty) { return declarator(Ty, "").joined(); }
inline bool isAnonymous(const ir::Type *Ty) { return Ty->Rec && Ty->Rec->Anonymous; }

// Literals.cpp
/// At file scope, a driver may take nothing but numbers and operators for a constant.
enum class Context : uint8_t { Code, FileScope };
std::string integerLiteral(const ir::Expr *E);
std::string floatLiteral(const ir::Expr *E, Context In);
std::string stringLiteral(llvm::StringRef Bytes);

// Expressions.cpp
enum class Precedence : uint8_t {
  Comma,
  Assignment,
  Conditional,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Unary,
  Postfix,
};
/// In parentheses if it binds less tightly than `Least`.
std::string spell(const ir::Expr *E, Precedence Least = Precedence::Comma,
                  Context In = Context::Code);
/// Where the syntax already has parentheses or needs none, so the source's own are left out.
std::string spellBare(const ir::Expr *E);
std::string initializer(const ir::Expr *E, Context In);
/// What stands between the braces of an array's or a record's list.
std::vector<std::string> listElements(const ir::Expr *List, Context In);

} // namespace cu2cl::emit

#endif
