// Evaluates the arguments of host calls in g++'s order.

#ifndef CU2CL_LIB_HOST_COMPILE_ORDER_H
#define CU2CL_LIB_HOST_COMPILE_ORDER_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace cu2cl {

/// C++ leaves the order open. On x86-64 g++ goes from right to left and Clang from left to right,
/// so `make_float2(rand(), rand())` would give a program other inputs than nvcc's build has. This
/// consumer, run ahead of code generation, turns
///
///     f(next(), next())    into    (b = next(), a = next(), f(a, b))
///
/// Arguments of class type that are passed by value stay in place, and so come last.
std::unique_ptr<clang::ASTConsumer> createArgumentReverser();

} // namespace cu2cl

#endif
