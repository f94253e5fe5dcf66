// What the command line asks of a translation.

#ifndef CU2CL_LIB_COMMANDS_TRANSLATEREQUEST_H
#define CU2CL_LIB_COMMANDS_TRANSLATEREQUEST_H

#include "Arguments.h"
#include "cu2cl/Translate/Translate.h"

namespace cu2cl {

enum class OutputKind { OpenCL, Header, Manifest, Spirv, Python, Host, Dump };

struct TranslateRequest {
  TranslationOptions Translate;
  /// None with `--no-validate`.
  std::optional<ValidationOptions> Validate;
  OutputKind Kind = OutputKind::OpenCL;
  std::string Output;
  /// `-o` named the folder of `Output`, which need not exist yet.
  bool MakesFolder = false;
  /// Where OpenCL C that did not build goes. Empty if `Output` is a stream.
  std::string RejectedFile;
  /// Empty unless a Make rule is wanted.
  std::string DependencyFile;
  /// The `-D` flags that the OpenCL C needs to build.
  std::vector<std::string> BuildMacros;
};

/// The request is complete only if no error was reported.
TranslateRequest readTranslateRequest(const Arguments &Args, Diagnostics &Diags);

/// Only `Translate` and `BuildMacros`, for a command that writes no translation.
TranslateRequest readTranslation(const Arguments &Args, const std::string &Input,
                                 Diagnostics &Diags);

} // namespace cu2cl

#endif
