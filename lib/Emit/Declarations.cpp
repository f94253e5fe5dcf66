#include "cu2cl/IR/Declarations.h"
#include "Printers.h"
#include "Wrap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cu2cl::emit {
namespace {

std::string initialValue(const ir::Variable *Var) {
  constexpr size_t LongestValue = 32;
  if (!Var->Initializer)
    return "zeros";
  std::string Text = Var->Ty->holds(ir::TypeKind::Pointer) || Var->Ty->size() > LongestValue
                         ? ""
                         : withoutParameters(initializer(Var->Initializer, Context::FileScope));
  return Text.empty() || Text.size() > LongestValue ? "the manifest says" : Text;
}

std::string describe(const ir::Variable *Parameter) {
  const ir::Variable *Delivered = Parameter->Delivers;
  if (Parameter->Ty->isOpaque())
    return Delivered->Kind != ir::Storage::Texture
               ? "the image that the reference is bound to"
               : (Parameter->Image ? "a copy of argument " : "the sampler of argument ") +
                     std::to_string(Delivered->Handle);
  switch (Delivered->Kind) {
  case ir::Storage::DynamicShared:
    return "local memory, of the launch's dynamic shared size";
  case ir::Storage::Heap:
    return "memory for new, malloc and alloca: zeros, but for its size as a ulong in front";
  case ir::Storage::Status:
    return "null, or a uint that a failure makes nonzero";
  case ir::Storage::Texture:
    return "a copy of the descriptor that argument " + std::to_string(Delivered->Handle) +
           " points to";
  case ir::Storage::LaunchQueue:
    return "a queue, whose launches the host runs after this kernel";
  case ir::Storage::Parking:
    return "memory for its state; the host launches it again for as long as it asks";
  case ir::Storage::Spill:
    return "global memory, with the launch's dynamic shared size for each block of the window";
  case ir::Storage::SpillWindow:
    return "the first block to run, the number of blocks, and the 16-byte units of each";
  default:
    return std::string(Delivered->Kind == ir::Storage::ConstantBank ? "the __constant__"
                                                                    : "the device") +
           " variable (" + std::to_string(Delivered->Ty->size()) + " bytes), which starts as " +
           initialValue(Delivered);
  }
}

class DeclarationPrinter {
public:
  explicit DeclarationPrinter(ir::TargetSet Targets) : W(Targets) {}

  /// Returns no part for what is printed inside something else, and two for a checked struct.
  std::vector<Part> parts(const ir::Declaration &D) {
    std::visit([&](auto Item) { print(Item); }, D);
    return std::exchange(Printed, {});
  }

private:
  void start(const ir::Entity &E) {
    W.Origin = E.Loc;
    W.comments(E.Notes.Leading);
  }

  Part &finish(const ir::Entity &E, Part::Role Is) {
    Part::Author From = E.InSystemHeader || E.Order.empty() ? Part::Library : Part::User;
    return Printed.emplace_back(Part{From,
                                     Is,
                                     E.Name,
                                     E.Stem,
                                     E.Loc.position(),
                                     W.takeLines(),
                                     {},
                                     E.Template ? *E.Template : ir::Instantiation()});
  }

  void print(const ir::Constant *Const) {
    if (Const->IsLocal || (Const->Parameters && Const->Replacement.empty()))
      return;
    start(*Const);
    if (Const->Parameters) {
      functionMacro(Const);
    } else if (Const->IsMacro) {
      macro(Const);
    } else {
      W.code(Const->Name + " = " + withoutParameters(spell(Const->Value, Precedence::Conditional)));
      W.trailingComment(Const->Notes.Trailing);
      Part &Enumerator = finish(*Const, Part::Enumerator);
      Enumerator.Stem =
          Const->Group
              ? std::to_string(Groups.try_emplace(Const->Group, Const->Loc.Line).first->second)
              : "";
      return;
    }
    finish(*Const, Const->Value || Const->Parameters ? Part::Macro : Part::Check);
  }

