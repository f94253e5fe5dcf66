#include "Directives.h"

namespace cu2cl::splitting {
namespace {

using Lines = std::vector<const GuardedLine *>;
using Range = llvm::ArrayRef<const GuardedLine *>;

/// Takes the lines for one #if and its alternatives. No instance has two of them, so their lines
/// can pass each other.
std::vector<Lines> takeSides(Range &Rest, size_t Level) {
  std::vector<Lines> Sides;
  for (; !Rest.empty() && Rest[0]->Guards.size() > Level; Rest.consume_front()) {
    const Guard &Next = Rest[0]->Guards[Level];
    auto Same =
        llvm::find_if(Sides, [&](const Lines &Side) { return Side[0]->Guards[Level] == Next; });
    if (Same != Sides.end()) {
      Same->push_back(Rest[0]);
      continue;
    }
    if (llvm::any_of(Sides, [&](const Lines &Side) {
          const Guard &Earlier = Side[0]->Guards[Level];
          return Earlier.Branch != Next.Branch || Earlier.IsExact != Next.IsExact ||
                 Earlier.Passing.anyCommon(Next.Passing);
        }))
      break;
    Sides.push_back({Rest[0]});
  }
  if (Sides.size() == 2 && Sides[0][0]->Guards[Level].IsElse)
    std::swap(Sides[0], Sides[1]);
  return Sides;
}

class DirectiveWriter {
public:
  /// All of `Rest` have the same guards before `Level`, which `Context` passes.
  void write(Range Rest, size_t Level, const Members &Context) {
    while (!Rest.empty()) {
      bool AfterBlank = Rest[0]->Line.AfterBlank && !AfterDirective;
      size_t Start = Out.size();
      if (Rest[0]->Guards.size() == Level)
        Out.push_back(Rest.consume_front()->Line);
      else
        conditional(takeSides(Rest, Level), Level, Context);
      Out[Start].AfterBlank = AfterBlank;
      AfterDirective = false;
    }
  }

  std::vector<CodeLine> Out;

private:
  void conditional(const std::vector<Lines> &Sides, size_t Level, const Members &Context) {
    std::vector<size_t> Directives;
    alternatives(Sides, Level, Context, Directives);
    directive("#endif", Directives);
    // They must be seen wherever a line between them is.
    target::TargetSet Targets = 0;
    for (const CodeLine &L : llvm::drop_begin(Out, Directives[0]))
      Targets |= L.Targets;
    for (size_t Index : Directives)
      Out[Index].Targets = Targets;
  }

  void alternatives(const std::vector<Lines> &Sides, size_t Level, Members Left,
                    std::vector<size_t> &Directives) {
    for (const Lines &Side : Sides) {
      const Guard &Own = Side[0]->Guards[Level];
      bool IsRest =
          &Side != Sides.data() && &Side == &Sides.back() && Own.Passing == Left && !Own.IsExact;
      Range Inside = Side;
      if (std::vector<Lines> Inner = takeSides(Inside, Level + 1); IsRest && Inside.empty())
        return alternatives(Inner, Level + 1, Left, Directives);
      directive(IsRest ? "#else" : (Directives.empty() ? "#if " : "#elif ") + Own.Test, Directives);
      write(Side, Level + 1, Own.Passing);
      Left.reset(Own.Passing);
    }
  }

  void directive(std::string Text, std::vector<size_t> &Directives) {
    Directives.push_back(Out.size());
    Out.push_back({CodeLine::Verbatim, std::move(Text)});
    AfterDirective = true;
  }

  bool AfterDirective = false;
};

} // namespace

std::vector<CodeLine> withDirectives(llvm::ArrayRef<GuardedLine> All, const Members &Everyone) {
  Lines Pointers;
  llvm::append_range(Pointers, llvm::make_pointer_range(All));
  DirectiveWriter Writer;
  Writer.write(Pointers, 0, Everyone);
  return std::move(Writer.Out);
}

} // namespace cu2cl::splitting
