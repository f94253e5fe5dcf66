// Names and lines, for both languages.

#ifndef CU2CL_LIB_LAUNCHERS_TEXT_H
#define CU2CL_LIB_LAUNCHERS_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

#include <set>
#include <string>

namespace cu2cl::launchers {

/// Hands out identifiers that differ from each other and from the reserved ones.
class Scope {
public:
  /// All names with these beginnings are reserved, but for those that end in an underscore.
  std::vector<llvm::StringRef> Prefixes;

  /// `Words` has spaces between them.
  void reserve(llvm::StringRef Words);
  /// The user's name, with an underscore after it if it is taken.
  std::string claim(llvm::StringRef Wanted);

private:
  llvm::StringSet<> Taken;
};

/// A template without its opening remarks, and without the parts for other features.
std::string selectParts(llvm::StringRef Template, const std::set<std::string> &Features);

/// `Head`, the items and `Tail`, on one line if they fit. Otherwise an item has a line of its own.
std::string listing(size_t Indent, const std::string &Head, llvm::ArrayRef<std::string> Items,
                    const std::string &Tail);

} // namespace cu2cl::launchers

#endif
