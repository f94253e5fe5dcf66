// What the NVRTC library asks of `cu2cl-nvcc --nvrtc`, and the answer. The log is its standard
// error.

#ifndef CU2CL_ABI_COMPILATION_H
#define CU2CL_ABI_COMPILATION_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::abi {

/// None holds a NUL.
using Texts = std::vector<std::string>;

struct CompileRequest {
  /// The source comes first, and then its headers.
  Texts FileNames, FileContents;
  Texts Options, NameExpressions;
};

struct CompileAnswer {
  /// As LoadableModule.h has it.
  std::string Module;
  /// One for each name expression.
  Texts Symbols;
  /// The files that were read from the disk, apart from system headers.
  Texts Dependencies;
};

/// A line with a version, and then each list as its length and its texts, all ended by NULs.
std::string writeLists(const std::vector<Texts> &Lists);
std::optional<std::vector<Texts>> readLists(std::string_view Bytes, size_t Count);

std::string writeRequest(const CompileRequest &Request);
std::optional<CompileRequest> readRequest(std::string_view Bytes);
std::string writeAnswer(const CompileAnswer &Answer);
std::optional<CompileAnswer> readAnswer(std::string_view Bytes);

} // namespace cu2cl::abi

#endif
