// A macro stays a macro, and -D at OpenCL build time either retunes the kernel or stops the build.
// RUN: %python %S/Inputs/retune.py %s \
// RUN:   WIDTH=6 SCALE=2.5f ROWS=3 LABEL=2 FIRST=5 SHIFT=5 FLAG=1 ENTRY=9 DEFAULT=9 UNROLL=4 \
// RUN:   MEMBER=9 IN_IF=2 TEMPLATE=3 FIELD=3 DEDUCED=3 CONSTEXPR=3 BITS=2 DEVICE=2 CAPTURED=3 \
// RUN:   ALIAS=3 PASTED=2 QUOTED=22 SUM=2+2 TYPE=char ALIGN=16 BRANCH=0 ROW=3 FILLED=3 TRAIT=3 \
// RUN:   INNER=3 ENUM=7 SIZED=3 HELD=3 DEFAULTED=3 \
// RUN:   | FileCheck %s

// CHECK: WIDTH retunes
// CHECK: SCALE retunes
// CHECK: ROWS retunes
// CHECK: LABEL retunes
// CHECK: FIRST retunes
// CHECK: SHIFT retunes
// CHECK: FLAG retunes
// CHECK: ENTRY retunes
// CHECK: DEFAULT retunes
// CHECK: UNROLL retunes
// CHECK: MEMBER retunes
// CHECK: IN_IF is fixed
// CHECK: TEMPLATE is fixed
// CHECK: FIELD is fixed

#include <type_traits>

#ifndef WIDTH
#define WIDTH 4
#endif
#ifndef SCALE
#define SCALE 1.5f
#endif
#ifndef ROWS
#define ROWS 2
#endif
#ifndef LABEL
#define LABEL 1
#endif
#ifndef FIRST
#define FIRST 2
#endif
#ifndef SHIFT
#define SHIFT 2
#endif
#ifndef FLAG
#define FLAG 0
#endif
#ifndef ENTRY
#define ENTRY 1
#endif
#ifndef DEFAULT
#define DEFAULT 1
#endif
#ifndef UNROLL
#define UNROLL 2
#endif
#ifndef MEMBER
#define MEMBER 1
#endif
#ifndef IN_IF
#define IN_IF 1
#endif
#ifndef TEMPLATE
#define TEMPLATE 2
#endif
#ifndef FIELD
#define FIELD 2
#endif
#ifndef DEDUCED
#define DEDUCED 2
#endif
#ifndef CONSTEXPR
#define CONSTEXPR 2
#endif
#ifndef BITS
#define BITS 3
#endif
#ifndef DEVICE
#define DEVICE 1
#endif
#ifndef CAPTURED
#define CAPTURED 2
#endif
#ifndef ALIAS
#define ALIAS 2
#endif
#ifndef PASTED
#define PASTED 1
#endif
#ifndef QUOTED
#define QUOTED 1
#endif
#ifndef SUM
#define SUM 1 + 1
#endif
#ifndef TYPE
#define TYPE short
#endif
#ifndef ALIGN
#define ALIGN 8
#endif
#ifndef BRANCH
#define BRANCH 1
#endif
#ifndef ROW
#define ROW 2
#endif
#ifndef FILLED
#define FILLED 2
#endif
#ifndef TRAIT
#define TRAIT 2
#endif
#ifndef INNER
#define INNER 2
#endif
#ifndef ENUM
#define ENUM 2
#endif
#ifndef SIZED
#define SIZED 2
#endif
#ifndef HELD
#define HELD 2
#endif
#ifndef DEFAULTED
#define DEFAULTED 2
#endif

#define AREA (WIDTH * ROWS)
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define QUOTE_(a) #a
#define QUOTE(a) QUOTE_(a)

const int half_width = WIDTH / 2;
constexpr float inverse = 1 / SCALE;
enum { First = FIRST, Last = First + 2 };
enum { Start = ENUM, AfterStart };
__device__ const int table[] = {ENTRY, ENTRY + 1};
__device__ const float variable[2][2] = {{DEVICE}};
typedef int Row[ALIAS];

struct Preset {
  int value = MEMBER;
};
struct Record {
  int items[FIELD];
  unsigned bits : BITS;
};
struct alignas(ALIGN) Aligned {
  char byte;
};
template <int N = DEFAULTED> __device__ int given() { return N; }
template <int N> __device__ int lengthOf(int (&)[N]) { return N; }
template <class T> __device__ int sizeOf(T &) { return sizeof(T); }
template <class T> struct Scaled {
  static constexpr int Value = INNER * sizeof(T);
};
__host__ __device__ constexpr int doubled(int x) { return 2 * x; }
__device__ int plus(int x, int y = DEFAULT) { return x + y; }
__device__ int second(int (*rows)[ROW]) { return rows[1][0]; }

__global__ void run(int *out) {
  __shared__ int tile[ROWS][half_width + 1];
  const int cells = AREA;
  int line[cells] = {1}, count = 0;
  for (int x : line)
    count += 1 + x;
  out[0] = count + sizeof tile + sizeof line / sizeof *line;
  out[1] = &tile[1][0] - &tile[0][0];
  out[2] = 100 * inverse + Last + table[out[63] + 1] + plus(1) + Preset().value;
  switch (out[63] + 2) {
  case LABEL:
    out[3] = 1;
  }
  out[4] = (out[63] + 1u) << SHIFT;
  if (FLAG)
    out[5] = 1;
#pragma unroll UNROLL
  for (int i = 0; i < UNROLL; ++i)
    ++out[6];

#if IN_IF == 1
  out[7] = 1;
#endif
  out[8] = given<TEMPLATE>() + 10 * given();
  Record record = {};
  record.bits = 7;
  out[9] = sizeof record + record.bits;
  int deduced[DEDUCED], sized[SIZED], computed[doubled(CONSTEXPR)];
  out[10] = lengthOf(deduced);
  out[11] = sizeOf(sized);
  out[12] = sizeof computed;
  out[13] = variable[0][out[63]];
  int captured[CAPTURED] = {};
  captured[CAPTURED - 1] = 5;
  out[14] = [=] { return captured[CAPTURED - 1]; }();
  Row rows[2];
  out[15] = sizeof rows + (char *)(rows + 1) - (char *)rows;
  out[16] = JOIN(PASTED, 0);
  out[17] = sizeof QUOTE(QUOTED);
  out[18] = SUM * 3;
  out[19] = TYPE(out[63] + 300);
  out[20] = sizeof(Aligned);
  if constexpr (BRANCH)
    out[21] = 1;
  int flat[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  out[22] = second(reinterpret_cast<int(*)[ROW]>(flat));
  Preset filled[FILLED];
  out[23] = filled[FILLED - 1].value;
  int trait[TRAIT];
  out[24] = std::extent<decltype(trait)>::value;
  out[25] = Scaled<short>::Value;
  out[26] = AfterStart;
  int held[2][HELD] = {{1, 2}, {3, 4}};
  auto [top, bottom] = held;
  out[27] = sizeof bottom + sizeof held[0] + bottom[1];
}
