// The macros that each instantiation defines for its template's text.

#ifndef CU2CL_LIB_SPLIT_SYMBOLS_H
#define CU2CL_LIB_SPLIT_SYMBOLS_H

#include "Table.h"

#include <map>

namespace cu2cl::splitting {

struct Symbol {
  /// In the order of their definitions.
  enum Sort : uint8_t { Parameter, Flag, OwnName, Other };

  Sort Is;
  std::string Name;
  /// By instance. A flag that is missing is 0.
  std::map<unsigned, std::string> Values = {};
  bool IsUsed = false;
  /// The template's text defines it, from the parameters.
  bool IsDerived = false;
};

/// Text in which symbols stand by their numbers until they have their names.
class Symbols {
public:
  Symbols(const Table &All, const Vocabulary &Words);

  /// The row's line, with a symbol for each slot that differs or came from a parameter.
  std::string textOf(const Row &R);
  /// The template's parameter of that name, if it has these numbers, or else a flag that has.
  std::string term(const std::string &Name, const std::map<unsigned, int64_t> &Numbers);

  /// The lines that would define the symbols which could be derived, by the instances that need
  /// each. All of one list give a value to the same symbols.
  struct Derivation {
    std::vector<size_t> Defined;
    std::vector<std::pair<Members, std::vector<std::string>>> Cases;
  };
  std::vector<Derivation> derivations() const;
  void markDerived(const Derivation &Done);

  /// Gives the symbols names that change no other word of `Lines`, and puts them in.
  void assignNames(std::vector<CodeLine> &Lines);
  /// Those that are used, in order.
  std::vector<const Symbol *> used() const;

private:
  using Values = std::map<unsigned, std::string>;

  std::optional<size_t> parameterFor(const Row &R, size_t Position, const Values &Texts) const;
  std::string proposeName(const Row &R, size_t Position, const Values &Texts) const;
  std::string nameAfterParameter(const Values &Texts) const;
  std::string slot(const Row &R, size_t Position);
  std::string other(Symbol::Sort Is, const std::string &Name, const Values &Texts, bool AnyName);

  const Table &All;
  const Vocabulary &Words;
  std::vector<Symbol> List;
  /// The numbers of the parameters that are integers, by symbol and instance.
  std::map<size_t, std::map<unsigned, int64_t>> Numbers;
};

} // namespace cu2cl::splitting

#endif
