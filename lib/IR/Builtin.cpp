#include "cu2cl/IR/Builtin.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ir {
namespace {

struct KindRow {
  llvm::StringRef Word;
  uint16_t Traits;
  SpaceSet Spaces;
};

constexpr KindRow Kinds[] = {
#define CU2CL_BUILTIN_KIND(Id, ...) {__VA_ARGS__},
#include "cu2cl/IR/BuiltinKinds.def"
};

} // namespace

std::optional<BuiltinKind> builtinKindNamed(llvm::StringRef Word) {
  const KindRow *Found = llvm::find_if(Kinds, [&](const KindRow &Row) { return Row.Word == Word; });
  return Found == std::end(Kinds) ? std::nullopt : std::optional(BuiltinKind(Found - Kinds));
}

Builtin::Builtin(BuiltinKind Kind, std::string Pattern)
    : Kind(Kind), Traits(Kinds[size_t(Kind)].Traits), Spaces(Kinds[size_t(Kind)].Spaces),
      Pattern(std::move(Pattern)) {}

std::string Builtin::label() const {
  llvm::StringRef Name = llvm::StringRef(Pattern).drop_until(llvm::isAlpha).take_while([](char C) {
    return llvm::isAlnum(C) || C == '_';
  });
  Name.consume_front("cu2cl_");
  return Name.rtrim('_').str();
}

} // namespace cu2cl::ir
