// A line of code as fixed text, and slots that a macro could fill.

#ifndef CU2CL_LIB_SPLIT_SHAPE_H
#define CU2CL_LIB_SPLIT_SHAPE_H

#include "Vocabulary.h"

namespace cu2cl::splitting {

struct Slot {
  /// A type always follows its qualifiers, which can be empty and else end in a space.
  enum Sort : char { Qualifiers = 'q', Type = 't', Name = 'n', Number = '0' };

  Sort Is;
  std::string Text;
  /// The template parameter that it came from, if that is known.
  std::string Parameter = {};
};

struct Shape {
  Shape(const CodeLine &L, const Vocabulary &Words);

  /// Equal for lines from one place in the source that differ only in their slots.
  std::string key() const;

  const CodeLine *Line;
  /// What stands before each slot, and after the last.
  std::vector<std::string> Fixed = {""};
  std::vector<Slot> Slots;
};

} // namespace cu2cl::splitting

#endif
