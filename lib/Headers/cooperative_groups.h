// Cooperative groups. A host compiler sees only the namespace, so that aliases of it compile.
#pragma once

namespace cooperative_groups {}

#ifdef __CUDACC__
#include "cu2cl/groups/block.h"
#include "cu2cl/groups/coalesced.h"
#include "cu2cl/groups/grid.h"
#include "cu2cl/groups/tile.h"
#endif
