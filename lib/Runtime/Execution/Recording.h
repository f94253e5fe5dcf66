// Shows launches to the recorder of `cu2cl record`, if the process has loaded it.

#ifndef CU2CL_RUNTIME_EXECUTION_RECORDING_H
#define CU2CL_RUNTIME_EXECUTION_RECORDING_H

#include "Launch.h"

namespace cu2cl::runtime {

bool isRecording();

/// The recorder has `Start` make the launch, and may wait for the device before and after.
void runRecorded(Stream &Target, const Launch &Operation, void (*Start)(Stream &, const Launch &));

} // namespace cu2cl::runtime

#endif
