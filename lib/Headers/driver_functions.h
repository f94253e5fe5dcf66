/* A customary name for make_cudaExtent and its kin. */

#include "driver_types.h"
