// CUB's device-wide algorithms, against the C++ library's: empty, in one block and in several.
// Without polls, each tile of a scan but the first is left to the second launch.
// RUN: cu2cl-nvcc -DCU2CL_CUB_POLLS=0 %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

using namespace cub;

// Asks for the size of the temporary storage, sees that less is refused, and then runs.
#define CALL(Algorithm, ...)                                                                       \
  {                                                                                                \
    size_t Bytes = 0, TooFew = 0;                                                                  \
    expect(#Algorithm, 0, Algorithm(nullptr, Bytes, __VA_ARGS__), cudaSuccess);                    \
    char *Storage = zeros<char>(Bytes + 1) + 1;                                                    \
    expect(#Algorithm, 1, Algorithm(Storage, TooFew, __VA_ARGS__), cudaErrorInvalidValue);         \
    expect(#Algorithm, 2, Algorithm(Storage, Bytes, __VA_ARGS__), cudaSuccess);                    \
  }

void expectAll(const char *What, const int *Device, const std::vector<int> &Expected) {
  std::vector<int> Actual = download(Device, Expected.size());
  for (size_t Index = 0; Index < Expected.size(); ++Index)
    expect(What, Index, Actual[Index], Expected[Index]);
}

struct IsOdd {
  __host__ __device__ bool operator()(int Value) const { return Value & 1; }
};

struct Test {
  int Count;
  std::vector<int> Padded = randomInts(Count + 1, -20, 20),
                   Values{Padded.begin(), Padded.end() - 1};
  int *In = upload(Padded), *Out = zeros<int>(Count + 2), *Number = zeros<int>(1);

  void reductions() {
    CALL(DeviceReduce::Sum, In, Number, Count);
    expectAll("Sum", Number, {sumOf(Values, 0, Count)});
    auto *Best = zeros<KeyValuePair<int, int>>(1);
    CALL(DeviceReduce::ArgMax, In, Best, Count);
    expect("ArgMax", Count, download(Best, 1)[0].key,
           Count ? std::max_element(Values.begin(), Values.end()) - Values.begin() : 1);
    int *Offsets = upload<int>({0, Count / 3, Count});
    CALL(DeviceSegmentedReduce::Sum, In, Out, 2, Offsets, Offsets + 1);
    expectAll("segments", Out, {sumOf(Values, 0, Count / 3), sumOf(Values, Count / 3, Count)});
  }

  void scans() {
    std::vector<int> Sums(Count);
    std::exclusive_scan(Values.begin(), Values.end(), Sums.begin(), 0);
    CALL(DeviceScan::ExclusiveSum, In, Out, Count);
    expectAll("ExclusiveSum", Out, Sums);
    Affine *Maps = upload(std::vector<Affine>(Padded.begin(), Padded.end())), Running;
    CALL(DeviceScan::InclusiveScan, Maps, Maps, Compose(), Count);
    std::vector<Affine> Scanned = download(Maps, Count);
    for (int Index = 0; Index < Count; ++Index)
      expect("InclusiveScan", Index, Scanned[Index].code(),
             (Running = Compose()(Running, Values[Index])).code());
  }

  void selections() {
    std::vector<int> Chosen = Values;
    auto Rest = std::stable_partition(Chosen.begin(), Chosen.end(), IsOdd());
    std::reverse(Rest, Chosen.end());
    CALL(DevicePartition::If, In, Out, Number, Count, IsOdd());
    expectAll("partition", Out, Chosen);
    expectAll("partition's count", Number, {int(Rest - Chosen.begin())});
    Chosen = Values;
    Chosen.erase(std::unique(Chosen.begin(), Chosen.end()), Chosen.end());
    CALL(DeviceSelect::Unique, In, Out, Number, Count);
    expectAll("Unique", Out, Chosen);
    expectAll("Unique's count", Number, {(int)Chosen.size()});
    std::vector<int> Lengths;
    for (int Index = 0; Index < Count; ++Index, ++Lengths.back())
      if (Index == 0 || Values[Index] != Values[Index - 1])
        Lengths.push_back(0);
    int *Measured = zeros<int>(Count + 1);
    CALL(DeviceRunLengthEncode::Encode, In, Out, Measured, Number, Count);
    expectAll("runs", Out, Chosen);
    expectAll("runs' lengths", Measured, Lengths);
    Lengths.erase(std::remove(Lengths.begin(), Lengths.end(), 1), Lengths.end());
    CALL(DeviceRunLengthEncode::NonTrivialRuns, In, Out, Measured, Number, Count);
    expectAll("long runs' lengths", Measured, Lengths);
    expectAll("long runs' count", Number, {(int)Lengths.size()});
    int *Data = upload(Padded);
    CALL(DeviceSelect::If, Data, Number, Count, IsOdd());
    Chosen.clear();
    std::copy_if(Values.begin(), Values.end(), std::back_inserter(Chosen), IsOdd());
    expectAll("selection in place", Data, Chosen);
  }

  void sort() {
    std::vector<int> Places(Count + 1);
    std::iota(Places.begin(), Places.end(), 0);
    DoubleBuffer<int> Keys(In, Out), Payload(upload(Places), upload(Places));
    CALL(DeviceRadixSort::SortPairsDescending, Keys, Payload, Count);
    Places.pop_back();
    std::stable_sort(Places.begin(), Places.end(),
                     [&](int Lhs, int Rhs) { return Values[Lhs] > Values[Rhs]; });
    std::sort(Values.rbegin(), Values.rend());
    expectAll("sorted keys", Keys.Current(), Values);
    expectAll("sorted values", Payload.Current(), Places);
  }
};

int main() {
  for (int Count : {0, 77, 200003}) {
    Test Each = {Count};
    Each.reductions();
    Each.scans();
    Each.selections();
    Each.sort();
  }
  return finish();
}
