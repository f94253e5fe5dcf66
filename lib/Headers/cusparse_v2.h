/* Another name for cuSPARSE's header. */

#include "cusparse.h"
