#include "Operations.h"
#include "llvm/Support/MathExtras.h"

namespace cu2cl::ir {
namespace {

using abi::ChannelKind;
using abi::ImageAccess;
using abi::ImageShape;
using llvm::StringRef;

/// As cudaSurfaceBoundaryMode.
enum Boundary : int64_t { ZeroOutside, ClampOutside, TrapOutside };

/// A surface has no filter, so the faces of a cubemap are just layers.
std::optional<ImageShape> shapeNamed(StringRef Name, bool IsSurface) {
  static const std::pair<StringRef, ImageShape> Shapes[] = {{"1Dfetch", ImageShape::Buffer},
                                                            {"1D", ImageShape::Line},
                                                            {"2D", ImageShape::Plane},
                                                            {"3D", ImageShape::Volume},
                                                            {"1DLayered", ImageShape::LineArray},
                                                            {"2DLayered", ImageShape::PlaneArray}};
  for (auto [Known, Shape] : Shapes)
    if (Name == Known)
      return Shape;
  return IsSurface ? std::optional(ImageShape::PlaneArray) : std::nullopt;
}

/// `float1` and its kin are structs around a number.
const Type *unwrapped(const Type *Texel) {
  bool Wraps = Texel->isRecord() && Texel->Rec->Fields.size() == 1 &&
               Texel->Rec->Fields[0].Ty->isArithmetic() &&
               Texel->Rec->Fields[0].Ty->size() == Texel->size();
  return Wraps ? Texel->Rec->Fields[0].Ty : Texel;
}

/// Numbers of 8 bytes travel as two channels each.
bool isWide(const Type *Texel) { return (Texel->isVector() ? Texel->Element : Texel)->size() == 8; }

bool describeTexel(const Type *Texel, abi::ImageUse &Use) {
  Texel = unwrapped(Texel);
  const Type *Number = Texel->isVector() ? Texel->Element : Texel;
  if (!Number->isInteger() && !Number->isFloat())
    return false;
  Use.Bits = isWide(Texel) ? 32 : Number->Bits;
  Use.Channels = 8 * Texel->size() / Use.Bits;
  Use.Kind = isWide(Texel)       ? ChannelKind::Unsigned
             : Number->isFloat() ? ChannelKind::Float
             : Number->Signed    ? ChannelKind::Signed
                                 : ChannelKind::Unsigned;
  return llvm::is_contained({1U, 2U, 4U}, Use.Channels);
}

const Type *texelOf(const Expr *Call) {
  if (!Call->Ty->isVoid())
    return Call->Ty;
  const Type *First = Call->Callee->Parameters[0]->Ty;
  return StringRef(Call->Callee->TextureOperation).ends_with("write") ? First : First->Element;
}

/// With --demote-fp64, a double has one size in memory and another in the function's signature.
bool isStoredAsGiven(const Expr *Call) {
  return !contains(Call->Callee->Body, [&](const Expr *E) {
    return E->Ty->isPointer() && E->Ty->Element->size() != texelOf(Call)->size();
  });
}

/// The type of a channel in what read_image returns and write_image takes.
std::string channelName(const abi::ImageUse &Use) {
  return Use.Kind == ChannelKind::Float    ? "float"
         : Use.Kind == ChannelKind::Signed ? "int"
                                           : "uint";
}

std::string functionSuffix(const abi::ImageUse &Use) {
  return Use.Kind == ChannelKind::Float ? "f" : Use.Kind == ChannelKind::Signed ? "i" : "ui";
}

} // namespace

bool wrapsHandle(const Expr *E) {
  return E->Callee && E->Callee->TextureOperation && E->Operands.size() == 1 &&
         StringRef(E->Callee->TextureOperation) == "handle";
}

std::optional<ImageOperation> imageOperationOf(const Expr *E) {
  if (!E->Callee || !E->Callee->TextureOperation || wrapsHandle(E))
    return std::nullopt;
  ImageOperation Result;
  StringRef Name = E->Callee->TextureOperation, Shape = Name;
  bool IsSurface = !Shape.consume_front("tex") && Shape.consume_front("surf");
  Result.Use.Access = Shape.consume_back("write")  ? ImageAccess::SurfaceWrite
                      : Shape.consume_back("read") ? ImageAccess::SurfaceRead
                                                   : ImageAccess::Texture;
  Result.Handle = E->Ty->isVoid();
  if (std::optional<ImageShape> Known = shapeNamed(Shape, IsSurface))
    Result.Use.Shape = *Known;
  else
    Result.Obstacle = "OpenCL has nothing like " + Name.str();
  if (!describeTexel(texelOf(E), Result.Use) || (IsSurface && !isStoredAsGiven(E)))
    Result.Obstacle = "no format of an image holds this type";
  auto IsRetunable = [](const Expr *Part) { return Part->Const && Part->Const->Overridable; };
  if (const Expr *Mode = E->Operands.back();
      IsSurface && (!integerValue(Mode) || contains(Mode, IsRetunable)))
    Result.Obstacle = "its boundary mode is not a constant";
  return Result;
}

const Type *imageType(Module &M, const abi::ImageUse &Use) {
  return M.opaqueType(
      std::string(Use.Access == ImageAccess::SurfaceWrite ? "__write_only" : "__read_only") +
      " image" + abi::ImageShapeNames[size_t(Use.Shape)] + "_t");
}

Expr *ImageCalls::replacing(Expr *Call, Variable *Image, Variable *Sampler) {
  ImageOperation Operation = *imageOperationOf(Call);
  llvm::SmallVector<Expr *, 4> Operands(
      llvm::ArrayRef(Call->Operands)
          .drop_front(Operation.Handle + 1)
          .drop_back(Operation.Use.Access != ImageAccess::Texture));
  bool Writes = Operation.Use.Access == ImageAccess::SurfaceWrite;
  Expr *Result = nullptr;
  if (needsSampler(Operation.Use)) {
    Result = read(Operation.Use, texelOf(Call),
                  {M.ref(Image), M.ref(Sampler), place(M.floatType(32), Operands)});
  } else {
    Operands.insert(Operands.begin(), M.ref(Image));
    if (Writes)
      Operands.insert(Operands.begin(), Call->operand());
    Result = M.call(guarded(Call, Operation), Operands);
  }
  Result->Loc = Call->Loc;
  if (Operation.Handle && !Writes)
    Result = M.assign(M.deref(Call->operand()), Result);
  return Result;
}

/// Without a sampler, OpenCL leaves open what happens outside the image, and CUDA does not.
Function *ImageCalls::guarded(const Expr *Call, const ImageOperation &Operation) {
  bool IsSurface = Operation.Use.Access != ImageAccess::Texture;
  int64_t Outside = IsSurface ? *integerValue(Call->Operands.back()) : ZeroOutside;
  const Function *Original = Call->Callee;
  const Type *Texel = M.withSugar(M.valueType(texelOf(Call)), nullptr);
  Function *&F = Guarded[{Original->TextureOperation, Texel, Outside}];
  if (F)
    return F;
  std::vector<Variable *> Parameters;
  bool Writes = Operation.Use.Access == ImageAccess::SurfaceWrite;
  if (Writes)
    Parameters.push_back(M.variable("value", Texel));
  Parameters.push_back(M.variable("image", imageType(M, Operation.Use)));
  for (const Variable *Coordinate :
       llvm::ArrayRef(Original->Parameters).drop_front(Operation.Handle + 1).drop_back(IsSurface))
    Parameters.push_back(M.variable(Coordinate->Name, M.intType()));
  F = M.helperFunction(Original->TextureOperation, Writes ? M.voidType() : Texel, Parameters);
  F->TemplateSuffix = typeWord(Texel);
  F->OverloadSuffix = !IsSurface                ? "image"
                      : Outside == TrapOutside  ? "or_trap"
                      : Outside == ClampOutside ? "clamped"
                                                : "inside";
  if (Writes && Operation.Use.Shape == ImageShape::Volume &&
      !llvm::is_contained(M.Prologue, "CU2CL_3D_WRITES"))
    M.Prologue.emplace_back("CU2CL_3D_WRITES");
  F->Body = guardedBody(F, Operation.Use, Outside);
  return F;
}

Block ImageCalls::guardedBody(const Function *F, const abi::ImageUse &Use, int64_t Outside) {
  bool Writes = Use.Access == ImageAccess::SurfaceWrite;
  Variable *Image = F->Parameters[Writes];
  llvm::ArrayRef<Variable *> Coordinates = llvm::ArrayRef(F->Parameters).drop_front(Writes + 1);
  Block Body;
  if (uint64_t Bytes = Use.Channels * Use.Bits / 8;
      Use.Access != ImageAccess::Texture && Bytes > 1) {
    Expr *Texels = M.binary(Op::Shr, M.ref(Coordinates[0]), M.integer(llvm::Log2_64(Bytes)));
    Body.push_back(M.store(M.ref(Coordinates[0]), Texels));
    Body.back()->Notes.Trailing = "// CUDA counts bytes.";
  }
  Expr *IsInside = nullptr;
  for (auto [Axis, Coordinate] : llvm::enumerate(Coordinates)) {
    static const char *const Queries[] = {"get_image_width($0)", "get_image_height($0)",
                                          "get_image_depth($0)"};
    Expr *Size =
        M.builtin(BuiltinKind::Pure,
                  Axis < abi::axesOf(Use.Shape) ? Queries[Axis] : "(int)get_image_array_size($0)",
                  M.intType(), M.ref(Image));
    if (Outside == ClampOutside) {
      Body.push_back(
          M.store(M.ref(Coordinate),
                  M.builtin(BuiltinKind::Pure, "clamp($0, 0, $1)", M.intType(),
                            {M.ref(Coordinate), M.binary(Op::Sub, Size, M.integer(1))})));
      continue;
    }
    Expr *Fits = Use.Shape == ImageShape::Buffer
                     ? M.builtin(BuiltinKind::Pure, "cu2cl_is_texel($0, $1)", M.boolType(),
                                 {M.ref(Image), M.ref(Coordinate)})
                     : M.binary(Op::Less, M.cast(M.ref(Coordinate), M.uintType()), Size);
    IsInside = IsInside ? M.binary(Op::And, IsInside, Fits) : Fits;
  }
  Expr *Place = place(M.intType(), llvm::map_to_vector<4>(Coordinates, [&](Variable *Coordinate) {
                        return M.ref(Coordinate);
                      }));
  Stmt *Access = Writes ? M.evaluate(write(Use, M.ref(Image), Place, M.ref(F->Parameters[0])))
                        : M.stmt(StmtKind::Return, read(Use, F->Result, {M.ref(Image), Place}));
  Block Otherwise;
  if (Outside == TrapOutside)
    Otherwise.push_back(
        M.evaluate(M.builtin(BuiltinKind::Effect, "cu2cl_abort($status, $0)", M.voidType(),
                             M.integer(int(Failure::Trap), M.uintType()))));
  if (!IsInside) {
    Body.push_back(Access);
  } else if (Writes) {
    Body.push_back(M.ifThen(IsInside, {Access}, Otherwise));
  } else {
    Body.push_back(M.ifThen(IsInside, {Access}));
    append(Body, Otherwise);
    Body.push_back(M.stmt(StmtKind::Return, M.zero(F->Result)));
  }
  return Body;
}

Expr *ImageCalls::place(const Type *Number, llvm::SmallVector<Expr *, 4> Coordinates) {
  if (Coordinates.size() == 3)
    Coordinates.push_back(M.zero(Number));
  for (Expr *&Coordinate : Coordinates)
    if (!sameType(Coordinate->Ty, Number))
      Coordinate = M.cast(Coordinate, Number);
  return Coordinates.size() == 1
             ? Coordinates[0]
             : M.expr(Op::List, M.vectorOf(Number, Coordinates.size()), Coordinates);
}

/// The image does not change while the kernel runs, so a read is pure.
Expr *ImageCalls::read(const abi::ImageUse &Use, const Type *Texel,
                       llvm::ArrayRef<Expr *> Operands) {
  const Type *Plain = M.withSugar(M.valueType(unwrapped(Texel)), nullptr);
  std::string Pattern = "read_image" + functionSuffix(Use) +
                        (Operands.size() == 3 ? "($0, $1, $2)" : "($0, $1)") +
                        (Use.Channels == 1   ? ".x"
                         : Use.Channels == 2 ? ".xy"
                                             : "");
  if (isWide(Plain))
    Pattern = "as_" + builtinTypeName(Plain) + "(" + Pattern + ")";
  else if (Use.Bits < 32 && Plain->isVector())
    Pattern = "convert_" + builtinTypeName(Plain) + "(" + Pattern + ")";
  else if (Use.Bits < 32)
    Pattern = "(" + builtinTypeName(Plain) + ")" + Pattern;
  Expr *Value = M.builtin(BuiltinKind::Pure, Pattern, Plain, Operands);
  return Texel->isRecord() ? M.expr(Op::List, M.valueType(Texel), Value) : Value;
}

Expr *ImageCalls::write(const abi::ImageUse &Use, Expr *Image, Expr *Place, Expr *Texel) {
  if (Texel->Ty->isRecord())
    Texel = M.member(Texel, 0);
  std::string Channels = "$2", Wide = channelName(Use) + std::to_string(Use.Channels);
  if (isWide(Texel->Ty))
    Channels = "as_" + Wide + "($2)";
  else if (Use.Bits < 32 && Use.Channels > 1)
    Channels = "convert_" + Wide + "($2)";
  if (Use.Channels < 4)
    Channels = "(" + channelName(Use) + "4)(" + Channels + (Use.Channels == 2 ? ", 0, 0)" : ")");
  return M.builtin(BuiltinKind::Effect,
                   "write_image" + functionSuffix(Use) + "($0, $1, " + Channels + ")", M.voidType(),
                   {Image, Place, Texel});
}

} // namespace cu2cl::ir
