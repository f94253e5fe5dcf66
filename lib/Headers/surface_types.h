/* A customary name for the surface types. */

#include "texture_types.h"
