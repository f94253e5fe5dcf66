#include "Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cu2cl::launchers {

void Scope::reserve(StringRef Words) { Taken.insert_range(split(Words, ' ')); }

std::string Scope::claim(StringRef Wanted) {
  // C keeps such names for itself, and the support code in Python does.
  if (Wanted.starts_with("__") || (Wanted.size() > 1 && Wanted[0] == '_' && isUpper(Wanted[1])))
    Wanted = Wanted.ltrim('_');
  std::string Name = Wanted.empty() || isDigit(Wanted[0]) ? "v" : "";
  for (char C : Wanted)
    if (isAlnum(C) || C == '_')
      Name += C;
    else if (!isASCII(C))
      Name += utohexstr(uint8_t(C), /*LowerCase=*/true);
    else if (!StringRef(Name).ends_with("_"))
      Name += '_';
  if (any_of(Prefixes, [&](StringRef Prefix) { return Wanted.starts_with(Prefix); }))
    Taken.insert(Name);
  std::string Free = Name;
  for (unsigned Number = 1; !Taken.insert(Free).second; ++Number)
    Free = Name + "_" + (Number == 1 ? "" : utostr(Number));
  return Free;
}

std::string selectParts(StringRef Template, const std::set<std::string> &Features) {
  std::string Text;
  std::vector<bool> AreWanted;
  StringRef Remarks = Template.starts_with("/*") ? "*/\n\n" : "\"\"\"\n\n";
  for (StringRef Line : split(Template.split(Remarks).second.rtrim(), '\n')) {
    StringRef Mark = Line.trim();
    bool IsComment =
        Mark.consume_front("# ") || (Mark.consume_front("/* ") && Mark.consume_back(" */"));
    if (IsComment && Mark.consume_front("if "))
      AreWanted.push_back(Features.count(Mark.str()) != 0);
    else if (IsComment && Mark == "end")
      AreWanted.pop_back();
    else if (!is_contained(AreWanted, false) &&
             !(Line.empty() && StringRef(Text).ends_with("\n\n\n")))
      Text += Line.str() + "\n";
  }
  return Text;
}

std::string listing(size_t Indent, const std::string &Head, ArrayRef<std::string> Items,
                    const std::string &Tail) {
  constexpr size_t Width = 100;
  std::string Margin(Indent, ' '), Joined = join(Items, ", "), Break = "\n" + Margin + "    ";
  if (Indent + Head.size() + Joined.size() + Tail.size() <= Width || Items.empty())
    return Margin + Head + Joined + Tail + "\n";
  if (Indent + 4 + Joined.size() + Tail.size() > Width)
    Joined = join(Items, "," + Break);
  return Margin + Head + Break + Joined + Tail + "\n";
}

} // namespace cu2cl::launchers
