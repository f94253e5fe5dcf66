// What GCC allows in C++ and Clang does not. lib/Dialect puts these names into code that needs
// them.

#ifndef CU2CL_GNU_EXTENSIONS_H
#define CU2CL_GNU_EXTENSIONS_H

#include <initializer_list>
#include <stddef.h>
#include <type_traits>

#define CU2CL_ANYWHERE __host__ __device__ inline

namespace cu2cl {

// Arithmetic on `void *` counts in bytes. In a template, the same code may see other pointers.
template <class T>
using Unit = typename std::conditional<std::is_void<T>::value, const volatile char, T>::type;

struct Offset {
  ptrdiff_t count;
  template <class T> CU2CL_ANYWHERE T *operator+(T *pointer) const {
    return (T *)((Unit<T> *)pointer + count);
  }
};

template <class T> struct Origin {
  T *pointer;
  CU2CL_ANYWHERE T *operator+(ptrdiff_t count) const { return (T *)((Unit<T> *)pointer + count); }
  CU2CL_ANYWHERE T *operator-(ptrdiff_t count) const { return (T *)((Unit<T> *)pointer - count); }
  template <class Other> CU2CL_ANYWHERE ptrdiff_t operator-(Other *other) const {
    return (Unit<T> *)pointer - (Unit<Other> *)other;
  }
};

struct Bytes {
  CU2CL_ANYWHERE Offset operator=(ptrdiff_t count) const { return {count}; }
};

CU2CL_ANYWHERE Offset operator+(ptrdiff_t count, Bytes) { return {count}; }
template <class T> CU2CL_ANYWHERE Origin<T> operator+(T *pointer, Bytes) { return {pointer}; }
template <class T> CU2CL_ANYWHERE Origin<T> operator-(T *pointer, Bytes) { return {pointer}; }
template <class T> CU2CL_ANYWHERE T *&operator+=(T *&pointer, Offset by) {
  return pointer = Origin<T>{pointer} + by.count;
}
template <class T> CU2CL_ANYWHERE T *&operator-=(T *&pointer, Offset by) {
  return pointer = Origin<T>{pointer} - by.count;
}

// The initialiser of a variable-length array.
template <class T>
CU2CL_ANYWHERE decltype(nullptr)
fillArray(T *elements, size_t bytes,
          std::initializer_list<typename std::remove_cv<T>::type> first) {
  for (size_t i = 0; i < bytes / sizeof(T); ++i)
    elements[i] = i < first.size() ? first.begin()[i] : T();
  return nullptr;
}

} // namespace cu2cl

#undef CU2CL_ANYWHERE

#endif
