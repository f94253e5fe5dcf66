// Takes the place of csmith's own run-time header, which is for the host alone.

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define STATIC static __device__
#define FUNC_NAME(name) (safe_##name)
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
#include <csmith/safe_math.h>

#define platform_main_begin()
#define crc32_gentab() unsigned sum = 0
#define transparent_crc(value, name, verbose) (sum = mixIn(sum, (value)))
#define platform_main_end(checksum, verbose) (*out = sum)

static __device__ unsigned mixIn(unsigned sum, uint64_t value) {
  return (sum * 1000003 + (unsigned)value) * 31 + (unsigned)(value >> 32);
}
