// What the words of a program's code stand for.

#ifndef CU2CL_LIB_SPLIT_VOCABULARY_H
#define CU2CL_LIB_SPLIT_VOCABULARY_H

#include "cu2cl/Emit/Parts.h"
#include "llvm/ADT/StringSet.h"

namespace cu2cl::splitting {

llvm::StringSet<> wordsOf(const Part &P);

class Vocabulary {
public:
  void add(const Part &P);

  /// The first part of that name, or null.
  const Part *declared(llvm::StringRef Name) const { return Parts.lookup(Name); }
  bool isType(llvm::StringRef Name) const;
  /// Whether a new macro could have that name, if no code in its reach has it.
  bool isFreeForMacro(llvm::StringRef Name) const;
  bool isUsed(llvm::StringRef Word) const { return All.contains(Word); }
  /// Adds the word, and all that it can expand to.
  void addExpanded(llvm::StringRef Word, llvm::StringSet<> &Words) const;

private:
  llvm::StringMap<const Part *> Parts;
  /// The words of each macro's definitions, but for its parameters.
  llvm::StringMap<llvm::StringSet<>> Macros;
  llvm::StringSet<> All;
};

} // namespace cu2cl::splitting

#endif
