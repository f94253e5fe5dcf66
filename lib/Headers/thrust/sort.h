// Programs use these without including them, since this header does in later releases.
#pragma once

#include_next <thrust/sort.h>

#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/sequence.h>

#include "cu2cl/implied.h"
