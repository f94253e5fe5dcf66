extern "C" int printf(const char *, ...);
extern __device__ int calls;
__device__ float muladd(float a, float b, float c);
__global__ void k(float *x) { x[0] = muladd(x[0], x[0], x[1]), x[1] = calls; }
int main() {
  float *x;
  cudaMallocManaged(&x, 2 * sizeof *x);
  x[0] = 4097, x[1] = -16785408; // The product is one more, and no float.
  k<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  printf("unfused %g, calls %g\n", x[0], x[1]);
}
