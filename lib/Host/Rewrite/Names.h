// Writes C++ that names a kernel or a variable at the end of its unit. CUDA allows no local,
// unnamed or private type in their template arguments, so only lambdas need another name.

#ifndef CU2CL_LIB_HOST_REWRITE_NAMES_H
#define CU2CL_LIB_HOST_REWRITE_NAMES_H

#include "Analysis.h"

namespace cu2cl::host {

class NameWriter {
public:
  explicit NameWriter(ParsedUnit &Unit);

  /// As in `::ns::kernel<float, 16>`.
  std::string reference(const clang::NamedDecl &Entity);
  std::string parameterTypes(const clang::FunctionDecl &Kernel);
  std::string type(clang::QualType Type);

  /// Why something written so far would not compile, or would not mean the same. Empty if it would.
  std::string Obstacle;

private:
  std::string closure(const clang::CXXRecordDecl &Closure);
  std::string arguments(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  std::string qualifiedName(const clang::NamedDecl &Entity) const;

  ParsedUnit &Unit;
  clang::PrintingPolicy Policy;
};

} // namespace cu2cl::host

#endif
