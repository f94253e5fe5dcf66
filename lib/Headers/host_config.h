/* A customary name. */

#include "host_defines.h"
