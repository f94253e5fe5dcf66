#include "cu2cl/IR/Declarations.h"
#include "Layout.h"
#include "Printers.h"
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
                         : initializer(Var->Initializer, Context::FileScope);
  return Text.empty() || Text.size() > LongestValue ? "the manifest says" : Text;
}

std::string describe(const ir::Variable *Delivered) {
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
  default:
    return std::string(Delivered->Kind == ir::Storage::ConstantBank ? "the __constant__"
                                                                    : "the device") +
           " variable (" + std::to_string(Delivered->Ty->size()) + " bytes), which starts as " +
           initialValue(Delivered);
  }
}

class DeclarationPrinter {
public:
  explicit DeclarationPrinter(Writer &W) : W(W) {}

  void all(llvm::ArrayRef<ir::Declaration> Declarations) {
    for (Rest = Declarations; !Rest.empty();)
      std::visit([&](auto Item) { print(Item); }, Rest.consume_front());
  }

private:
  /// One-line declarations of a kind stay together.
  enum class Run : uint8_t { None, Macros, Enumerators, Typedefs };

  void start(const ir::Entity &E, Run Kind = Run::None) {
    if (std::exchange(Previous, Kind) != Kind || Kind == Run::None || !E.Notes.Leading.empty())
      W.blankLine();
    W.Origin = E.Loc;
    W.comments(E.Notes.Leading);
  }

