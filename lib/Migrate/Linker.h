// Works out which units need which, as a linker would.

#ifndef CU2CL_MIGRATE_LINKER_H
#define CU2CL_MIGRATE_LINKER_H

#include "CodeBase.h"
#include "llvm/ADT/StringMap.h"

namespace cu2cl::migrate {

class SymbolIndex {
public:
  using Side = host::LinkSymbols host::UnitAnalysis::*;

  SymbolIndex(const std::deque<Unit> &Units, Side Symbols);

  /// `Start`, and the units that define what those leave undefined, and so on. A tree may hold many
  /// programs that use the same names, so of several definitions the nearest to `Start` wins.
  std::vector<const Unit *> closure(std::vector<const Unit *> Start) const;

private:
  const Unit *provider(const std::string &Symbol, const Unit &Near, const Unit &User) const;

  Side Symbols;
  llvm::StringMap<std::vector<const Unit *>> Definitions;
};

} // namespace cu2cl::migrate

#endif
