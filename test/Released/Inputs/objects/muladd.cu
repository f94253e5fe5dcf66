__device__ int calls = 40;
__device__ float muladd(float a, float b, float c) { return ++calls, a * b + c; }
