#include "Uses.h"
#include "Operations.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

constexpr const char *ReadAfterWrite =
    "the kernel may read it after writing to it, and OpenCL 1.2 images are read or written";

bool isHandle(const Type *Ty) { return Ty->isInteger() && Ty->Bits == 64; }

/// The operand that has the same handle as `E`, or null.
const Expr *inner(const Expr *E) {
  if (E->is(Op::Cast)) {
    const Type *From = E->operand()->Ty, *To = E->Ty;
    bool Keeps = From->isPointer() && To->isPointer()
                     ? E->Related || sameType(From->Element, To->Element)
                     : isHandle(From) && isHandle(To);
    return Keeps ? E->operand() : nullptr;
  }
  if (E->is(Op::Member)) {
    const Record *Rec = E->operand()->Ty->Rec;
    bool IsFirst = Rec && !Rec->IsUnion && Rec->Fields[E->Index].Offset == 0;
    return IsFirst && (isHandle(E->Ty) || E->Ty->isRecord()) ? E->operand() : nullptr;
  }
  return E->is(Op::AddressOf) || E->is(Op::Deref) || wrapsHandle(E) ? E->operand() : nullptr;
}

const Expr *innermost(const Expr *E) {
  while (const Expr *Next = inner(E))
    E = Next;
  return E;
}

bool haveSameTexels(const abi::ImageUse &A, const abi::ImageUse &B) {
  bool AreTextures = A.Access == abi::ImageAccess::Texture;
  if (A.Shape != B.Shape || A.Kind != B.Kind ||
      AreTextures != (B.Access == abi::ImageAccess::Texture))
    return false;
  return AreTextures || (A.Channels == B.Channels && A.Bits == B.Bits);
}

class FunctionAnalysis {
public:
  FunctionAnalysis(ImageAnalysis &All, Function *F) : All(All), F(F) {}

  HandleUses run() {
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Declare) && S->Value && S->Var->Kind == Storage::Private)
        if (Variable *Source = consume(S->Value))
          Sources[S->Var] = Source;
    });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Callee && !wrapsHandle(E))
        call(E);
    });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Var && !Consumed.contains(E))
        block(Found[sourceOf(E->Var)], E->Loc, "it is stored, compared or computed with");
    });
    for (auto &[Var, Use] : Found)
      if (Use.Read && Use.Write && mayRepeat(Var))
        block(Use, Use.At, ReadAfterWrite);
    Found.remove_if([&](const auto &Entry) {
      if (isGiven(Entry.first))
        return false;
      if (Entry.second.isTexture())
        stray(Entry.second.At);
      return true;
    });
    return std::move(Found);
  }

private:
  bool isGiven(const Variable *Var) const {
    return isTextureReference(Var) ||
           (llvm::is_contained(F->Parameters, Var) && (!F->IsKernel || isHandle(Var->Ty)));
  }

  Variable *sourceOf(Variable *Var) const { return Sources.lookup_or(Var, Var); }

  Variable *consume(const Expr *E) {
    const Expr *Name = innermost(E);
    Consumed.insert(Name);
    return Name->Var ? sourceOf(Name->Var) : nullptr;
  }

  void block(HandleUse &Use, Location At, std::string Reason) const {
    if (!Use.Obstacle)
      Use.Obstacle = {F, At, std::move(Reason)};
  }

  void stray(Location At) {
    All.Strays.push_back({F, At, "its handle comes from memory, a struct or a choice at run time"});
  }

  void call(const Expr *E) {
    llvm::DenseSet<const Variable *> Passed;
    auto Pass = [&](Variable *Var, const HandleUse &Use) {
      if (!Var && Use.isTexture())
        stray(E->Loc);
      if (Var)
        add(Var, Use, E, /*IsAgain=*/!Passed.insert(Var).second);
    };
    if (std::optional<ImageOperation> Operation = imageOperationOf(E)) {
      HandleUse Use;
      (Operation->Use.Access == abi::ImageAccess::SurfaceWrite ? Use.Write : Use.Read) =
          Operation->Use;
      if (!Operation->Obstacle.empty())
        block(Use, E->Loc, Operation->Obstacle);
      return Pass(consume(E->operand(Operation->Handle)), Use);
    }
    const HandleUses &Inside = All.Uses.find(E->Callee)->second;
    for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
      Pass(consume(Argument), Inside.lookup(Parameter));
    for (const auto &[Var, Use] : Inside)
      if (isTextureReference(Var))
        Pass(Var, Use);
  }

  /// `IsAgain`: the callee has it under two names, whose uses may come in any order.
  void add(Variable *Var, const HandleUse &More, const Expr *Call, bool IsAgain) {
    HandleUse &Use = Found[Var];
    if (More.Obstacle && More.Obstacle->In->IsLibrary)
      block(Use, Call->Loc, More.Obstacle->Reason);
    else if (!Use.Obstacle)
      Use.Obstacle = More.Obstacle;
    if (!Use.isTexture())
      Use.At = Call->Loc;
    if ((Use.Write && More.Read) || (IsAgain && Use.Read && More.Write))
      block(Use, Call->Loc, ReadAfterWrite);
    for (auto [Own, Next] : {std::tie(Use.Read, More.Read), std::tie(Use.Write, More.Write)}) {
      if (!Next)
        continue;
      for (const std::optional<abi::ImageUse> &Earlier : {Use.Read, Use.Write})
        if (Earlier && !haveSameTexels(*Earlier, *Next))
          block(Use, Call->Loc, "it is used with two shapes or two types");
      Own = Own.value_or(*Next);
      Own->Channels = std::max(Own->Channels, Next->Channels);
      Own->Bits = std::max(Own->Bits, Next->Bits);
    }
    if (More.Read)
      Readers.insert({Var, Call});
    if (More.Write)
      Writers.insert({Var, Call});
  }

  /// Whether control can go from a write back to a read.
  bool mayRepeat(const Variable *Var) const {
    return containsStmt(F->Body, [&](Stmt *S) {
      return S->is(StmtKind::Label) ||
             (S->isLoop() &&
              contains(S, [&](const Expr *E) { return Readers.contains({Var, E}); }) &&
              contains(S, [&](const Expr *E) { return Writers.contains({Var, E}); }));
    });
  }

  ImageAnalysis &All;
  Function *F;
  HandleUses Found;
  /// What each local variable was copied from. One that changes has a use that is not consumed.
  llvm::DenseMap<Variable *, Variable *> Sources;
  llvm::DenseSet<const Expr *> Consumed;
  llvm::DenseSet<std::pair<const Variable *, const Expr *>> Readers, Writers;
};

} // namespace

Variable *carrierOf(const Expr *E) { return innermost(E)->Var; }

bool isTextureReference(const Variable *Var) {
  if (Var->Kind != Storage::Device)
    return false;
  // A user's struct can hold one, beside other members.
  const Record *Rec = Var->Ty->Rec,
               *Base = Rec && Rec->Fields.size() == 1 ? Rec->Fields[0].Ty->Rec : nullptr;
  return Base && !Base->Fields.empty() && Base->Fields[0].Name == "cu2cl_object";
}

ImageAnalysis::ImageAnalysis(const Module &M) {
  for (Function *F : functionsOf(M)) {
    HandleUses Found = F->TextureOperation ? HandleUses() : FunctionAnalysis(*this, F).run();
    Uses[F] = std::move(Found);
  }
}

} // namespace cu2cl::ir
