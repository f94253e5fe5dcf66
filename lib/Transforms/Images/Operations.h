// The texture and surface functions of cu2cl's headers, and what each becomes on an image.

#ifndef CU2CL_LIB_TRANSFORMS_IMAGES_OPERATIONS_H
#define CU2CL_LIB_TRANSFORMS_IMAGES_OPERATIONS_H

#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {

struct ImageOperation {
  /// The index of the operand that names the texture or surface.
  unsigned Handle = 0;
  abi::ImageUse Use;
  /// Why no image can do it, or nothing.
  std::string Obstacle;
};

/// Nothing if `E` is no call of a function that reads or writes texels.
std::optional<ImageOperation> imageOperationOf(const Expr *E);

/// Whether `E` only wraps the handle that is its operand.
bool wrapsHandle(const Expr *E);

inline bool needsSampler(const abi::ImageUse &Use) {
  return Use.Access == abi::ImageAccess::Texture && Use.Shape != abi::ImageShape::Buffer;
}

const Type *imageType(Module &M, const abi::ImageUse &Use);

class ImageCalls {
public:
  explicit ImageCalls(Module &M) : M(M) {}

  /// What takes the place of `Call`. `Sampler` is null where none is needed.
  Expr *replacing(Expr *Call, Variable *Image, Variable *Sampler);

private:
  Function *guarded(const Expr *Call, const ImageOperation &Operation);
  Block guardedBody(const Function *F, const abi::ImageUse &Use, int64_t Boundary);
  Expr *read(const abi::ImageUse &Use, const Type *Texel, llvm::ArrayRef<Expr *> Operands);
  Expr *write(const abi::ImageUse &Use, Expr *Image, Expr *Place, Expr *Texel);
  Expr *place(const Type *Number, llvm::SmallVector<Expr *, 4> Coordinates);

  Module &M;
  std::map<std::tuple<std::string, const Type *, int64_t>, Function *> Guarded;
};

} // namespace cu2cl::ir

#endif
