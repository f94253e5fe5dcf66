// A JSON reader for manifests.

#ifndef CU2CL_RUNTIME_PROGRAM_JSON_H
#define CU2CL_RUNTIME_PROGRAM_JSON_H

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::runtime {

/// A missing member reads as null, and null as zero, false or empty. To read any other value as
/// the wrong type fails.
class Json {
public:
  /// Fails with cudaErrorInvalidKernelImage, as do the other members.
  static Json parse(std::string_view Text);

  const Json &operator[](std::string_view Name) const;
  const std::vector<Json> &items() const;
  const std::string &text() const;
  int64_t integer() const;
  size_t count() const;
  bool flag() const;

private:
  friend class JsonParser;
  enum class Type { Null, Boolean, Number, String, Array, Object };

  void expect(Type Wanted) const;

  Type Kind = Type::Null;
  /// Its name in the enclosing object.
  std::string Key;
  /// A string's value, or the spelling of a number or Boolean.
  std::string Text;
  std::vector<Json> Children;
};

} // namespace cu2cl::runtime

#endif
