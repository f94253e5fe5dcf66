// A CUDA file's device side, and the record of it that a relocatable object carries.

#ifndef CU2CL_NVCC_DEVICEUNIT_H
#define CU2CL_NVCC_DEVICEUNIT_H

#include "cu2cl/Translate/Translate.h"
#include "llvm/Support/Error.h"

namespace cu2cl::nvcc {

struct DeviceUnit {
  TranslationOptions Options;
  bool FuseMultiplyAdd = true;
  /// It calls device functions of other files, so the device link translates it.
  bool Deferred = false;
};

/// A signature and a version, then numbers as ULEB128 and strings after their lengths. Sources
/// are stored as they are, since they need not be UTF-8.
std::string writeRecord(const DeviceUnit &Unit);

/// Reads one or more records: `ld -r` joins those of several objects.
llvm::Expected<std::vector<DeviceUnit>> readRecords(llvm::StringRef Bytes);

/// The symbol through which a deferred unit's object finds its image. A linker prints it when the
/// device link was left out.
std::string imageSymbol(const DeviceUnit &Unit);

} // namespace cu2cl::nvcc

#endif
