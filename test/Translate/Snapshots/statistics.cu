// Summarises each row of a matrix: one reduction, used with several operators.

#include <cstdio>
#include <type_traits>

constexpr int BlockSize = 64;
constexpr unsigned AllLanes = 0xffffffff;

template <class T> class Span {
  T *first;
  int count;

public:
  __device__ Span(T *first, int count) : first(first), count(count) {}
  __device__ T &operator[](int i) const { return first[i]; }
  __device__ int size() const { return count; }
};

struct Matrix {
  const float *cells;
  int columns;

  __device__ Span<const float> row(int index) const { return {cells + index * columns, columns}; }
};

// The largest value so far, and where it is.
struct Peak {
  float value;
  int index;
};

struct Sum {
  using Result = float;
  __device__ static float identity() { return 0.0f; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

struct Highest {
  using Result = Peak;
  __device__ static Peak identity() { return {-INFINITY, -1}; }
  __device__ Peak operator()(const Peak &a, const Peak &b) const {
    return b.value > a.value ? b : a;
  }
};

template <class T> __device__ T fromLaneAbove(const T &item, int distance) {
  if constexpr (std::is_same_v<T, Peak>)
    return {fromLaneAbove(item.value, distance), fromLaneAbove(item.index, distance)};
  else
    return __shfl_down_sync(AllLanes, item, distance);
}

// Combines `load(i)` for each i below `count`. Every thread of the block gets the result.
template <class Op, class Load> __device__ auto reduce(int count, Op combine, Load load) {
  using Result = typename Op::Result;
  __shared__ Result ofWarp[BlockSize / 32];

  Result partial = Op::identity();
  for (int i = threadIdx.x; i < count; i += BlockSize)
    partial = combine(partial, load(i));
#pragma unroll
  for (int distance = 16; distance > 0; distance /= 2)
    partial = combine(partial, fromLaneAbove(partial, distance));

  if (threadIdx.x % 32 == 0)
    ofWarp[threadIdx.x / 32] = partial;
  __syncthreads();
  Result total = Op::identity();
  for (const Result &part : ofWarp)
    total = combine(total, part);
  return total;
}

struct Summary {
  float mean, variance;
  int peakColumn;
};

// One block for each row.
__global__ void summarise(Matrix matrix, Summary *summaries) {
  const auto row = matrix.row(blockIdx.x);
  const int count = row.size();

  auto cell = [&](int i) { return row[i]; };
  float mean = reduce(count, Sum(), cell) / count;

  auto deviation = [&](int i) { return (row[i] - mean) * (row[i] - mean); };
  float variance = reduce(count, Sum(), deviation) / count;

  auto [height, column] = reduce(count, Highest(), [&](int i) { return Peak{row[i], i}; });
  if (threadIdx.x == 0)
    summaries[blockIdx.x] = {mean, variance, column};
}

int main() {
  const int rows = 3, columns = 129;
  float *cells;
  Summary *summaries;
  cudaMallocManaged(&cells, rows * columns * sizeof(float));
  cudaMallocManaged(&summaries, rows * sizeof(Summary));
  // Each row holds 0 to 128, rotated by its index.
  for (int i = 0; i < rows * columns; ++i)
    cells[i] = (i + i / columns) % columns;
  summarise<<<rows, BlockSize>>>({cells, columns}, summaries);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;

  for (int r = 0; r < rows; ++r) {
    auto [mean, variance, peak] = summaries[r];
    if (!(fabsf(mean - 64) < 1e-4f && fabsf(variance - 128 * 130 / 12.0f) < 1e-2f) || peak != 128 - r)
      return printf("row %d: %g, %g, %d\n", r, mean, variance, peak), 1;
  }
}
