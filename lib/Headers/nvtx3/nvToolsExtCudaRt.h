/* The newer name of nvToolsExtCudaRt.h. */

#include "../nvToolsExtCudaRt.h"
