#include "Arguments.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::opt;

namespace cu2cl {
namespace {

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info Rows[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

const OptTable &optionTable() {
  static const struct Table : GenericOptTable {
    Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Rows) {}
  } Options;
  return Options;
}

void reportUnknownOption(StringRef Word, OptionScope Scope, Diagnostics &Diags) {
  constexpr unsigned MaxTypos = 2;
  std::string Nearest;
  bool IsNear = optionTable().findNearest(Word, Nearest, Visibility(Scope)) <= MaxTypos;
  reportUsage("unknown option '" + Word + "'" + (IsNear ? "; did you mean '" + Nearest + "'?" : ""),
              Diags);
}

/// Finds `-D name = 32`, however the shell split it.
void checkDefinition(const Arguments &Args, const Arg &Define, Diagnostics &Diags) {
  std::string Written = Define.getValue();
  for (const Arg *Next : make_range(std::next(find(Args, &Define)), Args.end())) {
    StringRef Word = Next->getOption().matches(OPT_INPUT) ? Next->getValue() : "";
    bool LacksValue = StringRef(Written).ends_with("=") && !Word.empty() && Word != "-" &&
                      !Word.ends_with(".cu") && !sys::fs::exists(Word);
    if (!LacksValue && !(Word.starts_with("=") && !StringRef(Written).contains('=')))
      break;
    Written += " " + Word.str();
  }
  auto [Name, Value] = StringRef(Written).split('=');
  if (Written != Define.getValue() || (Name != Name.rtrim() && !Value.empty()))
    Diags.error(diag::SpacesInDefine, {},
                formatv("'-D {0}' has spaces around '='; write '-D {1}={2}'", Written, Name.trim(),
                        Value.trim()));
}

} // namespace

Arguments parseArguments(ArrayRef<const char *> Words, OptionScope Scope, Diagnostics &Diags) {
  unsigned MissingIndex = 0, MissingCount = 0;
  Arguments Args = optionTable().ParseArgs(Words, MissingIndex, MissingCount, Visibility(Scope));
  for (const Arg *Define : Args.filtered(OPT_Define))
    checkDefinition(Args, *Define, Diags);
  if (MissingCount)
    reportUsage(Twine("'") + Words[MissingIndex] + "' needs a value", Diags);
  for (const Arg *Unknown : Args.filtered(OPT_UNKNOWN))
    reportUnknownOption(Unknown->getValue(), Scope, Diags);
  for (const Arg *Given : Args)
    if (!Given->getOption().matches(OPT_Remaining) && Given->getNumValues() && !*Given->getValue())
      reportUsage("'" + Given->getSpelling() + "' needs a value", Diags);
  return Args;
}

void printOptions(raw_ostream &Out, OptionScope Scope) {
  for (const OptTable::Info &Row : Rows) {
    if (!(Row.Visibility & Scope) || !Row.HelpText)
      continue;
    std::string Form = optionTable().getOptionPrefixedName(Row.ID).str();
    if (Row.MetaVar)
      Form += (Row.Kind == Option::JoinedClass ? "" : " ") + std::string(Row.MetaVar);
    Out << formatv("  {0,-32} {1}\n", Form, Row.HelpText);
  }
}

void reportUsage(const Twine &Message, Diagnostics &Diags) {
  Diags.error(diag::CommandLine, {}, Message.str());
}

std::string onlyInput(const Arguments &Args, StringRef What, Diagnostics &Diags) {
  std::vector<std::string> Inputs = Args.getAllArgValues(OPT_INPUT);
  if (Inputs.size() == 1)
    return Inputs.front();
  reportUsage("expected one " + What +
                  (Inputs.empty() ? "" : ", but got '" + join(Inputs, "', '") + "'") +
                  "; see 'cu2cl --help'",
              Diags);
  return "";
}

TranslationOptions sharedOptions(const Arguments &Args, Diagnostics &Diags) {
  TranslationOptions Options;
  Options.Instantiations = Args.getAllArgValues(OPT_Instantiate);
  Options.SkipHostErrors = Args.hasArg(OPT_SkipHostErrors);
  for (const Arg *Given : Args.filtered(OPT_Code)) {
    StringRef Value = Given->getNumValues() ? Given->getValue() : "true";
    if (!Options.set(Given->getOption().getName(), Value))
      reportUsage("'" + Value + "' is not a valid value for '" + Given->getSpelling() + "'", Diags);
  }
  return Options;
}

std::optional<unsigned> architecture(const Arguments &Args, Diagnostics &Diags) {
  StringRef Name = Args.getLastArgValue(OPT_Architecture);
  SmallVector<StringRef, 3> Parts;
  if (Regex("^(sm|compute)_([0-9]{2,3})[af]?$").match(Name, &Parts))
    return std::stoi(Parts[2].str()) * 10;
  if (!Name.empty())
    reportUsage("-arch takes a name such as sm_80, not '" + Name + "'", Diags);
  return std::nullopt;
}

ValidationOptions validationOptions(const Arguments &Args, Diagnostics &Diags) {
  ValidationOptions Options;
  Options.Device = Args.getLastArgValue(OPT_Device);
  Options.RequireDevice = Args.hasArg(OPT_RequireDevice);
  if (Args.hasArg(OPT_NoValidate) && Args.hasArg(OPT_RequireDevice))
    reportUsage("--no-validate and --require-device contradict each other", Diags);
  if (StringRef Seconds = Args.getLastArgValue(OPT_Timeout); !Seconds.empty())
    if (!to_integer(Seconds, Options.TimeLimit, 10) || !Options.TimeLimit)
      reportUsage("--timeout takes a whole number of seconds above 0, not '" + Seconds + "'",
                  Diags);
  return Options;
}

} // namespace cu2cl