  void print(const ir::Constant *Const) {
    if (!Const->IsMacro)
      return enumeration(Const);
    start(*Const, Const->Overridable || Const->Required ? Run::None : Run::Macros);
    if (Const->Required) {
      W.directive("#ifndef " + Const->Name);
      W.directive("#error " + stringLiteral("build with -D " + Const->Name + "=VALUE"));
      return W.directive("#endif");
    }
    if (Const->Value && Const->Overridable)
      W.directive("#ifndef " + Const->Name);
    if (Const->Value) {
      W.directive("#define " + Const->Name + " " +
                  spell(Const->Value, Precedence::Postfix, Context::FileScope));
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

  void enumeration(const ir::Constant *First) {
    std::vector<const ir::Constant *> Members = {First};
    for (; First->Group && !Rest.empty(); Rest.consume_front()) {
      auto *const *Next = std::get_if<ir::Constant *>(&Rest.front());
      if (!Next || (*Next)->Group != First->Group || (*Next)->IsMacro)
        break;
      Members.push_back(*Next);
    }
    auto Text = [](const ir::Constant *Member) {
      return Member->Name + " = " + spell(Member->Value, Precedence::Conditional);
    };
    std::string OneLine = "enum { " + llvm::join(llvm::map_range(Members, Text), ", ") + " };";
    bool Commented = llvm::any_of(Members, [](const ir::Constant *C) {
      return !C->Notes.Leading.empty() || !C->Notes.Trailing.empty();
    });
    if (Members.size() == 1 || (W.fits(OneLine) && !Commented)) {
      start(*First, Run::Enumerators);
      W.code(OneLine);
      return W.trailingComment(First->Notes.Trailing);
    }
    start({});
    W.code("enum {");
    W.indent();
    for (const ir::Constant *Member : Members) {
      W.Origin = Member->Loc;
      W.comments(Member->Notes.Leading);
      W.code(Text(Member) + ",");
      W.trailingComment(Member->Notes.Trailing);
    }
    W.outdent();
    W.code("};");
  }

  void print(const ir::Typedef *Name) {
    start(*Name, Run::Typedefs);
    W.code("typedef " + declarator(Name->Underlying, Name->Name).joined() +
           (Name->MayAlias ? " __attribute__((may_alias));" : ";"));
    W.trailingComment(Name->Notes.Trailing);
  }

  static std::string keyword(const ir::Record *Rec) {
    return Rec->IsUnion || Layout(*Rec).Filled ? "union" : "struct";
  }

  void print(ir::ForwardDeclaration D) {
    start({}, Run::Typedefs);
    W.code("typedef " + keyword(D.Rec) + " " + D.Rec->Name + " " + D.Rec->Name + ";");
    Announced.insert(D.Rec);
  }

  void print(const ir::Record *Rec) {
    start(*Rec);
    Layout Plan(*Rec);
    std::vector<std::string> Attributes;
    if (Plan.Packed)
      Attributes.emplace_back("packed");
    if (Plan.Aligned)
      Attributes.push_back("aligned(" + std::to_string(Rec->Alignment) + ")");
    std::string Head =
        keyword(Rec) +
        (Attributes.empty() ? "" : " __attribute__((" + llvm::join(Attributes, ", ") + "))");
    bool Named = Announced.contains(Rec);
    W.code(Named ? Head + " " + Rec->Name + " {" : "typedef " + Head + " {");
    W.indent();
    fields(*Rec, Plan);
    W.outdent();
    W.code(Named ? "};" : "} " + Rec->Name + ";");
    if (Rec->HostVisible && !Rec->Fields.empty())
      W.code("CU2CL_ASSERT_SIZE(" + Rec->Name + ", " + std::to_string(Rec->Size) + ");");
  }

  void fields(const ir::Record &Rec, const Layout &Plan) {
    unsigned Serial = 0;
    auto Filler = [&](uint64_t Bytes) {
      return "char cu2cl_padding" + std::to_string(Serial++) + "[" + std::to_string(Bytes) + "];";
    };
    if (Plan.Filled) {
      uint64_t Unit = std::min<uint64_t>(Rec.Alignment, 16);
      static const std::map<uint64_t, std::string> Words = {
          {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}, {16, "ulong2"}};
      W.code(Words.at(Unit) + " cu2cl_whole[" + std::to_string(Rec.Size / Unit) +
             "]; // Makes a copy keep every byte.");
    }
    if (Rec.OneWord) {
      auto Member = [](const ir::Field &F) { return declarator(F.Ty, F.Name).joined() + ";"; };
      return W.code("struct { " + llvm::join(llvm::map_range(Rec.Fields, Member), " ") + " };");
    }
    bool Nests = Rec.CopiedAsWords && !Rec.IsUnion && !Plan.Overlapping;
    if (Nests) {
      W.code("struct __attribute__((packed)) {");
      W.indent();
    }
    for (auto [F, Padding] : llvm::zip(Rec.Fields, Plan.Padding)) {
      std::string Text = declarator(F.Ty, F.Name).joined() + ";";
      if (Padding && Plan.Overlapping)
        Text = "struct __attribute__((packed)) { " + Filler(Padding) + " " + Text + " };";
      else if (Padding)
        W.code(Filler(Padding));
      W.comments(F.Notes.Leading);
      W.code(Text);
      W.trailingComment(F.Notes.Trailing);
    }
    if (Nests) {
      W.outdent();
      W.code("};");
    }
    if (Plan.TailPadding)
      W.code(Rec.Size == 1 ? "char unused;" : Filler(Plan.TailPadding));
  }

  void print(const ir::Variable *Var) {
    start(*Var);
    printVariable(W, Var, Var->Written ? Var->Written : Var->Initializer);
    W.trailingComment(Var->Notes.Trailing);
  }

  void print(ir::Function *F) {
    start(*F);
    describeAddedParameters(F);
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
    std::vector<Writer::Alternative> Alternatives;
    for (const ir::Function *Version : Versions)
      Alternatives.push_back({Version->Targets, [this, Version] { define(Version); }});
    W.choose(Alternatives);
  }

  void describeAddedParameters(const ir::Function *F) {
    auto Added =
        llvm::filter_to_vector(F->Parameters, [](const ir::Variable *P) { return P->Delivers; });
    if (!Added.empty())
      W.comments({"// After the CUDA kernel's arguments, pass:"});
    for (const ir::Variable *Parameter : Added)
      W.comments({"//   " + Parameter->Name + ": " + describe(Parameter->Delivers)});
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
    W.code("}");
  }

  Writer &W;
  llvm::DenseSet<const ir::Record *> Announced;
  llvm::ArrayRef<ir::Declaration> Rest;
  Run Previous = Run::None;
};

} // namespace

void printDeclarations(Writer &W, const ir::Module &M) {
  DeclarationPrinter(W).all(ir::declarationsOf(M));
}

} // namespace cu2cl::emit
