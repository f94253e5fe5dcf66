// A customary name for a part of the device API of cuRAND.

#include "curand_kernel.h"
