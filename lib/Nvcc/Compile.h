// Compiles or preprocesses one source file.

#ifndef CU2CL_NVCC_COMPILE_H
#define CU2CL_NVCC_COMPILE_H

#include "Session.h"

namespace cu2cl::nvcc {

/// Where a source file's Make rule goes, and what it says depends on the file.
struct MakeRule {
  std::string File;
  std::string Target;
};

bool compileSource(const Session &Build, const InputFile &Source, const std::string &Object,
                   const std::optional<MakeRule> &Rule);

/// -fatbin and -cubin.
bool compileModule(const Session &Build, const InputFile &Source, const std::string &Output,
                   const std::optional<MakeRule> &Rule);

/// -E, which gives a CUDA file's device side, and -cuda. An `Output` of `-` is standard output.
bool preprocessSource(const Session &Build, const InputFile &Source, const std::string &Output);

/// -M and -MM.
bool listDependencies(const Session &Build, const InputFile &Source, const MakeRule &Rule);

} // namespace cu2cl::nvcc

#endif
