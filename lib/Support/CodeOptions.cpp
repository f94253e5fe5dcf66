#include "cu2cl/Support/CodeOptions.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cu2cl {
namespace {

using Names = std::vector<std::string>;

/// Calls `Visit` with each option's name and member.
template <class Options, class Visitor> void forEachOption(Options &All, Visitor Visit) {
  Visit("target", All.Targets);
  Visit("use_fast_math", All.FastMath);
  Visit("demote-fp64", All.DemoteFp64);
  Visit("images", All.Images);
  Visit("split", All.Split);
  Visit("ftz", All.Ftz);
  Visit("prec-div", All.PrecDiv);
  Visit("prec-sqrt", All.PrecSqrt);
  Visit("fmad", All.Fmad);
}

template <class Flag> bool parse(StringRef Text, Flag &Value) {
  Value = Text == "true";
  return Text == "true" || Text == "false";
}

bool parse(StringRef Text, Names &List) {
  SmallVector<StringRef> Parts;
  Text.split(Parts, ',');
  List.assign(Parts.begin(), Parts.end());
  return !is_contained(Parts, "");
}

// These give nothing for an option that was not set.
std::string spell(bool Switch) { return Switch ? "true" : ""; }
std::string spell(std::optional<bool> Flag) { return Flag ? toStringRef(*Flag).str() : ""; }
std::string spell(const Names &List) { return join(List, ","); }

} // namespace

bool CodeOptions::set(std::string_view Name, std::string_view Value) {
  bool IsValid = false;
  forEachOption(*this, [&](std::string_view Known, auto &Member) {
    if (Known == Name)
      IsValid = parse(Value, Member);
  });
  return IsValid;
}

bool CodeOptions::set(const Settings &All) {
  return all_of(All, [&](const auto &Setting) { return set(Setting.first, Setting.second); });
}

CodeOptions::Settings CodeOptions::settings() const {
  Settings All;
  forEachOption(*this, [&](const char *Name, const auto &Member) {
    if (std::string Value = spell(Member); !Value.empty())
      All.emplace_back(Name, std::move(Value));
  });
  return All;
}

} // namespace cu2cl
