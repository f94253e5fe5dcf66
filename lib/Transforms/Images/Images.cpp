// With --images, a texture or surface that a kernel is given, or names as a reference, becomes an
// image, if all that is done with it can be done with one. A function is cloned for each set of
// images that it gets.
//
//     kernel void k(ulong photo) {   ->   kernel void k(image2d_t photo, sampler_t photo_sampler) {
//       tex2D(photo, x, y);                 read_imagef(photo, photo_sampler, (float2)(x, y)).x;

#include "Operations.h"
#include "Passes.h"
#include "Uses.h"

namespace cu2cl {
namespace diag {
#include "cu2cl/Support/Diagnostics/Hosts.def"
} // namespace diag

namespace ir {
namespace {

/// The parameters that take the place of one handle. Each is null unless it is needed.
struct Parts {
  Variable *Written = nullptr, *Read = nullptr, *Sampler = nullptr;

  llvm::SmallVector<Variable *, 3> all() const { return usedBy(*this); }
  /// Those that go to a callee's parts.
  llvm::SmallVector<Variable *, 3> usedBy(const Parts &Callee) const {
    llvm::SmallVector<Variable *, 3> List;
    for (Variable *Parts::*Part : {&Parts::Written, &Parts::Read, &Parts::Sampler})
      if (Callee.*Part)
        List.push_back(this->*Part);
    return List;
  }
};

using PartsByHandle = llvm::DenseMap<const Variable *, Parts>;

/// Keeps their comments.
void dropStatements(Function *F, llvm::function_ref<bool(const Stmt *)> IsDropped) {
  rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
    if (IsDropped(S)) {
      if (S->Notes.Leading.empty())
        return;
      S->makeEmpty();
    }
    Out.push_back(S);
  });
}

class Converter {
public:
  Converter(Module &M, Reporter &Report) : M(M), Report(Report), Analysis(M), Calls(M) {}

  void run() {
    for (const ImageObstacle &Stray : Analysis.Strays)
      warn("a texture or surface", Stray);
    for (Function *Kernel : M.Kernels)
      convertKernel(Kernel);
  }

private:
  struct Clone {
    Function *F = nullptr;
    /// By the original's parameter, or by reference.
    PartsByHandle Handles;
  };

  void warn(const std::string &Subject, const ImageObstacle &Why) {
    Report.warning(diag::NotAnImage, Why.In, Why.At,
                   Subject +
                       " stays in global memory, and needs shared virtual memory: " + Why.Reason);
  }

  Parts partsFor(const Variable *Handle, const HandleUse &Use) {
    auto Part = [&](const char *Suffix, const Type *Ty) {
      Variable *Parameter = M.variable(Handle->Name + Suffix, Ty);
      Parameter->Loc = Handle->Loc;
      return Parameter;
    };
    Parts Result;
    if (Use.Write)
      Result.Written = Part("", imageType(M, *Use.Write));
    if (Use.Read)
      Result.Read = Part(Use.Write ? "_before" : "", imageType(M, *Use.Read));
    if (Use.Read && needsSampler(*Use.Read))
      Result.Sampler = Part("_sampler", M.opaqueType("sampler_t"));
    return Result;
  }

  /// The image takes the handle's place, and all else comes after the CUDA parameters.
  void convertKernel(Function *Kernel) {
    std::vector<Variable *> &Parameters = Kernel->Parameters;
    const HandleUses &Uses = Analysis.Uses[Kernel];
    PartsByHandle Handles;
    for (Variable *Handle :
         llvm::to_vector(llvm::concat<Variable *>(Parameters, M.DeviceVariables))) {
      HandleUse Use = Uses.lookup(Handle);
      if (Use.isTexture() && Use.Obstacle)
        warn("'" + Handle->Name + "'", *Use.Obstacle);
      if (!Use.isTexture() || Use.Obstacle)
        continue;
      Parts Own = Handles[Handle] = partsFor(Handle, Use);
      if (Own.Written)
        Own.Written->Image = Use.Write;
      if (Own.Read)
        Own.Read->Image = Use.Read;
      auto All = Own.all();
      unsigned Index = llvm::find(Parameters, Handle) - Parameters.begin();
      if (Index == Parameters.size()) {
        All[0]->Delivers = Handle;
        Parameters.emplace_back();
      }
      Parameters[Index] = All[0];
      for (Variable *Companion : llvm::drop_begin(All)) {
        Companion->Delivers = M.create(*Companion);
        Companion->Delivers->Kind = Storage::Texture;
        Companion->Delivers->Handle = Index;
        Parameters.push_back(Companion);
      }
    }
    if (!Handles.empty())
      rewrite(Kernel, Handles);
  }

