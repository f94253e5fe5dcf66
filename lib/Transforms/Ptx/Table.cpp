#include "Table.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ptx {
namespace {

using llvm::StringRef;

using Kind = ir::BuiltinKind;
constexpr Kind Lane = Kind::Lane, Effect = Kind::Effect, Warp = Kind::Warp, Atomic = Kind::Atomic,
               Accumulate = Kind::Accumulate, Swap = Kind::CompareAndSwap;
constexpr StringRef Integers = "u,s", Words = "u32,s32,u64,s64", Floats = "f32,f64";
constexpr StringRef Halves = "f16,f16x2,bf16,bf16x2", Narrow = "b32,u32,s32", Wide = "b64,u64,s64";

const Row Instructions[] = {
    // Sums and products are unsigned, since they wrap.
    {"add", Integers, "U=UU", "($0 + $1)"},
    {"sub", Integers, "U=UU", "($0 - $1)"},
    {"add.sat", "s32", "T=TT", "add_sat($0, $1)"},
    {"sub.sat", "s32", "T=TT", "sub_sat($0, $1)"},
    {"mul.lo", Words, "U=UU", "($0 * $1)"},
    {"mul.lo", Integers, "U=uu", "(ushort)($0 * $1)"},
    {"mul.hi", Integers, "T=TT", "mul_hi($0, $1)"},
    {"mul.wide", Integers, "W=TT", "(($W)$0 * $1)"},
    {"mad.lo", Words, "U=UUU", "($0 * $1 + $2)"},
    {"mad.lo", Integers, "U=uuu", "(ushort)($0 * $1 + $2)"},
    {"mad.hi", Integers, "U=TTU", "(($U)mul_hi($0, $1) + $2)"},
    {"mad.wide", Integers, "W=TTW", "($W)(($W)$0 * $1 + (ulong)$2)"},
    {"mul24.lo", "s32", "T=TT", "cu2cl_mul24($0, $1)"},
    {"mul24.lo", "u32", "T=TT", "cu2cl_umul24($0, $1)"},
    {"sad", Integers, "U=TTU", "(($U)max($0, $1) - ($U)min($0, $1) + $2)"},
    {"vabsdiff2.add", "u32 u32 u32", "T=TTT",
     "(cu2cl_sum2(abs_diff(as_ushort2($0), as_ushort2($1))) + $2)"},
    {"vabsdiff4.add", "u32 u32 u32", "T=TTT",
     "(cu2cl_sum4(abs_diff(as_uchar4($0), as_uchar4($1))) + $2)"},
    {"dp4a", "s32 s32", "T=TTT", "cu2cl_dp4a(as_char4($0), as_char4($1), $2)"},
    {"dp4a", "u32 u32", "T=TTT", "cu2cl_udp4a(as_uchar4($0), as_uchar4($1), $2)"},
    {"div", Integers, "T=TT", "($0 / $1)"},
    {"rem", Integers, "T=TT", "($0 % $1)"},
    {"min", Integers, "T=TT", "min($0, $1)"},
    {"max", Integers, "T=TT", "max($0, $1)"},
    {"abs", "s", "U=T", "($0 < 0 ? -($U)$0 : ($U)$0)"},
    {"neg", "s", "U=U", "(-$0)"},

    // The hardware subtracts by adding the complement, so its flag is set if nothing was borrowed.
    // That shows where a chain mixes sums and differences.
    {"add.cc", Words, "U=UUC", "cu2cl_add_carry_$U($0, $1, 0, $2)", Effect},
    {"addc.cc", Words, "U=UUcC", "cu2cl_add_carry_$U($0, $1, $2, $3)", Effect},
    {"addc", Words, "U=UUc", "($0 + $1 + $2)"},
    {"sub.cc", Words, "U=UUC", "cu2cl_add_carry_$U($0, ~$1, 1, $2)", Effect},
    {"subc.cc", Words, "U=UUcC", "cu2cl_add_carry_$U($0, ~$1, $2, $3)", Effect},
    {"subc", Words, "U=UUc", "($0 + ~$1 + $2)"},
    {"mad.lo.cc", Words, "U=UUUC", "cu2cl_add_carry_$U($0 * $1, $2, 0, $3)", Effect},
    {"mad.hi.cc", Words, "U=TTUC", "cu2cl_add_carry_$U(mul_hi($0, $1), $2, 0, $3)", Effect},
    {"madc.lo.cc", Words, "U=UUUcC", "cu2cl_add_carry_$U($0 * $1, $2, $3, $4)", Effect},
    {"madc.hi.cc", Words, "U=TTUcC", "cu2cl_add_carry_$U(mul_hi($0, $1), $2, $3, $4)", Effect},
    {"madc.lo", Words, "U=UUUc", "($0 * $1 + $2 + $3)"},
    {"madc.hi", Words, "U=TTUc", "(($U)mul_hi($0, $1) + $2 + $3)"},

    {"and", "b,pred", "T=TT", "($0 & $1)"},
    {"or", "b,pred", "T=TT", "($0 | $1)"},
    {"xor", "b,pred", "T=TT", "($0 ^ $1)"},
    {"not", "pred", "T=T", "(!$0)"},
    {"not", "b", "T=T", "(~$0)"},
    {"cnot", "b", "T=T", "($T)!$0"},
    {"shl", "b16", "T=Tu", "(ushort)cu2cl_shl_uint($0, $1)"},
    {"shl", "b", "T=Tu", "cu2cl_shl_$T($0, $1)"},
    {"shr", "b16,u16,s16", "T=Tu", "($T)cu2cl_shr_int($0, $1)"},
    {"shr", "b,u,s", "T=Tu", "cu2cl_shr_$T($0, $1)"},
    {"shf.l.wrap", "b32", "T=TTu", "cu2cl_funnelshift_l($0, $1, $2)"},
    {"shf.r.wrap", "b32", "T=TTu", "cu2cl_funnelshift_r($0, $1, $2)"},
    {"shf.l.clamp", "b32", "T=TTu", "(uint)(upsample($1, $0) << min($2, 32u) >> 32)"},
    {"shf.r.clamp", "b32", "T=TTu", "(uint)(upsample($1, $0) >> min($2, 32u))"},
    {"bfe", Words, "T=Tuu", "cu2cl_bfe_$T($0, $1, $2)"},
    {"bfi", "b32,b64", "T=TTuu", "($T)cu2cl_bfi($0, $1, $2, $3)"},
    {"brev", "b32", "T=T", "cu2cl_brev($0)"},
    {"brev", "b64", "T=T", "cu2cl_brevll($0)"},
    {"popc", "b", "u=T", "(uint)popcount($0)"},
    {"clz", "b", "u=T", "(uint)clz($0)"},
    {"bfind", "u", "u=T", "(uint)(63 - clz((ulong)$0))"},
    {"bfind", "s", "u=T", "(uint)(63 - clz((ulong)($0 < 0 ? ~$0 : $0)))"},
    {"bfind.shiftamt", "u", "u=T", "($0 ? (uint)clz($0) : UINT_MAX)"},
    {"bfind.shiftamt", "s", "u=T", "($0 && ~$0 ? (uint)clz($0 < 0 ? ~$0 : $0) : UINT_MAX)"},
    {"fns", "b32", "T=Tui", "cu2cl_fns($0, $1, $2)"},
    {"prmt", "b32", "T=TTT", "cu2cl_prmt($0, $1, $2)"},
    {"lop3", "b32", "T=TTTT", "cu2cl_lop3($0, $1, $2, $3)"},

    {"setp.ne", Floats, "p=TT", "islessgreater($0, $1)"},
    {"setp.eq", "b,u,s,f32,f64", "p=TT", "($0 == $1)"},
    {"setp.ne|setp.neu", "b,u,s,f32,f64", "p=TT", "($0 != $1)"},
    {"setp.lt|setp.lo", "u,s,f32,f64", "p=TT", "($0 < $1)"},
    {"setp.le|setp.ls", "u,s,f32,f64", "p=TT", "($0 <= $1)"},
    {"setp.gt|setp.hi", "u,s,f32,f64", "p=TT", "($0 > $1)"},
    {"setp.ge|setp.hs", "u,s,f32,f64", "p=TT", "($0 >= $1)"},
    {"setp.equ", Floats, "p=TT", "(!islessgreater($0, $1))"},
    {"setp.ltu", Floats, "p=TT", "(!($0 >= $1))"},
    {"setp.leu", Floats, "p=TT", "(!($0 > $1))"},
    {"setp.gtu", Floats, "p=TT", "(!($0 <= $1))"},
    {"setp.geu", Floats, "p=TT", "(!($0 < $1))"},
    {"setp.num", Floats, "p=TT", "isordered($0, $1)"},
    {"setp.nan", Floats, "p=TT", "isunordered($0, $1)"},
    {"selp", "b,u,s,f32,f64", "T=TTp", "($2 ? $0 : $1)"},
    {"slct", "b,u,s,f32,f64 s32,f32", "T=TTS", "($2 >= 0 ? $0 : $1)"},

    // Without a rounding mode, a product and a sum may be fused.
    {"add", Floats, "T=TT", "($0 + $1)"},
    {"sub", Floats, "T=TT", "($0 - $1)"},
    {"mul", Floats, "T=TT", "($0 * $1)"},
    {"add.rn", Floats, "T=TT", "cu2cl_$Padd_rn($0, $1)"},
    {"sub.rn", Floats, "T=TT", "cu2cl_$Padd_rn($0, -($1))"},
    {"mul.rn", Floats, "T=TT", "cu2cl_$Pmul_rn($0, $1)"},
    {"div.rn", Floats, "T=TT", "cu2cl_$Pdiv_rn($0, $1)"},
    {"rcp.rn", Floats, "T=T", "cu2cl_$Pdiv_rn(1, $0)"},
    {"sqrt.rn", Floats, "T=T", "cu2cl_$Psqrt_rn($0)"},
    {"fma.rn|mad.rn", Floats, "T=TTT", "fma($0, $1, $2)"},
    {"add.*", Floats, "T=TT", "cu2cl_$Padd($D, $0, $1)"},
    {"sub.*", Floats, "T=TT", "cu2cl_$Padd($D, $0, -($1))"},
    {"mul.*", Floats, "T=TT", "cu2cl_$Pmul($D, $0, $1)"},
    {"div.*", Floats, "T=TT", "cu2cl_$Pdiv($D, $0, $1)"},
    {"rcp.*", Floats, "T=T", "cu2cl_$Pdiv($D, 1, $0)"},
    {"sqrt.*", Floats, "T=T", "cu2cl_$Psqrt($D, $0)"},
    {"fma.*|mad.*", Floats, "T=TTT", "cu2cl_$Pfma($D, $0, $1, $2)"},
    {"min", Floats, "T=TT", "fmin($0, $1)"},
    {"max", Floats, "T=TT", "fmax($0, $1)"},
    {"abs", Floats, "T=T", "fabs($0)"},
    {"neg", Floats, "T=T", "(-($0))"},
    {"copysign", Floats, "T=TT", "copysign($1, $0)"},
    {"div.approx|div.full", "f32", "T=TT", "($0 / $1)"},
    {"rcp.approx", Floats, "T=T", "(1 / $0)"},
    {"sqrt.approx", "f32", "T=T", "sqrt($0)"},
    {"rsqrt.approx", Floats, "T=T", "rsqrt($0)"},
    {"sin.approx", "f32", "T=T", "cu2cl_fast_sin($0)"},
    {"cos.approx", "f32", "T=T", "cu2cl_fast_cos($0)"},
    {"ex2.approx", "f32", "T=T", "cu2cl_fast_exp2($0)"},
    {"lg2.approx", "f32", "T=T", "cu2cl_fast_log2($0)"},
    {"tanh.approx", "f32", "T=T", "tanh($0)"},

    {"add|add.rn", Halves, "T=TT", "$H_add($0, $1)"},
    {"sub|sub.rn", Halves, "T=TT", "$H_sub($0, $1)"},
    {"mul|mul.rn", Halves, "T=TT", "$H_mul($0, $1)"},
    {"fma.rn", Halves, "T=TTT", "$H_fma($0, $1, $2)"},
    {"min", Halves, "T=TT", "$N(fmin($F($0), $F($1)))"},
    {"max", Halves, "T=TT", "$N(fmax($F($0), $F($1)))"},
    {"abs", Halves, "T=T", "$N(fabs($F($0)))"},
    {"neg", Halves, "T=T", "$N(-$F($0))"},
    {"ex2.approx", Halves, "T=T", "$N(exp2($F($0)))"},
    {"tanh.approx", Halves, "T=T", "$N(tanh($F($0)))"},

    {"cvt", "u,s u,s", "T=S", "($T)$0"},
    {"cvt.sat", "u,s u,s", "T=S", "convert_$T_sat($0)"},
    {"cvt", "f64 f32", "T=S", "(double)$0"},
    {"cvt", "f32 f32", "T=S", "$0"},
    {"cvt", "f32 f16", "T=S", "cu2cl_f16_to_float($0)"},
    {"cvt", "f32 bf16", "T=S", "cu2cl_bf16_to_float($0)"},
    {"cvt.rn", "f16,bf16 f32", "T=S", "$H_rn($0)"},
    {"cvt.rz", "f16,bf16 f32", "T=S", "$H_rz($0)"},
    {"cvt.rm", "f16,bf16 f32", "T=S", "$H_rd($0)"},
    {"cvt.rp", "f16,bf16 f32", "T=S", "$H_ru($0)"},
    {"cvt.rn", "f16 u,s", "T=S", "cu2cl_f16_rn((float)$0)"},
    {"cvt.rn", "f16x2 f32", "T=SS", "upsample(cu2cl_f16_rn($0), cu2cl_f16_rn($1))"},
    {"cvt.rz", "f16x2 f32", "T=SS", "upsample(cu2cl_f16_rz($0), cu2cl_f16_rz($1))"},
    {"cvt.rn", "bf16x2 f32", "T=SS", "upsample(cu2cl_bf16_rn($0), cu2cl_bf16_rn($1))"},
    {"cvt.rz", "bf16x2 f32", "T=SS", "upsample(cu2cl_bf16_rz($0), cu2cl_bf16_rz($1))"},
    {"cvt.rna", "tf32 f32", "T=S", "as_uint(cu2cl_to_tf32($0))"},
    {"cvt", "f64 f16", "T=S", "(double)cu2cl_f16_to_float($0)"},
    {"cvt.*i", "s16,s32 f16", "T=S", "convert_$T_sat($R(cu2cl_f16_to_float($0)))"},
    {"cvt.*i", "u16,u32 f16", "T=S", "convert_$T_sat($R(fmax(cu2cl_f16_to_float($0), 0.0f)))"},
    {"cvt.*", "f32,f64 u,s,f64", "T=S", "convert_$T_$M($0)"},
    {"cvt.*i", "f32 f32", "T=S", "$R($0)"},
    {"cvt.*i", "f64 f64", "T=S", "$R($0)"},
    {"cvt.*i", "s64 f32", "T=S", "cu2cl_float2long($R($0))"},
    {"cvt.*i", "u64 f32", "T=S", "cu2cl_float2ulong($R($0))"},
    {"cvt.*i", "s f32", "T=S", "convert_$T_sat($R($0))"},
    {"cvt.*i", "u f32", "T=S", "convert_$T_sat($R(fmax($0, 0.0f)))"},
    {"cvt.*i", "u32,s32,u64,s64 f64", "T=S", "cu2cl_double2$T($R($0))"},
    {"cvta.global|cvta.to.global", "u64", "T=T", "$0"},

    {"atom.add", Narrow, "T=AT", "atomic_add($0, $1)", Accumulate},
    {"atom.add", Wide, "T=AT", "cu2cl_atom_add($0, $1)", Accumulate},
    {"atom.add", Floats, "T=AT", "cu2cl_atomic_add_$T_$s0($0, $1)", Accumulate},
    {"atom.add.noftz", Halves, "T=AT", "$H_atomic_add_$s0($0, $1)", Accumulate},
    {"atom.inc", "u32", "T=AT", "cu2cl_atomic_inc_$s0($0, $1)", Accumulate},
    {"atom.dec", "u32", "T=AT", "cu2cl_atomic_dec_$s0($0, $1)", Atomic},
    {"atom.min", Narrow, "T=AT", "atomic_min($0, $1)", Atomic},
    {"atom.min", Wide, "T=AT", "cu2cl_atom_min($0, $1)", Atomic},
    {"atom.max", Narrow, "T=AT", "atomic_max($0, $1)", Atomic},
    {"atom.max", Wide, "T=AT", "cu2cl_atom_max($0, $1)", Atomic},
    {"atom.and", Narrow, "T=AT", "atomic_and($0, $1)", Atomic},
    {"atom.and", Wide, "T=AT", "cu2cl_atom_and($0, $1)", Atomic},
    {"atom.or", Narrow, "T=AT", "atomic_or($0, $1)", Atomic},
    {"atom.or", Wide, "T=AT", "cu2cl_atom_or($0, $1)", Atomic},
    {"atom.xor", Narrow, "T=AT", "atomic_xor($0, $1)", Atomic},
    {"atom.xor", Wide, "T=AT", "cu2cl_atom_xor($0, $1)", Atomic},
    {"atom.exch", Narrow, "T=AT", "atomic_xchg($0, $1)", Atomic},
    {"atom.exch", Wide, "T=AT", "cu2cl_atom_xchg($0, $1)", Atomic},
    {"atom.cas", "b16", "T=ATT", "cu2cl_atomic_cmpxchg_ushort_$s0($0, $1, $2)", Swap},
    {"atom.cas", Narrow, "T=ATT", "atomic_cmpxchg($0, $1, $2)", Swap},
    {"atom.cas", Wide, "T=ATT", "cu2cl_atom_cmpxchg($0, $1, $2)", Swap},

    {"mbarrier.init", "b64", "Bu", "cu2cl_barrier_init_$s0($0, $1)", Effect},
    {"mbarrier.inval", "b64", "B", "(void)$0", Effect},
    {"mbarrier.arrive", "b64", "T=B", "cu2cl_barrier_arrive_$s0($0, 1, false)", Atomic},
    {"mbarrier.arrive|mbarrier.arrive.noComplete", "b64", "T=Bu",
     "cu2cl_barrier_arrive_$s0($0, $1, false)", Atomic},
    {"mbarrier.arrive_drop", "b64", "T=B", "cu2cl_barrier_arrive_$s0($0, 1, true)", Atomic},
    {"mbarrier.arrive_drop|mbarrier.arrive_drop.noComplete", "b64", "T=Bu",
     "cu2cl_barrier_arrive_$s0($0, $1, true)", Atomic},
    {"mbarrier.test_wait|mbarrier.try_wait", "b64", "p=BT", "cu2cl_barrier_passed_$s0($0, $1)",
     Kind::Reload},
    {"mbarrier.try_wait", "b64", "p=BTu", "cu2cl_barrier_passed_$s0($0, $1)", Kind::Reload},
    {"mbarrier.try_wait.parity", "b64", "p=Buu", "cu2cl_barrier_passed_parity_$s0($0, $1)",
     Kind::Reload},
    {"mbarrier.pending_count", "b64", "u=T", "(uint)($0 & INT_MAX)"},
    {"mbarrier.test_wait.parity|mbarrier.try_wait.parity", "b64", "p=Bu",
     "cu2cl_barrier_passed_parity_$s0($0, $1)", Kind::Reload},

    {"membar.cta|fence.cta|fence.sc.cta|fence.acq_rel.cta", "", "",
     "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", Kind::BlockFence},
    {"membar.gl|fence.gpu|fence.sc.gpu|fence.acq_rel.gpu", "", "", "cu2cl_threadfence()",
     Kind::DeviceFence},
    {"membar.sys|fence.sys|fence.sc.sys|fence.acq_rel.sys", "", "", "cu2cl_threadfence_system()",
     Kind::SystemFence},
    {"nanosleep", "u32", "T", "cu2cl_nanosleep($0)", Effect},
    {"trap|brkpt", "", "", "cu2cl_abort($status, 2)", Effect},

    {"bar.warp.sync", "", "u", "cu2cl_syncwarp($m0)", Warp},
    {"activemask", "b32", "T=", "cu2cl_activemask($lanes)", Warp},
    {"vote.sync.ballot", "b32", "T=pu", "cu2cl_ballot($lanes, $m1, $0)", Kind::Ballot},
    {"vote.sync.all", "pred", "T=pu", "cu2cl_all($lanes, $m1, $0)", Warp},
    {"vote.sync.any", "pred", "T=pu", "cu2cl_any($lanes, $m1, $0)", Warp},
    {"vote.sync.uni", "pred", "T=pu", "cu2cl_uni($lanes, $m1, $0)", Warp},
    {"match.any.sync", "b32", "u=Tu", "cu2cl_match_any($lanes, $m1, $0)", Warp},
    {"match.any.sync", "b64", "u=Tu", "cu2cl_match_any64($lanes, $m1, $0)", Warp},
    {"redux.sync.add", "u32,s32", "U=Uu", "cu2cl_reduce_add($lanes, $m1, $0)", Warp},
    {"redux.sync.min", "u32", "T=Tu", "cu2cl_reduce_min($lanes, $m1, $0)", Warp},
    {"redux.sync.max", "u32", "T=Tu", "cu2cl_reduce_max($lanes, $m1, $0)", Warp},
    {"redux.sync.min", "s32", "T=Tu", "cu2cl_reduce_min_int($lanes, $m1, $0)", Warp},
    {"redux.sync.max", "s32", "T=Tu", "cu2cl_reduce_max_int($lanes, $m1, $0)", Warp},
    {"redux.sync.and", "b32", "T=Tu", "cu2cl_reduce_and($lanes, $m1, $0)", Warp},
    {"redux.sync.or", "b32", "T=Tu", "cu2cl_reduce_or($lanes, $m1, $0)", Warp},
    {"redux.sync.xor", "b32", "T=Tu", "cu2cl_reduce_xor($lanes, $m1, $0)", Warp},
    {"movmatrix.sync.aligned.m8n8.trans", "b16", "u=u", "$whole cu2cl_transpose_matrix($lanes, $0)",
     Warp},
};

const Row SpecialRegisters[] = {
    {"%laneid", "u32", "", "cu2cl_lane_in_warp()", Lane},
    {"%warpid", "u32", "", "(cu2cl_thread_in_block() / 32)", Lane},
    {"%lanemask_eq", "u32", "", "(1u << cu2cl_lane_in_warp())", Lane},
    {"%lanemask_lt", "u32", "", "(~(~0u << cu2cl_lane_in_warp()))", Lane},
    {"%lanemask_le", "u32", "", "(~(~1u << cu2cl_lane_in_warp()))", Lane},
    {"%lanemask_gt", "u32", "", "(~1u << cu2cl_lane_in_warp())", Lane},
    {"%lanemask_ge", "u32", "", "(~0u << cu2cl_lane_in_warp())", Lane},
    {"%tid.x", "u32", "", "(uint)get_local_id(0)", Lane},
    {"%tid.y", "u32", "", "(uint)get_local_id(1)", Lane},
    {"%tid.z", "u32", "", "(uint)get_local_id(2)", Lane},
    {"%ntid.x", "u32", "", "(uint)get_local_size(0)"},
    {"%ntid.y", "u32", "", "(uint)get_local_size(1)"},
    {"%ntid.z", "u32", "", "(uint)get_local_size(2)"},
    {"%ctaid.x", "u32", "", "(uint)get_group_id(0)"},
    {"%ctaid.y", "u32", "", "(uint)get_group_id(1)"},
    {"%ctaid.z", "u32", "", "(uint)get_group_id(2)"},
    {"%nctaid.x", "u32", "", "(uint)get_num_groups(0)"},
    {"%nctaid.y", "u32", "", "(uint)get_num_groups(1)"},
    {"%nctaid.z", "u32", "", "(uint)get_num_groups(2)"},
    {"%clock", "u32", "", "(uint)cu2cl_clock()", Effect},
    {"%clock64", "s64", "", "cu2cl_clock()", Effect},
    {"WARP_SZ", "u32", "", "32u"},
};

struct RoundingMode {
  StringRef Name, Suffix, Function, Direction;
};

/// Arithmetic that rounds to nearest has rows of its own, which come first.
constexpr RoundingMode RoundingModes[] = {{"rn", "rte", "rint", ""},
                                          {"rz", "rtz", "trunc", "CU2CL_TO_ZERO"},
                                          {"rm", "rtn", "floor", "CU2CL_DOWN"},
                                          {"rp", "rtp", "ceil", "CU2CL_UP"}};

bool takesTypes(const Row &R, llvm::ArrayRef<StringRef> Types) {
  llvm::SmallVector<StringRef, 2> Allowed;
  R.Types.split(Allowed, ' ', -1, /*KeepEmpty=*/false);
  return llvm::equal(Allowed, Types, [](StringRef Prefixes, StringRef Type) {
    StringRef Letter = Type.rtrim("0123456789");
    return llvm::any_of(llvm::split(Prefixes, ','),
                        [&](StringRef Prefix) { return Type == Prefix || Letter == Prefix; });
  });
}

} // namespace

std::optional<std::pair<Row, std::string>>
findRow(StringRef Opcode, llvm::ArrayRef<StringRef> Types, size_t Operands) {
  for (const Row &R : Instructions) {
    if (!takesTypes(R, Types) ||
        Operands != R.Signature.rtrim("cC").size() - R.Signature.count('='))
      continue;
    for (const RoundingMode &Mode : RoundingModes) {
      std::string Spellings = replaced(R.Opcode, "*", Mode.Name);
      if (!llvm::is_contained(llvm::split(Spellings, '|'), Opcode))
        continue;
      std::string Pattern = replaced(replaced(R.Pattern, "$M", Mode.Suffix), "$R", Mode.Function);
      return std::pair(R, replaced(Pattern, "$D", Mode.Direction));
    }
  }
  return std::nullopt;
}

const Row *findSpecialRegister(StringRef Name) {
  const Row *Found =
      llvm::find_if(SpecialRegisters, [&](const Row &R) { return R.Opcode == Name; });
  return Found == std::end(SpecialRegisters) ? nullptr : Found;
}

} // namespace cu2cl::ptx
