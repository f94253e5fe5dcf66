// What an instantiation remembers of its template, so that `--split` can write the template once.

#ifndef CU2CL_IR_INSTANTIATION_H
#define CU2CL_IR_INSTANTIATION_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cu2cl::ir {

/// A template's parameter, or a part of a condition that depends on one, with its value.
struct Term {
  std::string Name;
  /// Of an integer.
  std::optional<int64_t> Number;
  /// Of anything else, as it can stand in an identifier.
  std::string Word;
};

/// A line and a column.
using Point = std::pair<unsigned, unsigned>;
/// From the first token to the last. Zeros if there is no such code.
using Span = std::pair<Point, Point>;

/// An `if` or a `?:` of which the template's arguments left one side.
struct Decision {
  Point At;
  /// For the preprocessor. Its names are those of `Terms`.
  std::string Condition;
  std::vector<Term> Terms;
  bool Holds = false;
  Span Then, Else;
};

struct Instantiation {
  std::vector<Term> Arguments;
  std::vector<Decision> Decisions;
};

} // namespace cu2cl::ir

#endif
