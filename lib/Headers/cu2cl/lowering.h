// Functions that the translator calls in place of what OpenCL C lacks. They are translated like
// any other code, so each gets a version for the address spaces that it is used with.

#ifndef CU2CL_LOWERING_H
#define CU2CL_LOWERING_H

#pragma clang system_header

#include "device_launches.h"
#include "wide_integers.h"

__device__ inline void *cu2cl_builtin_memcpy(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

__device__ inline void *cu2cl_builtin_memset(void *to, int byte, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i)
    ((char *)to)[i] = byte;
  return to;
}

__device__ inline bool cu2cl_same_text(const char *a, const char *b) {
  while (*a && *a == *b)
    ++a, ++b;
  return *a == *b;
}

// printf's %s, for text that is not a literal. A negative width pads on the right.
__device__ inline void cu2cl_print_text(const char *text, int width, int precision) {
  int count = 0;
  while (count != precision && text[count])
    ++count;
  for (int i = count; i < width; ++i)
    printf(" ");
  for (int i = 0; i < count; ++i)
    printf("%c", text[i]);
  for (int i = count; i < -width; ++i)
    printf(" ");
}

// The same text, put in `to` if that has room. Returns its length with the padding.
__device__ inline int cu2cl_copy_text(const char *text, int width, int precision, char *to,
                                      int room) {
  int count = 0;
  while (count != precision && text[count])
    ++count;
  int length = max(count, abs(width)), first = width > 0 ? length - count : 0;
  for (int i = 0; i < length && i < room; ++i)
    to[i] = i >= first && i < first + count ? text[i - first] : ' ';
  return length;
}

// The blocks of a function's alloca calls form a list, which it releases when it returns.
__device__ inline void *cu2cl_alloca(void **list, size_t bytes) {
  void **block = (void **)new char[bytes + 16];
  *block = *list;
  *list = block;
  return block + 2;
}

__device__ inline void cu2cl_release_allocas(void *list) {
  while (list) {
    void *next = *(void **)list;
    delete[] (char *)list;
    list = next;
  }
}

#endif
