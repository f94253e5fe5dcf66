// A manifest's types in C, laid out as CUDA has them.

#ifndef CU2CL_LIB_LAUNCHERS_CTYPES_H
#define CU2CL_LIB_LAUNCHERS_CTYPES_H

#include "Plan.h"
#include "Text.h"

namespace cu2cl::launchers {

class CTypes {
public:
  /// The structs take their names from `Globals`, which must have all its other names by now.
  CTypes(const Plan &Work, const std::string &Prefix, Scope &Globals);

  std::string declaration(size_t Type, const std::string &Name) const;
  /// Every struct and union, each with a check of its layout.
  std::string definitions() const;

private:
  struct Body;

  std::string definition(size_t Index) const;
  /// What C gives it with no attribute, or 0 if it must be packed.
  size_t naturalAlignment(const abi::TypeInfo &Record) const;
  void writeMembers(const abi::TypeInfo &Record, size_t Start, const std::string &Indent,
                    Body &Out) const;
  void addFields(const abi::TypeInfo &Record, const abi::FieldInfo &Whole,
                 std::vector<abi::FieldInfo> &Fields) const;

  const Plan &Work;
  const Scope &Globals;
  std::map<size_t, std::string> Names;
};

} // namespace cu2cl::launchers

#endif
