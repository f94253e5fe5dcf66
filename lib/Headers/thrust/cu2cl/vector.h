// Thrust's vector, with the initialiser lists of later releases. Without them `{3, 7}` would
// compile, and mean three sevens.
#pragma once

#if !__has_include(<thrust/version.h>)
#error "Thrust is not installed: install the package libthrust-dev"
#endif

#include <thrust/detail/config.h>

#include <thrust/detail/vector_base.h>

#include "implied.h"

#include <initializer_list>

#define CU2CL_THRUST_VECTOR(Name, Default)                                                         \
  template <class Type, class Allocator = Default>                                                 \
  class Name : public detail::vector_base<Type, Allocator> {                                       \
    typedef detail::vector_base<Type, Allocator> Base;                                             \
                                                                                                   \
  public:                                                                                          \
    using Base::Base;                                                                              \
    Name() = default;                                                                              \
    Name(const Name &) = default;                                                                  \
    Name(Name &&) = default;                                                                       \
    Name(const Allocator &Memory) : Base(Memory) {}                                                \
    Name(const Base &Other) : Base(Other) {}                                                       \
    Name(std::initializer_list<Type> Items) : Base(Items.begin(), Items.end()) {}                  \
    Name(std::initializer_list<Type> Items, const Allocator &Memory)                               \
        : Base(Items.begin(), Items.end(), Memory) {}                                              \
                                                                                                   \
    using Base::operator=;                                                                         \
    Name &operator=(const Name &) = default;                                                       \
    Name &operator=(Name &&) = default;                                                            \
    Name &operator=(std::initializer_list<Type> Items) {                                           \
      this->assign(Items.begin(), Items.end());                                                    \
      return *this;                                                                                \
    }                                                                                              \
  };                                                                                               \
  template <class Type, class Allocator>                                                           \
  void swap(Name<Type, Allocator> &Lhs, Name<Type, Allocator> &Rhs) {                              \
    Lhs.swap(Rhs);                                                                                 \
  }
