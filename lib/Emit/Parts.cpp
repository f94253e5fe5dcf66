#include "cu2cl/Emit/Parts.h"
#include "Writer.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl {
namespace {

/// An enumerator's last line is `NAME = VALUE`, and the others are its comments.
void appendEnumeration(llvm::ArrayRef<const Part *> Members, std::vector<CodeLine> &Out) {
  CodeLine Whole = Members[0]->Lines.back();
  auto Text = [](const Part *Member) { return Member->Lines.back().Text; };
  Whole.Text = "enum { " + llvm::join(llvm::map_range(Members, Text), ", ") + " };";
  bool Commented = llvm::any_of(Members, [](const Part *Member) {
    return Member->Lines.size() > 1 || !Member->Lines.back().Trailing.empty();
  });
  if (Members.size() == 1 || (Whole.Text.size() <= emit::Writer::Width && !Commented)) {
    llvm::append_range(Out, llvm::drop_end(Members[0]->Lines));
    return Out.push_back(Whole);
  }
  Out.push_back({CodeLine::Code, "enum {", Whole.Targets, 0, true});
  for (const Part *Member : Members) {
    for (CodeLine L : Member->Lines) {
      ++L.Depth;
      Out.push_back(std::move(L));
    }
    Out.back().Text += ",";
  }
  Out.push_back({CodeLine::Code, "};", Whole.Targets});
}

/// Declarations of a kind that take one line each stay together.
bool follows(const Part &Previous, const Part &Next) {
  auto IsShort = [](const Part &P) {
    return P.From != Part::Helper && P.Lines.back().Text != "#endif" &&
           (P.Is == Part::TypeName || P.Is == Part::Enumerator || P.Is == Part::Macro);
  };
  if (Next.Is == Part::Check)
    return Previous.Is == Part::Record && Previous.Name == Next.Stem;
  return Previous.Is == Next.Is && IsShort(Previous) && IsShort(Next) && Next.Lines.size() == 1;
}

} // namespace

void appendParts(llvm::ArrayRef<const Part *> Parts, std::vector<CodeLine> &Out) {
  const Part *Previous = nullptr;
  while (!Parts.empty()) {
    const Part &First = *Parts[0];
    size_t Start = Out.size(), Count = 1;
    if (First.Is == Part::Enumerator) {
      auto Members = Parts.take_while([&](const Part *Next) {
        return Next == &First ||
               (Next->Is == Part::Enumerator && !Next->Stem.empty() && Next->Stem == First.Stem);
      });
      appendEnumeration(Members, Out);
      Count = Members.size();
    } else {
      llvm::append_range(Out, First.Lines);
    }
    bool IsBlock = Count > 1 && Out.size() > Start + 1;
    Out[Start].AfterBlank = IsBlock || !Previous || !follows(*Previous, First);
    Previous = IsBlock ? nullptr : &First;
    Parts = Parts.drop_front(Count);
  }
}

} // namespace cu2cl
