/* The newer name of nvToolsExt.h. */

#include "../nvToolsExt.h"
