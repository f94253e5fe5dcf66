// Prints the text of a helper for the chosen targets. lib/Builtins/README.md describes `ON`.

#include "Printers.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;
using Lines = llvm::ArrayRef<StringRef>;

class TextPrinter {
public:
  TextPrinter(Writer &W, unsigned Architecture) : W(W), Architecture(Architecture) {}

  bool PrintedNativeCode = false;

  void print(Lines Rest) {
    while (!Rest.empty()) {
      if (Rest[0].starts_with("#if ON(") || Rest[0].starts_with("#if !ON("))
        conditional(Rest);
      else
        line(Rest.consume_front());
    }
  }

private:
  /// A placeholder may have made a signature too long.
  void line(StringRef Text) {
    if (Text.size() > Writer::Width && Text.ends_with("{"))
      W.code(Text);
    else
      W.verbatim(Text);
  }

  /// Takes the lines up to the directive that ends a branch.
  static Lines takeBranch(Lines &Rest) {
    int Depth = 0;
    Lines Branch = Rest.take_until([&](StringRef Line) {
      if (Depth == 0 && (Line.starts_with("#el") || Line.starts_with("#endif")))
        return true;
      Depth += int(Line.starts_with("#if")) - int(Line.starts_with("#endif"));
      return false;
    });
    Rest = Rest.drop_front(Branch.size());
    return Branch;
  }

  void conditional(Lines &Rest) {
    std::vector<Writer::Alternative> Branches;
    for (StringRef Head = Rest.consume_front(); !Head.starts_with("#endif");
         Head = Rest.consume_front()) {
      Writer::Alternative Branch = readCondition(Head.split(' ').second);
      bool IsNative = !(Branch.Targets & target::portableTarget().Bit);
      Branch.Print = [this, IsNative, Body = takeBranch(Rest)] {
        PrintedNativeCode |= IsNative;
        print(Body);
      };
      Branches.push_back(std::move(Branch));
    }
    W.choose(Branches);
  }

  Writer::Alternative readCondition(StringRef Text) const {
    bool Negated = Text.starts_with("!ON(");
    if (!Text.consume_front(Negated ? "!ON(" : "ON("))
      return {target::everyTarget(), nullptr, Text.str()};
    auto [Words, Rest] = Text.split(')');
    Rest.consume_front(" && ");
    Writer::Alternative Branch{0, nullptr, Rest.str()};
    for (StringRef Word : llvm::split(Words, ", ")) {
      if (unsigned Least = 0; Word.consume_front("sm_") && !Word.getAsInteger(10, Least)) {
        Branch.Targets |=
            10 * Least <= Architecture ? target::targetsWith(target::Feature::InlinePtx) : 0;
        Branch.Condition = "CU2CL_SM >= " + Word.str();
      } else if (std::optional<ir::TargetSet> Named = target::targetsNamed(Word)) {
        Branch.Targets |= *Named;
      } else {
        llvm::reportFatalUsageError("a helper tests for '" + Word + "', which no target is or has");
      }
    }
    if (Negated)
      Branch.Targets = ~Branch.Targets;
    return Branch;
  }

  Writer &W;
  unsigned Architecture;
};

} // namespace

bool printForTargets(Writer &W, StringRef Text, unsigned Architecture) {
  std::string Filled = replaced(Text, "ARCHITECTURE", std::to_string(Architecture / 10));
  TextPrinter Printer(W, Architecture);
  Printer.print(llvm::to_vector_of<StringRef>(llvm::split(Filled, '\n')));
  return Printer.PrintedNativeCode;
}

} // namespace cu2cl::emit
