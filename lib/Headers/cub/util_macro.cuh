// CUB's macros.
#pragma once

#define CUB_VERSION 200800
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 8
#define CUB_SUBMINOR_VERSION 0

#define CUB_NS_QUALIFIER ::cub
#define CUB_NAMESPACE_BEGIN namespace cub {
#define CUB_NAMESPACE_END }
#define CUB_RUNTIME_FUNCTION __host__

#ifdef __CUDA_ARCH__
#define CUB_PTX_ARCH __CUDA_ARCH__
#else
#define CUB_PTX_ARCH 0
#endif
#define CUB_WARP_THREADS(Architecture) 32
#define CUB_LOG_WARP_THREADS(Architecture) 5
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5

#define CUB_MAX(Lhs, Rhs) ((Lhs) < (Rhs) ? (Rhs) : (Lhs))
#define CUB_MIN(Lhs, Rhs) ((Rhs) < (Lhs) ? (Rhs) : (Lhs))
#define CUB_QUOTIENT_FLOOR(Value, Step) ((Value) / (Step))
#define CUB_QUOTIENT_CEILING(Value, Step) (((Value) + (Step) - 1) / (Step))
#define CUB_ROUND_UP_NEAREST(Value, Step) (CUB_QUOTIENT_CEILING(Value, Step) * (Step))
#define CUB_ROUND_DOWN_NEAREST(Value, Step) (CUB_QUOTIENT_FLOOR(Value, Step) * (Step))
#define CUB_ALIGN(Bytes) __attribute__((aligned(Bytes)))
#define CUB_STATIC_ASSERT(Condition, Message) static_assert(Condition, Message)
