/* A customary name for the texture and surface reference templates. */

#include "cu2cl/texture_references.h"
