/* The newer name of nvToolsExtCuda.h. */

#include "../nvToolsExtCuda.h"