  /// `Images` are the function's parameters, and then the references, that are images.
  const Clone &cloneFor(Function *Original, const std::vector<Variable *> &Images) {
    Clone &Result = Clones[{Original, Images}];
    if (Result.F)
      return Result;
    for (Variable *Handle : Images)
      Result.Handles[Handle] = partsFor(Handle, Analysis.Uses[Original].lookup(Handle));
    Cloner Copier(M);
    Function *F = Result.F = Copier.clone(Original);
    F->OverloadSuffix += "_image";
    F->Parameters = spread<Variable *>(
        Original, Images,
        [&](size_t Index) { return Copier.Variables[Original->Parameters[Index]]; },
        [&](Variable *Handle) { return Result.Handles[Handle].all(); });
    PartsByHandle Inside;
    for (Variable *Handle : Images)
      Inside[Copier.Variables.lookup_or(Handle, Handle)] = Result.Handles[Handle];
    rewrite(F, Inside);
    return Result;
  }

  /// A clone's parameters, or the arguments for them.
  template <class T, class Keeper, class Expander>
  static std::vector<T> spread(const Function *Original, llvm::ArrayRef<Variable *> Images,
                               Keeper Keep, Expander Expand) {
    std::vector<T> List;
    for (auto [Index, Parameter] : llvm::enumerate(Original->Parameters))
      if (llvm::is_contained(Images, Parameter))
        llvm::append_range(List, Expand(Parameter));
      else
        List.push_back(Keep(Index));
    for (Variable *Reference : llvm::make_filter_range(Images, isTextureReference))
      llvm::append_range(List, Expand(Reference));
    return List;
  }

  void rewrite(Function *F, PartsByHandle &Handles) {
    forEachStmt(F->Body, [&](Stmt *S) {
      if (!S->is(StmtKind::Declare) || !S->Value || !Handles.contains(carrierOf(S->Value)))
        return;
      Parts Own = Handles[carrierOf(S->Value)];
      Handles[S->Var] = Own;
    });
    dropStatements(F, [&](const Stmt *S) { return Handles.contains(S->Var); });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (std::optional<ImageOperation> Operation = imageOperationOf(E)) {
        auto Found = Handles.find(carrierOf(E->operand(Operation->Handle)));
        if (Found == Handles.end())
          return;
        const Parts &Own = Found->second;
        bool Writes = Operation->Use.Access == abi::ImageAccess::SurfaceWrite;
        E = Calls.replacing(E, Writes ? Own.Written : Own.Read, Own.Sampler);
      } else if (E->Callee && !wrapsHandle(E)) {
        passImages(E, Handles);
      }
    });
  }

  void passImages(Expr *Call, const PartsByHandle &Handles) {
    Function *Original = Call->Callee;
    std::vector<Variable *> Images;
    PartsByHandle Given;
    auto Give = [&](Variable *Receiver, const Variable *Handle) {
      if (!Handles.contains(Handle))
        return;
      Images.push_back(Receiver);
      Given[Receiver] = Handles.lookup(Handle);
    };
    for (auto [Argument, Parameter] : llvm::zip(Call->Operands, Original->Parameters))
      Give(Parameter, carrierOf(Argument));
    for (const auto &[Var, Use] : Analysis.Uses[Original])
      if (isTextureReference(Var))
        Give(Var, Var);
    if (Images.empty())
      return;
    const Clone &Callee = cloneFor(Original, Images);
    std::vector<Expr *> Arguments = spread<Expr *>(
        Original, Images, [&](size_t Index) { return Call->operand(Index); },
        [&](Variable *Handle) {
          return llvm::map_to_vector(Given[Handle].usedBy(Callee.Handles.lookup(Handle)),
                                     [&](Variable *Part) { return M.ref(Part); });
        });
    Call->Callee = Callee.F;
    Call->Operands.assign(Arguments.begin(), Arguments.end());
  }

  Module &M;
  Reporter &Report;
  ImageAnalysis Analysis;
  ImageCalls Calls;
  std::map<std::pair<Function *, std::vector<Variable *>>, Clone> Clones;
};

} // namespace

void passTexturesAsImages(Module &M, Reporter &Report) { Converter(M, Report).run(); }

/// Inlining declares a variable for each parameter. Such a copy has one value all its life.
void removeCopiesOfImages(Module &M, Reporter &) {
  for (Function *F : functionsOf(M)) {
    llvm::DenseMap<const Variable *, Variable *> Sources;
    auto SourceOf = [&](Expr *Value) {
      Variable *Source = nullptr;
      forEachExpr(Value, [&](Expr *&E) { Source = E->Var && E->Ty->isOpaque() ? E->Var : Source; });
      return Source;
    };
    auto Copies = [](const Stmt *S) {
      return S->Var ? S->Var->Ty->isOpaque() : S->Value && S->Value->Ty->isOpaque();
    };
    forEachStmt(F->Body, [&](Stmt *S) {
      if (!Copies(S) || !S->Value)
        return;
      if (Variable *Source = SourceOf(S->Var ? S->Value : S->Value->Operands.back()))
        Sources[S->Var ? S->Var : S->Value->operand()->Var] = Source;
    });
    dropStatements(F, Copies);
    forEachExpr(F->Body, [&](Expr *&E) {
      Variable *Source = E->Ty->isOpaque() ? SourceOf(E) : nullptr;
      while (Variable *Earlier = Source ? Sources.lookup(Source) : nullptr)
        Source = Earlier;
      if (Source && Source != E->Var)
        E = M.ref(Source);
    });
  }
}

} // namespace ir
} // namespace cu2cl
