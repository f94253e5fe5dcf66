#include "cu2cl/IR/ReservedNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cu2cl::ir {
namespace {

using llvm::StringRef;

llvm::StringSet<> wordsOf(StringRef Text) {
  llvm::StringSet<> Words;
  Words.insert_range(llvm::split(Text, ' '));
  return Words;
}

bool hasPrefix(StringRef Name, std::initializer_list<StringRef> Prefixes) {
  return llvm::any_of(Prefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

/// Scalars and vectors, those that the specification only reserves included.
bool isTypeName(StringRef Name) {
  static const llvm::StringSet<> Scalars =
      wordsOf("bool char uchar short ushort int uint long ulong half float double quad");
  static const llvm::StringSet<> Widths = wordsOf(" 2 3 4 8 16");
  StringRef Scalar = Name.rtrim("0123456789");
  return Scalars.contains(Scalar) && Widths.contains(Name.drop_front(Scalar.size()));
}

/// What drivers define in their headers or on their command lines, beyond the specification.
bool isDriverMacro(StringRef Name) {
  static const llvm::StringSet<> Names = wordsOf(
      "ALIGN4 ALIGN8 ATOMIC_FLAG_INIT ATOMIC_VAR_INIT CLANG_HAS_RW_IMAGES CLANG_MAJOR CLINKAGE "
      "CL_API_ENTRY CL_COMPLETE CL_QUEUED CL_RUNNING CL_SUBMITTED CL_TARGET_OPENCL_VERSION "
      "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE CL_KHRONOS_VENDOR_ID_POCL FP_FAST_FMA_HALF INTTYPE "
      "LLVM_MAJOR MAX_EXTENDED_ALIGNMENT MAX_KERNEL_ARGS MAX_KERNEL_NAME_LENGTH "
      "NAMED_BARRIER_STRUCT_TYPE READ_CACHE_CONTROL_TYPE WIN32 WIN64 fmax_common fmin_common "
      "get_enqueued_num_sub_groups");
  StringRef Version = Name;
  if (Version.consume_front("LLVM_OLDER_THAN_") || Version.consume_front("LLVM_"))
    if (!Version.empty() && llvm::isDigit(Version[0]))
      return true;
  return Names.contains(Name) ||
         hasPrefix(Name, {"SPIR_ADDRESS_SPACE_", "cl_APPLE_", "cl_altera_", "cl_arm_", "cl_clang_",
                          "cl_exp_", "cl_ext_", "cl_img_", "cl_mesa_", "cl_pocl_", "cl_qcom_",
                          "cles_khr_", "intel_get_simd_", "intel_simd_", "intel_sub_group_"});
}

} // namespace

bool isReservedWord(StringRef Name) {
  static const llvm::StringSet<> Words = wordsOf(
      "global local constant private generic kernel read_only write_only read_write uniform pipe "
      "restrict typeof asm complex imaginary vec_step true false main NULL defined kernel_exec "
      "size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t ndrange_t clk_event_t "
      "reserve_id_t image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t "
      "image2d_depth_t image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t dev_image_t "
      "dev_sampler_t clk_profiling_info kernel_enqueue_flags_t "
      "MAXFLOAT HUGE_VALF HUGE_VAL INFINITY NAN FP_ILOGB0 FP_ILOGBNAN FP_FAST_FMA FP_FAST_FMAF "
      "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LONG_MAX LONG_MIN SCHAR_MAX SCHAR_MIN SHRT_MAX "
      "SHRT_MIN UCHAR_MAX USHRT_MAX UINT_MAX ULONG_MAX MAX_WORK_DIM IMG_RO_AQ IMG_WO_AQ IMG_RW_AQ");
  static const llvm::StringSet<> Mathematical =
      wordsOf("E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2");
  static const llvm::StringSet<> Limits =
      wordsOf("DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP RADIX MAX MIN EPSILON");
  StringRef Rest = Name;
  if (Rest.consume_front("M_"))
    return Mathematical.contains(Rest) ||
           ((Rest.consume_back("_F") || Rest.consume_back("_H")) && Mathematical.contains(Rest));
  if (Rest.consume_front("FLT_") || Rest.consume_front("DBL_") || Rest.consume_front("HALF_"))
    return Limits.contains(Rest);
  return Words.contains(Name) || isTypeName(Name) || isDriverMacro(Name) ||
         hasPrefix(Name, {"CLK_", "CL_VERSION_", "cl_khr_", "cl_nv_", "cl_intel_", "cl_amd_",
                          "cl_mem_fence", "POCL_", "CU2CL_", "memory_order", "memory_scope"});
}

bool isBuiltinFunction(StringRef Name) {
  static const llvm::StringSet<> Functions = wordsOf(
      "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos "
      "cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp "
      "hypot "
      "ilogb ldexp lgamma lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter "
      "pow pown powr remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh "
      "tanpi tgamma trunc abs abs_diff add_sat hadd rhadd clamp clz ctz mad_hi mad_sat max min "
      "mul_hi rotate sub_sat upsample popcount mad24 mul24 degrees mix radians step smoothstep "
      "sign "
      "cross dot distance length normalize fast_distance fast_length fast_normalize isequal "
      "isnotequal isgreater isgreaterequal isless islessequal islessgreater isfinite isinf isnan "
      "isnormal isordered isunordered signbit any all bitselect select barrier mem_fence "
      "read_mem_fence write_mem_fence async_work_group_copy async_work_group_strided_copy "
      "wait_group_events prefetch shuffle shuffle2 printf get_work_dim get_global_size "
      "get_global_id "
      "get_local_size get_local_id get_num_groups get_group_id get_global_offset get_fence "
      "get_enqueued_local_size get_global_linear_id get_local_linear_id get_num_sub_groups "
      "get_max_sub_group_size to_global to_local to_private bit_reverse bitfield_insert "
      "bitfield_extract_signed bitfield_extract_unsigned dot_acc_sat read_pipe write_pipe "
      "enqueue_kernel memcpy memset memmove");
  static const llvm::StringSet<> Approximated =
      wordsOf("cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan");
  static const llvm::StringSet<> Atomics = wordsOf(
      "add sub xchg inc dec cmpxchg min max and or xor init load store exchange fetch compare flag "
      "work int uint long ulong float double half size intptr uintptr ptrdiff");
  StringRef Rest = Name;
  if (Rest.consume_front("native_") || Rest.consume_front("half_"))
    return Approximated.contains(Rest);
  if (Rest.consume_front("atomic_") || Rest.consume_front("atom_"))
    return Atomics.contains(Rest.split('_').first);
  if (Rest.consume_front("convert_") || Rest.consume_front("as_"))
    return isTypeName(Rest.split('_').first);
  return Functions.contains(Name) ||
         hasPrefix(Name, {"vload", "vstore", "read_image", "write_image", "get_image_",
                          "get_sub_group_", "sub_group_", "work_group_"});
}

} // namespace cu2cl::ir
