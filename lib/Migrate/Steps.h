// The steps of a migration, in their order. Each is one file.

#ifndef CU2CL_MIGRATE_STEPS_H
#define CU2CL_MIGRATE_STEPS_H

#include "CodeBase.h"

namespace cu2cl::migrate {

class JobRunner;

/// Lists the input's files, and reads the sources among them.
void walkTree(CodeBase &Code);

/// Reads a file as a source, and adds it to `Code.Files` if the walk did not find it.
InputFile &loadSource(CodeBase &Code, const std::string &RealPath);

/// Decides which files are compiled and with what flags, and parses the host side of each.
void analyzeUnits(CodeBase &Code, JobRunner &Jobs);

/// Finds the units whose device code belongs together.
void linkDeviceCode(CodeBase &Code);

/// Gives each file its place in the output, and each unit its flags there.
void layOutTree(CodeBase &Code);

/// Translates and builds each unit's kernels, keeping those that work when others do not.
void portKernels(CodeBase &Code, JobRunner &Jobs);

/// Adds each unit's OpenCL C, its manifest, and the table that ties them to its host code.
void addKernelFiles(CodeBase &Code);

/// Adds the rewritten sources to `Code.Outputs`.
void rewriteSources(CodeBase &Code);

/// With `--split`, replaces the units' OpenCL C by files that share what the units have in common.
void splitKernelFiles(CodeBase &Code, JobRunner &Jobs);

/// Compiles each unit's new host code as plain C or C++, as far as its symbols.
void checkHostFiles(CodeBase &Code, JobRunner &Jobs);

/// Groups the units into programs and libraries.
void findTargets(CodeBase &Code);

/// Finds out whether each program will link.
void checkLinks(CodeBase &Code);

/// Adds the host code and the OpenCL C of cuBLAS and its kin, as far as the units call them.
void addLibraries(CodeBase &Code, JobRunner &Jobs);

/// Adds CMakeLists.txt and the runtime's source.
void addBuildFiles(CodeBase &Code);

/// Adds what the OpenCL C is now, for `cu2cl verify` to hold later edits against.
void addUneditedCode(CodeBase &Code);

/// Makes the output folder hold `Code.Outputs`, apart from the files that the user has changed.
void writeOutputs(CodeBase &Code);

/// With `--verify`, replays the recording with the OpenCL C that the tree will build.
void verifyKernels(CodeBase &Code);

/// The C++ name of the array that holds a unit's manifest and OpenCL C.
std::string imageSymbol(const Unit &U);

/// Adds copies of one of cu2cl's own folders, without its build files, its CUDA sources and what
/// has been rewritten. Returns all its files.
std::vector<std::string> copyFolder(const std::string &From, const llvm::Twine &To, CodeBase &Code);

/// Where the files are that a migration copies or fills in.
std::string templatesDirectory();

} // namespace cu2cl::migrate

#endif
