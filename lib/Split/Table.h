// Instantiations side by side: a row for each line that some of them have.

#ifndef CU2CL_LIB_SPLIT_TABLE_H
#define CU2CL_LIB_SPLIT_TABLE_H

#include "Shape.h"
#include "llvm/ADT/BitVector.h"

#include <deque>

namespace cu2cl::splitting {

/// Some of a table's instances.
using Members = llvm::BitVector;

struct Row {
  size_t Key = 0;
  /// For each instance that has the line, in order, its index and its shape.
  std::vector<std::pair<unsigned, const Shape *>> Cells;

  const Shape &model() const { return *Cells[0].second; }
  const CodeLine &line() const { return *model().Line; }
};

inline ir::Point pointOf(const CodeLine &L) { return {L.Origin.Line, L.Origin.Column}; }
inline bool covers(const ir::Span &Range, ir::Point At) {
  return Range.first.first && Range.first <= At && At <= Range.second;
}

class Table {
public:
  /// Fails if most of the instance is of another shape, for no reason that the template shows. If
  /// `Strictly`, it fails if any line is.
  bool tryToAdd(const Part &Instance, const Vocabulary &Words, bool Strictly);
  Members membersOf(const Row &R) const;

  std::vector<const Part *> Instances;
  std::vector<Row> Rows;

private:
  std::deque<std::vector<Shape>> Shapes;
};

} // namespace cu2cl::splitting

#endif