  void functionMacro(const ir::Constant *Macro) {
    auto Names = llvm::map_range(*Macro->Parameters, [](const auto &P) { return P.Name; });
    std::string Head = "#define " + Macro->Name + "(" + llvm::join(Names, ", ") + ")";
    if (Macro->Replacement.size() == 1 && W.fits(Head + " " + Macro->Replacement[0])) {
      W.directive(Head + " " + Macro->Replacement[0]);
    } else {
      W.directive(Head + " \\");
      std::vector<WrappedLine> Lines;
      for (llvm::StringRef Line : Macro->Replacement)
        llvm::append_range(Lines,
                           wrap(Line.ltrim(), 2 + Line.find_first_not_of(' '), Writer::Width - 2));
      for (const WrappedLine &L : Lines)
        W.directive(std::string(L.Indent, ' ') + L.Text + (&L == &Lines.back() ? "" : " \\"));
    }
    W.trailingComment(Macro->Notes.Trailing);
  }

  void macro(const ir::Constant *Const) {
    if (Const->Required) {
      W.directive("#ifndef " + Const->Name);
      W.directive("#error " + stringLiteral("build with -D " + Const->Name + "=VALUE"));
      return W.directive("#endif");
    }
    if (Const->Value && Const->Overridable)
      W.directive("#ifndef " + Const->Name);
    if (Const->Value) {
      W.directive("#define " + Const->Name + " " +
                  withoutParameters(spell(Const->Value, Precedence::Postfix, Context::FileScope)));
      W.trailingComment(Const->Notes.Trailing);
    }
    if (Const->Overridable && Const->FixedAt)
      refuseOtherValues(Const);
    bool IsUsers = Const->Loc.File;
    if (Const->Overridable && Const->Ty && IsUsers && (!Const->FixedAt || Const->IntegerValue))
      refuseOtherTypes(Const);
    if (Const->Overridable)
      W.directive("#endif");
  }

  void refuseOtherValues(const ir::Constant *Macro) {
    std::string Differs =
        Macro->IntegerValue ? Macro->Name + " != " + std::to_string(*Macro->IntegerValue) : "";
    if (Macro->Value)
      W.directive(Differs.empty() ? "#else" : "#elif " + Differs);
    else
      W.directive(Differs.empty() ? "#ifdef " + Macro->Name
                                  : "#if defined(" + Macro->Name + ") && " + Differs);
    std::string Where = llvm::sys::path::filename(Macro->FixedAt.File).str() + ":" +
                        std::to_string(Macro->FixedAt.Line);
    W.directive("#error " + stringLiteral("the translation used the value of " + Macro->Name +
                                          " at " + Where + "; translate again to change it"));
  }

  /// Overloads, deduced types, conversions and parentheses were all settled for the default.
  void refuseOtherTypes(const ir::Constant *Macro) {
    W.directive(Macro->Value ? "#else" : "#elif defined(" + Macro->Name + ")");
    W.code(std::string(Macro->Ty->isFloat() ? "CU2CL_ASSERT_REAL(" : "CU2CL_ASSERT_INTEGER(") +
           Macro->Name + ", " + ir::builtinTypeName(Macro->Ty) + ");");
  }

  void print(const ir::Typedef *Name) {
    start(*Name);
    W.code("typedef " + withoutParameters(declarator(Name->Underlying, Name->Name).joined()) +
           (Name->MayAlias ? " __attribute__((may_alias));" : ";"));
    W.trailingComment(Name->Notes.Trailing);
    finish(*Name, Part::TypeName);
  }

  void print(ir::ForwardDeclaration D) {
    W.Origin = {};
    printForwardDeclaration(W, *D.Rec);
    Announced.insert(D.Rec);
    finish(*D.Rec, Part::TypeName);
  }

  void print(const ir::Record *Rec) {
    if (Rec->Anonymous)
      return;
    start(*Rec);
    printRecord(W, *Rec, Announced.contains(Rec));
    finish(*Rec, Part::Record);
    if (!Rec->HostVisible || Rec->Fields.empty())
      return;
    W.code("CU2CL_ASSERT_SIZE(" + Rec->Name + ", " + std::to_string(Rec->Size) + ");");
    Part &Check = finish(*Rec, Part::Check);
    Check.Stem = std::exchange(Check.Name, "");
  }

  void print(const ir::Variable *Var) {
    start(*Var);
    printVariable(W, Var, Var->Written ? Var->Written : Var->Initializer);
    W.trailingComment(Var->Notes.Trailing);
    finish(*Var, Part::Variable);
  }

