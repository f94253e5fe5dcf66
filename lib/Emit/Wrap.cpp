#include "Wrap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

constexpr size_t Continuation = 4;
/// Deeper parts stay on one line, which keeps the time linear.
constexpr unsigned DeepestPart = 24;
constexpr unsigned AssignmentRank = 2, NoBreak = 9;

/// How tightly the operator that ends in `Word` binds.
unsigned rankOf(StringRef Word) {
  if (Word.ends_with(";") || Word.ends_with(","))
    return Word.ends_with(",");
  return llvm::StringSwitch<unsigned>(Word)
      .Cases({"=", "+=", "-=", "*=", "/=", "|=", "^=", "&="}, AssignmentRank)
      .Cases({"?", ":"}, 3)
      .Case("||", 4)
      .Case("&&", 5)
      .Cases({"|", "^", "&", "==", "!=", "<", ">", "<=", ">="}, 6)
      .Cases({"+", "-", "<<", ">>"}, 7)
      .Cases({"*", "/", "%"}, 8)
      .Default(NoBreak);
}

/// What a piece of code has outside its brackets.
struct Outline {
  explicit Outline(StringRef Code) {
    size_t Depth = 0, Opened = 0, WordStart = 0, PartStart = 0;
    for (size_t I = 0; I < Code.size(); ++I) {
      char C = Code[I];
      if (C == '"' || C == '\'') {
        for (++I; I < Code.size() && Code[I] != C; ++I)
          I += Code[I] == '\\';
      } else if (StringRef("([{").contains(C)) {
        Opened = Depth++ ? Opened : I + 1;
      } else if (StringRef(")]}").contains(C) && Depth) {
        if (--Depth == 0 && I - Opened > Bracketed.size())
          Bracketed = Code.slice(Opened, I);
      } else if (C == ' ' && Depth == 0) {
        unsigned Next = rankOf(Code.slice(std::exchange(WordStart, I + 1), I));
        if (Code.substr(I).starts_with(" __attribute__") && I && Code[I - 1] == ']')
          Next = AssignmentRank + 1;
        if (Next < Rank) {
          Rank = Next;
          Parts.clear();
          PartStart = 0;
        }
        if (Next == Rank && Rank != NoBreak)
          Parts.push_back(Code.slice(std::exchange(PartStart, I + 1), I));
      }
    }
    Parts.push_back(Code.substr(PartStart));
  }

  /// Split after the loosest operators, which have this rank.
  std::vector<StringRef> Parts;
  unsigned Rank = NoBreak;
  /// The inside of the longest pair of brackets.
  StringRef Bracketed;
};

class Wrapper {
public:
  Wrapper(size_t Indent, size_t Width) : Lines{{Indent, ""}}, Width(Width) {}

  /// Further lines start at `Indent`. `Tail` characters must fit after the code.
  void place(StringRef Code, size_t Indent, size_t Tail, unsigned Depth) {
    if (fits(column(), Code, Tail) || Depth > DeepestPart)
      return add(Code);
    Outline Shape(Code);
    if (Shape.Parts.size() > 1)
      fill(Shape, Indent, Tail, Depth + 1);
    else if (Shape.Bracketed.contains(' ') || Shape.Bracketed.size() > 16)
      placeBrackets(Code, Shape.Bracketed, Tail, Depth + 1);
    else
      add(Code);
  }

  std::vector<WrappedLine> Lines;

private:
  size_t column() const { return Lines.back().Indent + Lines.back().Text.size(); }
  bool fits(size_t Column, StringRef Code, size_t Tail) const {
    return Column + Code.size() + Tail <= Width;
  }
  void add(StringRef Code) { Lines.back().Text += Code; }

  void fill(const Outline &Shape, size_t Indent, size_t Tail, unsigned Depth) {
    bool Assigns = Shape.Rank == AssignmentRank, LastWrapped = false;
    for (auto [Index, Part] : llvm::enumerate(Shape.Parts)) {
      size_t After = Index + 1 == Shape.Parts.size() ? Tail : 0;
      bool Stays = (!LastWrapped && fits(column() + 1, Part, After)) ||
                   (Assigns && !fits(Indent, Part, After) && column() < Width / 2);
      if (Index && Stays)
        add(" ");
      else if (Index)
        Lines.push_back({Indent, ""});
      size_t Before = Lines.size();
      place(Part, Assigns ? column() : Indent + Continuation, After, Depth);
      LastWrapped = Lines.size() > Before;
    }
  }

  /// The inside is aligned after its bracket if there is room, and otherwise starts a line.
  void placeBrackets(StringRef Code, StringRef Inside, size_t Tail, unsigned Depth) {
    size_t Start = Inside.begin() - Code.begin();
    StringRef Closing = Code.substr(Start + Inside.size());
    add(Code.take_front(Start));
    Tail += Closing.size();
    size_t Below = Lines.back().Indent + Continuation;
    std::vector<StringRef> Parts = Outline(Inside).Parts;
    bool HasRoom = llvm::all_of(Parts, [&](StringRef Part) {
      return fits(column(), Part, Part.end() == Inside.end() ? Tail : 0);
    });
    if (column() > Below + 2 * Continuation && (!HasRoom || column() > Width * 2 / 3))
      Lines.push_back({Below, ""});
    place(Inside, column(), Tail, Depth);
    add(Closing);
  }

  size_t Width;
};

} // namespace

std::vector<WrappedLine> wrap(StringRef Code, size_t Indent, size_t Width) {
  Wrapper Layout(Indent, Width);
  Layout.place(Code, Indent + Continuation, 0, 0);
  return std::move(Layout.Lines);
}

} // namespace cu2cl::emit
