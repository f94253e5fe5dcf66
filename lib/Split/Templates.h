// Writes the instantiations of a template, or the copies of a function, as one text and the macros
// that each defines for it.

#ifndef CU2CL_LIB_SPLIT_TEMPLATES_H
#define CU2CL_LIB_SPLIT_TEMPLATES_H

#include "Vocabulary.h"

namespace cu2cl::splitting {

struct Template {
  /// Ends by undefining the macros.
  std::vector<CodeLine> Text;
  /// How many of those stand for numbers that are no parameters.
  unsigned UnnamedNumbers = 0;
  /// For each instance, the lines that define them.
  std::vector<std::pair<const Part *, std::vector<CodeLine>>> Instances;
};

/// The parts come from one declaration. Those of another shape get another template.
std::vector<Template> makeTemplates(llvm::ArrayRef<const Part *> Family, const Vocabulary &Words);

/// A line that all targets see.
inline CodeLine directive(std::string Text, bool AfterBlank = false) {
  return {CodeLine::Verbatim, std::move(Text), target::TargetSet(~0), 0, AfterBlank};
}

} // namespace cu2cl::splitting

#endif
