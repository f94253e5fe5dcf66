// A CUDA file's device side, and the record of it that a relocatable object carries.

#ifndef CU2CL_NVCC_DEVICEUNIT_H
#define CU2CL_NVCC_DEVICEUNIT_H

#include "cu2cl/Translate/Translate.h"
#include "llvm/Support/Error.h"

namespace cu2cl::nvcc {

struct DeviceUnit {
  TranslationOptions Options;
  /// It calls device functions of other files, so the device link translates it.
  bool Deferred = false;
  /// For a unit that was read: the `imageSymbol` of its record.
  std::string Symbol;
};

/// A signature and a version, then the unit as Archive.h stores it.
std::string writeRecord(const DeviceUnit &Unit);

/// Reads one or more records: `ld -r` joins those of several objects.
llvm::Expected<std::vector<DeviceUnit>> readRecords(llvm::StringRef Bytes);

/// The symbol through which a deferred unit's object finds its image. A linker prints it when the
/// device link was left out.
std::string imageSymbol(llvm::StringRef Record);

} // namespace cu2cl::nvcc

#endif
