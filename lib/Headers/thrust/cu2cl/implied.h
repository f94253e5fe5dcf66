// Programs use these without including them, since the containers and algorithms of later releases
// do.
#pragma once

#include <thrust/copy.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/zip_function.h>
