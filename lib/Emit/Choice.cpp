#include "Printers.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::emit {

Part choiceOfTarget(ir::TargetSet Targets) {
  Writer W(Targets);
  std::vector<const target::Target *> Rows = target::targetsIn(Targets);
  std::vector<std::string> Options = target::optionsOf(Targets);
  bool HasPlain = Targets & target::portableTarget().Bit;
  std::string Plain(target::PlainMacro);
  W.comments({"// Each driver gets its own code." +
              (HasPlain ? " Build with -D " + Plain + " for plain OpenCL C." : "")});
  W.directive("#ifdef " + std::string(target::ChosenMacro) + " // by the build options");
  for (const target::Target *Row : Rows) {
    if (Row->Macro.empty())
      continue;
    if (HasPlain && !Row->IsPlain && !Plain.empty())
      W.directive("#elif defined(" + std::exchange(Plain, "") + ")");
    W.directive(Options.size() == 1 && Row == Rows.back() ? "#else"
                                                          : "#elif " + std::string(Row->Condition));
    W.directive("#define " + std::string(Row->Macro) + " 1");
  }
  if (!HasPlain && Options.size() > 1) {
    W.directive("#else");
    W.directive("#error " + stringLiteral("translated with --target " + llvm::join(Options, ",") +
                                          ", and this driver is another"));
  }
  W.directive("#endif");
  return {Part::Helper, Part::Macro, std::string(target::ChosenMacro), "", {}, W.takeLines()};
}

} // namespace cu2cl::emit
