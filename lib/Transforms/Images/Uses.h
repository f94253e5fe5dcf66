// Finds out what each function does with the textures and surfaces that it is given or names.

#ifndef CU2CL_LIB_TRANSFORMS_IMAGES_USES_H
#define CU2CL_LIB_TRANSFORMS_IMAGES_USES_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::ir {

/// Why a texture cannot be an image.
struct ImageObstacle {
  const Function *In;
  Location At;
  std::string Reason;
};

struct HandleUse {
  std::optional<abi::ImageUse> Read, Write;
  std::optional<ImageObstacle> Obstacle;
  /// Its first use as a texture or surface.
  Location At;

  bool isTexture() const { return Read || Write; }
};

/// By variable, with the uses of its copies. Callees' uses count too.
using HandleUses = llvm::MapVector<Variable *, HandleUse>;

struct ImageAnalysis {
  /// The call graph must have no cycle.
  explicit ImageAnalysis(const Module &M);

  /// Has the parameters and the texture references.
  llvm::DenseMap<const Function *, HandleUses> Uses;
  /// The handles that come from neither.
  std::vector<ImageObstacle> Strays;
};

/// The variable whose handle `E` is, holds at its start or points to, or null.
Variable *carrierOf(const Expr *E);

/// A `texture<>` or `surface<>` at file scope.
bool isTextureReference(const Variable *Var);

} // namespace cu2cl::ir

#endif
