// Keeps built programs on disk, so that a program's second start compiles nothing.
//
// A file holds its format's name and version, a checksum of the binary, the whole key and the
// binary. One that does not match in every part is ignored. Trouble with the disk is never an
// error.

#ifndef CU2CL_RUNTIME_PROGRAM_PROGRAMCACHE_H
#define CU2CL_RUNTIME_PROGRAM_PROGRAMCACHE_H

#include <string>

namespace cu2cl::runtime {

/// FNV-1a, in hexadecimal.
std::string hashOf(std::string_view Bytes);

/// Empty if nothing is to be cached.
std::string cacheFolder();

/// The binary that was stored under `Key`, or an empty string.
std::string loadCachedProgram(const std::string &Folder, const std::string &Key);

void storeCachedProgram(const std::string &Folder, const std::string &Key,
                        const std::string &Binary);

} // namespace cu2cl::runtime

#endif
