// Constructors and destructors become calls, on every path.
// RUN: %translation | FileCheck %s

struct Lock {
  int *flag;
  __device__ Lock(int *flag) : flag(flag) { *flag = 1; }
  __device__ ~Lock() { *flag = 0; }
  __device__ int held() const { return *flag; }
};

// CHECK-LABEL: __kernel void paths(
__global__ void paths(int *flags) {
  // CHECK-NEXT: for (int i = 0; i < 4; ++i) {
  for (int i = 0; i < 4; ++i) {
    // CHECK-NEXT: Lock lock;
    // CHECK-NEXT: Lock_init(&lock, flags + i);
    Lock lock(flags + i);
    // CHECK-NEXT: if (flags[8] == i) {
    // CHECK-NEXT: Lock_destroy(&lock);
    // CHECK-NEXT: continue;
    if (flags[8] == i)
      continue;
    // CHECK: if (flags[9] == i) {
    // CHECK-NEXT: Lock_destroy(&lock);
    // CHECK-NEXT: return;
    // CHECK-NEXT: }
    if (flags[9] == i)
      return;
    // CHECK-NEXT: Lock_destroy(&lock);
    // CHECK-NEXT: }
  }
  // CHECK-NEXT: Lock [[TEMP:[a-z_0-9]+]];
  // CHECK-NEXT: Lock_init(&[[TEMP]], flags);
  // CHECK-NEXT: flags[5] = Lock_held(&[[TEMP]]);
  // CHECK-NEXT: Lock_destroy(&[[TEMP]]);
  flags[5] = Lock(flags).held();
}

struct Buffer {
  int *data;
  __device__ Buffer(int *data) : data(data) {}
  __device__ Buffer(const Buffer &other) : data(other.data + 1) {}
  __device__ Buffer(Buffer &&other) : data(other.data) { other.data = nullptr; }
};

// CHECK: void makeBuffer(Buffer *result, __global int *data) {
// CHECK-NEXT: Buffer_init(result, data);
// CHECK-NEXT: }
__device__ Buffer makeBuffer(int *data) { return Buffer(data); }

// CHECK-LABEL: __kernel void copies(
__global__ void copies(int *data) {
  // CHECK-NEXT: Buffer a;
  // CHECK-NEXT: makeBuffer(&a, data);
  Buffer a = makeBuffer(data);
  // CHECK-NEXT: Buffer b;
  // CHECK-NEXT: Buffer_copy(&b, &a);
  Buffer b = a;
  // CHECK-NEXT: Buffer c;
  // CHECK-NEXT: Buffer_move(&c, &a);
  Buffer c = static_cast<Buffer &&>(a);
  *b.data = *c.data;
}
