// Prints structs and unions with CUDA's layout.

#include "Layout.h"
#include "Printers.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::emit {
namespace {

std::string keyword(const ir::Record &Rec) {
  return Rec.IsUnion || Layout(Rec).Filled ? "union" : "struct";
}

class RecordPrinter {
public:
  explicit RecordPrinter(Writer &W) : W(W) {}

  /// The definition, with `Tag` before its braces, and `Before` and `After` around all of it.
  void print(const ir::Record &Rec, const std::string &Before, const std::string &Tag,
             const std::string &After) {
    Layout Plan(Rec);
    std::vector<std::string> Attributes;
    if (Plan.Packed)
      Attributes.emplace_back("packed");
    if (Plan.Aligned)
      Attributes.push_back("aligned(" + std::to_string(Rec.Alignment) + ")");
    std::string Head =
        Before + keyword(Rec) +
        (Attributes.empty() ? "" : " __attribute__((" + llvm::join(Attributes, ", ") + "))");
    W.code(Head + Tag + " {");
    W.indent();
    fields(Rec, Plan);
    W.outdent();
    W.code("}" + After + ";");
  }

private:
  std::string filler(uint64_t Bytes) {
    return "char cu2cl_padding" + std::to_string(Fillers++) + "[" + std::to_string(Bytes) + "];";
  }

  void whole(const ir::Record &Rec) {
    uint64_t Unit = std::min<uint64_t>(Rec.Alignment, 16);
    static const std::map<uint64_t, std::string> Words = {
        {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}, {16, "ulong2"}};
    W.code(Words.at(Unit) + " cu2cl_whole" + (Wholes++ ? std::to_string(Wholes) : "") + "[" +
           std::to_string(Rec.Size / Unit) + "];");
    W.trailingComment("// Makes a copy keep every byte.");
  }

  void fields(const ir::Record &Rec, const Layout &Plan) {
    if (Plan.Filled)
      whole(Rec);
    auto Member = [](const ir::Field &F) { return declarator(F.Ty, F.Name).joined() + ";"; };
    if (Rec.OneWord)
      return W.code("struct { " + llvm::join(llvm::map_range(Rec.Fields, Member), " ") + " };");
    bool Nests = Rec.CopiedAsWords && !Rec.IsUnion && !Plan.Overlapping;
    if (Nests) {
      W.code("struct __attribute__((packed)) {");
      W.indent();
    }
    for (auto [F, Padding] : llvm::zip(Rec.Fields, Plan.Padding)) {
      if (Padding && !Plan.Overlapping)
        W.code(filler(Padding));
      W.comments(F.Notes.Leading);
      if (isAnonymous(F.Ty))
        print(*F.Ty->Rec, "", "", "");
      else if (Padding && Plan.Overlapping)
        W.code("struct __attribute__((packed)) { " + filler(Padding) + " " + Member(F) + " };");
      else
        W.code(Member(F));
      W.trailingComment(F.Notes.Trailing);
    }
    if (Nests) {
      W.outdent();
      W.code("};");
    }
    if (Plan.TailPadding)
      W.code(Rec.Size == 1 ? "char unused;" : filler(Plan.TailPadding));
  }

  Writer &W;
  unsigned Fillers = 0, Wholes = 0;
};

} // namespace

void printRecord(Writer &W, const ir::Record &Rec, bool IsAnnounced) {
  std::string Name = " " + Rec.Name;
  if (IsAnnounced)
    RecordPrinter(W).print(Rec, "", Name, "");
  else
    RecordPrinter(W).print(Rec, "typedef ", "", Name);
}

void printForwardDeclaration(Writer &W, const ir::Record &Rec) {
  W.code("typedef " + keyword(Rec) + " " + Rec.Name + " " + Rec.Name + ";");
}

} // namespace cu2cl::emit
