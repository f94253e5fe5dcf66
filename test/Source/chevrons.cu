// Spaced chevrons are launches, and shifts, templates and operators stay what they are.
// RUN: cu2cl %s --no-validate -o - | grep -v '^ *//' | FileCheck %s

template <class T> struct Box {
  static constexpr int Size = 1;
};
template <class T> __device__ int operator<<(Box<T>, int N) { return N; }

// CHECK: void k(
// CHECK: out[0] << 2 >> 1
__global__ void k(int *out) {
  out[1] = out[0] << 2 >> 1;
  out[2] = operator<< <int>(Box<int>(), 3);
  out[3] = Box<Box<Box<int>> >::Size;
}

// CHECK: void fill_int(
template <class T> __global__ void fill(T *out) { *out = 1; }
template <class T> constexpr int One = 1;

#define CONFIG(grid, block) << <grid, block>> >
#define OPEN << <
#define CLOSE >> >

void launch(int *out) {
  k << <1, 64 >> 1 >> > (out);
  k < < <1, 1> > > (out);
  fill<int> << <Box<Box<Box<int>> >::Size, One<Box<int>> >> > (out);
  k <<
      <1, 1>>
      >(out);
  k CONFIG(1, 1)(out);
  k OPEN 1, 1 CLOSE(out);
}
