#include "Spelling.h"

namespace cu2cl::emit {
namespace {

std::string qualifiers(const ir::Type *Ty, ir::SpaceSet Space) {
  std::string Words;
  if (Space && Space != ir::PrivateSpace)
    Words += std::string("__") + ir::spaceName(Space) + " ";
  if (Ty->Const && Space != ir::ConstantSpace)
    Words += "const ";
  if (Ty->Volatile)
    Words += "volatile ";
  return Words;
}

} // namespace

Declarator declarator(const ir::Type *Ty, std::string Name, ir::SpaceSet Space) {
  if (Ty->Sugar)
    return {qualifiers(Ty, Space) +
                asParameter(Ty->Sugar->MayAlias ? nullptr : Ty->Parameter, Ty->Sugar->Name),
            std::move(Name)};
  if (Ty->isArray()) {
    std::string Count =
        Ty->CountExpr ? spell(Ty->CountExpr, Precedence::Conditional) : std::to_string(Ty->Count);
    return declarator(Ty->Element, Name + "[" + Count + "]", Space);
  }
  if (Ty->isPointer()) {
    Name = llvm::StringRef("*" + qualifiers(Ty, Space) + Name).rtrim().str();
    return declarator(Ty->Element, Ty->Element->isArray() ? "(" + Name + ")" : Name, Ty->Spaces);
  }
  return {qualifiers(Ty, Space) +
              asParameter(Ty->Parameter, Ty->isRecord() ? Ty->Rec->Name : ir::builtinTypeName(Ty)),
          std::move(Name)};
}

} // namespace cu2cl::emit
