// Thrust against the C++ library, where the conformance programs do not go: what later releases
// have, work in place, wide and odd types, policies, and algorithms inside a kernel.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <numeric>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/remove.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

using Ints = thrust::device_vector<int>;

void expectAll(const char *What, const Ints &Device, const std::vector<int> &Expected) {
  thrust::host_vector<int> Actual = Device;
  for (size_t Index = 0; Index < Expected.size(); ++Index)
    expect(What, Index, Actual[Index], Expected[Index]);
}

struct Negate {
  __device__ int operator()(int Value) const { return -Value; }
};

void laterReleases() {
  Ints Two{3, 7}, Out(2);
  expectAll("initialiser list", Two, {3, 7});
  auto Pairs = thrust::make_zip_iterator(Two.begin(), thrust::make_transform_iterator(Two.begin(), Negate()));
  int *Raw = Out.data().get();
  auto Reversed = thrust::make_tabulate_output_iterator([=] __device__(ptrdiff_t Index, int Value) { Raw[1 - Index] = Value; });
  thrust::transform(Pairs, Pairs + 2, Reversed, [] __device__(thrust::tuple<int, int> Pair) {
    auto [First, Second] = Pair;
    return 100 * First + Second + cuda::std::get<0>(Pair);
  });
  expectAll("tuples", Out, {700, 300});
  thrust::inclusive_scan(Two.begin(), Two.end(), Out.begin(), 10, cuda::std::plus<>());
  expectAll("inclusive scan from a value", Out, {13, 20});
}

// The stencil is a part of the range, which the results overwrite.
void removesInPlace() {
  std::vector<int> Values = randomInts(20011, -9, 9), Kept, Places;
  for (size_t Index = 0; Index < Values.size(); ++Index)
    if (Values[Index] >= 0) {
      Kept.push_back(Values[Index]);
      Places.push_back(Index);
    }
  Ints Data = Values, Indices(Values.size());
  thrust::sequence(Indices.begin(), Indices.end());
  auto Pairs = thrust::make_zip_iterator(Data.begin(), Indices.begin());
  auto End = thrust::remove_if(Pairs, Pairs + Data.size(), Data.begin(), thrust::placeholders::_1 < 0);
  expect("remove_if", 0, End - Pairs, Kept.size());
  expectAll("remove_if", Data, Kept);
  expectAll("remove_if's indices", Indices, Places);
}

void setsWithRepeats() {
  std::vector<int> Left = randomInts(4001, 0, 900), Right = randomInts(2503, 300, 1200), Expected;
  std::sort(Left.begin(), Left.end());
  std::sort(Right.begin(), Right.end());
  std::set_symmetric_difference(Left.begin(), Left.end(), Right.begin(), Right.end(), std::back_inserter(Expected));
  Ints A = Left, B = Right, Out(A.size() + B.size());
  auto End = thrust::set_symmetric_difference(A.begin(), A.end(), B.begin(), B.end(), Out.begin());
  expect("symmetric difference", 0, End - Out.begin(), Expected.size());
  expectAll("symmetric difference", Out, Expected);
}

struct CountingAllocator {
  typedef char value_type;
  int Allocated = 0, Freed = 0;
  char *allocate(ptrdiff_t Bytes) { return ++Allocated, zeros<char>(Bytes); }
  void deallocate(char *Start, size_t) { ++Freed, cudaFree(Start); }
};

// The values are too wide to move with their keys, and are no array.
void sortsOnStream() {
  std::vector<int> Values = randomInts(9001, -500, 500), Places(Values.size());
  std::iota(Places.begin(), Places.end(), 0);
  thrust::device_vector<double> Keys(Values.begin(), Values.end());
  Ints Indices = Places, Copies = Values, Spare = Values;
  cudaStream_t Stream;
  cudaStreamCreate(&Stream);
  CountingAllocator Memory;
  thrust::stable_sort_by_key(thrust::cuda::par_nosync(Memory).on(Stream), Keys.begin(), Keys.end(),
                             thrust::make_zip_iterator(Indices.begin(), Copies.begin(), Spare.begin()), cuda::std::greater<>());
  cudaStreamSynchronize(Stream);
  std::stable_sort(Places.begin(), Places.end(), [&](int Lhs, int Rhs) { return Values[Lhs] > Values[Rhs]; });
  expectAll("stable_sort_by_key", Indices, Places);
  expect("allocator", 0, Memory.Allocated > 0 && Memory.Freed == Memory.Allocated, true);
}

__global__ void sortRows(int *Rows, int *Summaries) {
  int *Row = Rows + threadIdx.x * 50;
  thrust::sort(thrust::seq, Row, Row + 50);
  thrust::transform(thrust::device, Row, Row + 50, Row, thrust::placeholders::_1 + 1);
  Summaries[threadIdx.x] = thrust::reduce(thrust::device, Row, thrust::lower_bound(thrust::device, Row, Row + 50, 0));
}

void runsInKernel() {
  std::vector<int> Values = randomInts(200, -99, 99), Sums;
  Ints Rows = Values, Summaries(4);
  sortRows<<<1, 4>>>(Rows.data().get(), Summaries.data().get());
  for (auto Row = Values.begin(); Row != Values.end(); Row += 50) {
    std::sort(Row, Row + 50);
    std::for_each(Row, Row + 50, [](int &Value) { ++Value; });
    Sums.push_back(std::accumulate(Row, std::lower_bound(Row, Row + 50, 0), 0));
  }
  expectAll("rows", Rows, Values);
  expectAll("rows' sums", Summaries, Sums);
}

int main() {
  laterReleases();
  removesInPlace();
  setsWithRepeats();
  sortsOnStream();
  runsInKernel();
  return finish();
}
