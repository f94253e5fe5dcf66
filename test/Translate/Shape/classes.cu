// A class becomes a struct with the same layout, and functions named after its members.
// RUN: %translation | FileCheck %s --implicit-check-not=temp

// CHECK: __global float *Matrix_at(Matrix *self, int r, int c) {
// CHECK-NEXT: return &self->data[r * self->width + c];
struct Matrix {
  float *data;
  int width;
  __device__ float &at(int r, int c) { return data[r * width + c]; }
};

struct vec3 {
  float x, y, z = 1;
  static constexpr int Size = 3;
  // CHECK: vec3 vec3_make(float x, float y) {
  // CHECK-NEXT: return (vec3){x, y, 1};
  __device__ vec3(float x, float y) : x(x), y(y) {}
  // CHECK: vec3 vec3_add(vec3 self, vec3 other) {
  // CHECK-NEXT: return vec3_make(self.x + other.x, self.y + other.y);
  __device__ vec3 operator+(const vec3 &other) const { return vec3(x + other.x, y + other.y); }
  // CHECK: vec3 *vec3_mul_assign(vec3 *self, float s) {
  __device__ vec3 &operator*=(float s) { return x *= s, *this; }
  // CHECK: float vec3_to_float(vec3 self) {
  __device__ explicit operator float() const { return x; }
  // CHECK: vec3 vec3_zero(void) {
  __device__ static vec3 zero() { return vec3(0, 0); }
};

// CHECK-LABEL: __kernel void members(
__global__ void members(float *data) {
  // CHECK-NEXT: Matrix m = {data, 8};
  Matrix m = {data, 8};
  // CHECK-NEXT: vec3 a = vec3_make(1, 2), b = vec3_zero();
  vec3 a(1, 2), b = vec3::zero();
  // CHECK-NEXT: vec3 c = vec3_add(a, b);
  vec3 c = a + b;
  // CHECK-NEXT: vec3_mul_assign(&c, 2);
  c *= 2;
  // CHECK-NEXT: *Matrix_at(&m, 1, 2) = vec3_to_float(c) * vec3_Size;
  m.at(1, 2) = float(c) * vec3::Size;
}

struct Named {
  int name;
};
struct Sized {
  int size;
  __device__ int bytes() const { return 4 * size; }
};
// CHECK: Named [[NAMED:base[A-Za-z_]*]];
// CHECK-NEXT: Sized [[SIZED:base[A-Za-z_]*]];
// CHECK-NEXT: int own;
// CHECK-NEXT: } Box;
// CHECK-NEXT: CU2CL_ASSERT_SIZE(Box, 12);
struct Box : Named, Sized {
  int own;
};
// CHECK: typedef union {
// CHECK-NEXT: uint whole;
// CHECK-NEXT: float real;
// CHECK-NEXT: } Word;
union Word {
  unsigned whole;
  float real;
};
// CHECK: CU2CL_ASSERT_SIZE(Header, 4);
struct Header {
  unsigned kind : 3;
  int delta : 5;
};

// CHECK: __kernel void layouts(
__global__ void layouts(Box *box, Word *word, Header *header) {
  // CHECK-NEXT: box->own = Sized_bytes(&box->[[SIZED]]) + box->[[NAMED]].name;
  box->own = box->bytes() + box->name;
  // CHECK-NEXT: word->real = word->whole;
  word->real = word->whole;
  // CHECK-NEXT: Header_set_delta(header, {{.*}}Header_get_kind(header));
  header->delta = header->kind;
}
