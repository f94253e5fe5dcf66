#include "OriginalText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <algorithm>
#include <deque>

using namespace llvm;

namespace cu2cl::host {
namespace {

struct Line {
  StringRef Clean;
  /// What to write: the original line, or else the clean one.
  StringRef Written;
  StringRef Ending;
  /// The two agree in this many bytes at the start, and at the end.
  size_t Prefix = 0, Suffix = 0;

  bool maps(size_t Column) const { return Column <= Prefix || Clean.size() - Column <= Suffix; }
  size_t map(size_t Column) const {
    if (Column == Clean.size())
      return Written.size();
    return Column <= Prefix ? Column : Written.size() - (Clean.size() - Column);
  }
  void write(StringRef Text) {
    Written = Text;
    Prefix =
        std::mismatch(Clean.begin(), Clean.end(), Text.begin(), Text.end()).first - Clean.begin();
    Suffix = std::mismatch(Clean.rbegin(), Clean.rend(), Text.rbegin(), Text.rend()).first -
             Clean.rbegin();
  }
};

class TextEditor {
public:
  TextEditor(StringRef Bytes, const LexedText &Clean) : Starts(lineStarts(Clean.Text)) {
    bool IsWide = Bytes.drop_back(!Bytes.empty()).contains('\0');
    if (Bytes.contains(IsWide ? StringRef("\r\0", 2) : "\r\n"))
      Newline = "\r\n";
    if (Bytes.consume_front("\xEF\xBB\xBF"))
      Out = "\xEF\xBB\xBF";
    for (size_t Start : Starts) {
      Line &Current = Lines.emplace_back();
      Current.Clean = Clean.Text.substr(Start).split('\n').first;
      Current.Ending = Newline;
      Current.write(IsWide ? Current.Clean : takeLine(Bytes, Current.Ending));
      if (Current.Written != Current.Clean && !Clean.isInProse(Start + Current.Prefix) &&
          !Clean.isInProse(Start + Current.Prefix - 1))
        Current.write(withOriginalComment(Current, Start, Clean));
    }
  }

  std::string apply(ArrayRef<Replacement> Edits) {
    for (const Replacement &Edit : Edits)
      for (size_t Offset : {Edit.Begin, Edit.End})
        if (size_t Index = lineAt(Offset); !Lines[Index].maps(Offset - Starts[Index]))
          Lines[Index].write(Lines[Index].Clean);
    size_t Done = 0;
    for (const Replacement &Edit : Edits) {
      copy(Done, Edit.Begin);
      for (char Character : Edit.Text)
        Out += Character == '\n' ? Newline : StringRef(&Character, 1);
      Done = Edit.End;
    }
    size_t End = Starts.back() + Lines.back().Clean.size();
    copy(Done, End);
    return std::move(Out);
  }

private:
  /// The clean code, then the line's last comment in the file's own encoding.
  StringRef withOriginalComment(const Line &Current, size_t Start, const LexedText &Clean) {
    for (StringRef Marker : {"//", "/*"}) {
      size_t At = Current.Clean.rfind(Marker), Original = Current.Written.rfind(Marker);
      if (At != StringRef::npos && Original != StringRef::npos &&
          all_of(seq(At, Current.Clean.rtrim().size()),
                 [&](size_t Column) { return Clean.isInProse(Start + Column); }))
        return Mended.emplace_back(
            (Current.Clean.take_front(At) + Current.Written.substr(Original)).str());
    }
    return Current.Clean;
  }

  StringRef takeLine(StringRef &Bytes, StringRef &Ending) const {
    StringRef Text = Bytes.take_front(Bytes.find_first_of("\r\n"));
    Bytes = Bytes.substr(Text.size());
    if (!Bytes.empty())
      Ending = Bytes.take_front(Bytes.starts_with("\r\n") ? 2 : 1);
    Bytes.consume_front(Ending);
    return Text;
  }

  size_t lineAt(size_t Offset) const { return upper_bound(Starts, Offset) - Starts.begin() - 1; }

  void copy(size_t Begin, size_t End) {
    for (size_t First = lineAt(Begin), Last = lineAt(End), Index = First; Index <= Last; ++Index) {
      const Line &Current = Lines[Index];
      Out +=
          Current.Written.slice(Index == First ? Current.map(Begin - Starts[Index]) : 0,
                                Index == Last ? Current.map(End - Starts[Index]) : StringRef::npos);
      if (Index != Last)
        Out += Current.Ending;
    }
  }

  std::vector<size_t> Starts;
  std::vector<Line> Lines;
  std::deque<std::string> Mended;
  StringRef Newline = "\n";
  std::string Out;
};

} // namespace

std::vector<size_t> lineStarts(StringRef Text) {
  std::vector<size_t> Starts = {0};
  for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos;)
    Starts.push_back(++At);
  return Starts;
}

std::string editOriginalText(StringRef Bytes, const LexedText &Clean, ArrayRef<Replacement> Edits) {
  return TextEditor(Bytes, Clean).apply(Edits);
}

} // namespace cu2cl::host