  void print(ir::Function *F) {
    start(*F);
    describeAddedParameters(F);
    Part &Whole = finish(*F, F->IsKernel ? Part::Kernel : Part::Function);
    // The version nearest to the source comes first.
    auto Versions = ir::versionsOf(F);
    auto Distance = [](const ir::Function *Version) {
      auto Lacks = [&](target::Feature Wanted) {
        return !(Version->Targets & target::targetsWith(Wanted));
      };
      return std::tuple(Lacks(target::Feature::IndependentThreads), Lacks(target::Feature::Warps),
                        -Version->Targets);
    };
    llvm::sort(Versions, [&](auto *A, auto *B) { return Distance(A) < Distance(B); });
    std::vector<Version> Texts;
    for (const ir::Function *Each : Versions)
      W.only(Each->Targets, [&] {
        define(Each);
        Texts.push_back({W.targets(), W.takeLines()});
      });
    llvm::append_range(Whole.Lines, mergeVersions(Texts));
  }

  void describeAddedParameters(const ir::Function *F) {
    auto Added =
        llvm::filter_to_vector(F->Parameters, [](const ir::Variable *P) { return P->Delivers; });
    if (!Added.empty())
      W.comments({"// After the CUDA kernel's arguments, pass:"});
    for (const ir::Variable *Parameter : Added)
      W.comments({"//   " + Parameter->Name + ": " + describe(Parameter)});
  }

  void define(const ir::Function *F) {
    auto Parameters = llvm::map_to_vector(
        F->Parameters, [&](const ir::Variable *P) { return markedDeclarator(P).joined(); });
    std::string Signature =
        F->Name + "(" + (Parameters.empty() ? "void" : llvm::join(Parameters, ", ")) + ")";
    const char *Linkage = F->IsKernel ? "__kernel " : F->AlwaysInline ? "CU2CL_INLINE " : "static ";
    W.Origin = F->Loc;
    for (const std::string &Attribute : F->Attributes)
      W.code(Attribute);
    W.code(Linkage + declarator(F->Result, Signature).joined() + " {");
    W.indent();
    printStatements(W, F->Body);
    W.outdent();
    W.Origin = F->Loc;
    W.code("}");
  }

  Writer W;
  std::vector<Part> Printed;
  llvm::DenseSet<const ir::Record *> Announced;
  /// The line of each enumeration's first member.
  llvm::DenseMap<const void *, unsigned> Groups;
};

/// Keeps the order within each side.
void moveLibraryFirst(std::vector<Part> &Parts) {
  std::vector<bool> IsFree;
  IsFree.reserve(Parts.size());
  for (const Part &P : Parts)
    IsFree.push_back(P.From == Part::Library &&
                     llvm::all_of(P.Needs, [&](unsigned Index) { return IsFree[Index]; }));
  std::vector<Part> Sorted;
  std::vector<unsigned> Places(Parts.size());
  for (bool Side : {true, false})
    for (auto [Index, P] : llvm::enumerate(Parts)) {
      if (IsFree[Index] != Side)
        continue;
      Places[Index] = Sorted.size();
      for (unsigned &Needed : Sorted.emplace_back(std::move(P)).Needs)
        Needed = Places[Needed];
    }
  Parts = std::move(Sorted);
}

} // namespace

std::vector<Part> printDeclarations(const ir::Module &M) {
  std::vector<ir::Declaration> Declarations = ir::declarationsOf(M);
  DeclarationPrinter Printer(M.Targets);
  std::vector<Part> Parts;
  // What a user of each declaration needs: its part, or else what it would need itself.
  std::vector<std::vector<unsigned>> Providers;
  for (auto [D, Needed] : llvm::zip(Declarations, ir::needsOf(Declarations))) {
    std::vector<unsigned> Needs;
    for (unsigned Index : Needed)
      llvm::append_range(Needs, Providers[Index]);
    llvm::sort(Needs);
    Needs.erase(llvm::unique(Needs), Needs.end());
    for (Part &P : Printer.parts(D)) {
      P.Needs = Needs;
      if (P.Is != Part::Check || !P.Name.empty())
        Needs = {unsigned(Parts.size())};
      Parts.push_back(std::move(P));
    }
    Providers.push_back(std::move(Needs));
  }
  moveLibraryFirst(Parts);
  return Parts;
}

} // namespace cu2cl::emit
