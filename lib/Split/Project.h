// The parts of all units, each once, and the files that they are in.

#ifndef CU2CL_LIB_SPLIT_PROJECT_H
#define CU2CL_LIB_SPLIT_PROJECT_H

#include "Vocabulary.h"
#include "cu2cl/Split/Split.h"
#include "llvm/ADT/BitVector.h"

#include <deque>
#include <set>

namespace cu2cl::splitting {

using UnitSet = llvm::BitVector;

/// `Needs` holds indices of the project's items. A line for all of a unit's targets is for any.
struct Item : Part {
  UnitSet Units;
  unsigned Home = 0;
  /// Units that include its file but do not have it must not see it.
  bool IsPrivate = false;

  bool isSizeCheck() const { return Is == Check && Name.empty(); }
};

struct File {
  enum Sort : uint8_t { Helpers, Library, Header, Main };

  Sort Is;
  /// Empty for what the command line defined.
  std::string Source = {};
  /// Each after those that it needs.
  std::vector<unsigned> Items = {};
  /// Earlier files.
  std::set<unsigned> Includes = {};
  UnitSet Includers = {};
};

struct Project {
  explicit Project(llvm::ArrayRef<SplitUnit> Units);

  llvm::ArrayRef<SplitUnit> Units;
  std::deque<Item> Items;
  Vocabulary Words;
  /// The last are the units' own, in order.
  std::vector<File> Files;
};

// Homes.cpp
/// Puts each item in the file of its source, or in a later one if it needs what is there.
void assignHomes(Project &All);

// Privacy.cpp
/// Finds the items that could break the build of a unit that does not have them.
void findPrivateItems(Project &All);

} // namespace cu2cl::splitting

#endif
