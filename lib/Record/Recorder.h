// The way into the recorder, for cu2cl's runtime and for the functions that stand before CUDA's.

#ifndef CU2CL_LIB_RECORD_RECORDER_H
#define CU2CL_LIB_RECORD_RECORDER_H

#include "cu2cl/Abi/Recorder.h"

extern "C" cu2cl::abi::RecorderEntry cu2clRecordLaunch1;

namespace cu2cl::recording {

/// Whether the program has registered a kernel with a shared CUDA runtime.
bool usesSharedRuntime();

} // namespace cu2cl::recording

#endif
