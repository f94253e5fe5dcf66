// Converts a value to a type of the same layout whose pointers have another form.

#ifndef CU2CL_LIB_TRANSFORMS_SPACES_CONVERSIONS_H
#define CU2CL_LIB_TRANSFORMS_SPACES_CONVERSIONS_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::ir {

/// The typedef of the integers that stand for pointers into several spaces.
constexpr char TaggedPointerName[] = "tagged_pointer";

class Conversions {
public:
  explicit Conversions(Module &M) : M(M) {}

  /// A record goes through a function that converts it member by member.
  Expr *convert(Expr *Value, const Type *To);

private:
  void assign(Expr *Target, Expr *Source, Block &Out);

  Module &M;
  std::map<std::pair<Record *, Record *>, Function *> Functions;
};

} // namespace cu2cl::ir

#endif
