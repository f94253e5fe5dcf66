// Counts the samples that fall between each two levels. Other samples are left out.
#pragma once

#include "../detail/for_each.cuh"
#include "../thread/thread_search.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Each of these gives a sample's bin, or else a number outside the bins.
template <class Level> struct EvenBins {
  Level Lowest, End;
  template <class Sample> __device__ int operator()(Sample Value, int Bins) const {
    typedef typename std::common_type<Level, Sample>::type Common;
    Common Own = Value, Low = Lowest, High = End;
    if (!(Own >= Low && Own < High))
      return -1;
    if constexpr (std::is_integral<Common>::value) {
      typedef unsigned long long Span;
      typedef typename If<sizeof(Common) <= 4, Span, unsigned __int128>::Type Product;
      return (int)(Product(Span(Own) - Span(Low)) * Bins / (Span(High) - Span(Low)));
    } else {
      return CUB_MIN((int)((Own - Low) * (Common(Bins) / (High - Low))), Bins - 1);
    }
  }
};

template <class Level> struct RangeBins {
  const Level *Levels;
  template <class Sample> __device__ int operator()(Sample Value, int Bins) const {
    return UpperBound(Levels, Bins + 1, (Level)Value) - 1;
  }
};

// Where one channel's samples are.
struct SampleLayout {
  long long RowLength, Rows, RowStride;
  int Channels, Channel;

  __device__ long long operator()(long long Pixel) const {
    return Channel + (Rows == 1 ? Pixel * Channels
                                : Pixel / RowLength * RowStride + Pixel % RowLength * Channels);
  }
};

template <class Binner, class Input, class Counter, class... Fields>
__global__ void countSamples(Input Samples, SampleLayout Place, Chunks Plan, Counter *Counts,
                             int Bins, Fields... Field) {
  // A block counts the first bins by itself.
  constexpr int MostOwn = 4096;
  __shared__ unsigned Own[MostOwn];
  Binner BinOf{Field...};
  int OwnBins = CUB_MIN(Bins, MostOwn);
  for (int Bin = threadIdx.x; Bin < OwnBins; Bin += DeviceThreads)
    Own[Bin] = 0;
  __syncthreads();
  for (long long Pixel = Plan.begin() + threadIdx.x; Pixel < Plan.end(); Pixel += DeviceThreads) {
    int Bin = BinOf(valueAt(Samples, Place(Pixel)), Bins);
    if (Bin >= 0 && Bin < OwnBins)
      atomicAdd(&Own[Bin], 1u);
    else if (Bin >= 0 && Bin < Bins)
      atomicAdd(&Counts[Bin], Counter(1));
  }
  __syncthreads();
  for (int Bin = threadIdx.x; Bin < OwnBins; Bin += DeviceThreads)
    if (Own[Bin] != 0)
      atomicAdd(&Counts[Bin], Counter(Own[Bin]));
}

// Takes an array of each of the binner's fields, with an element for each active channel.
template <int Channels, int Active, class Binner, class Input, class Histograms, class LevelCounts,
          class... Fields>
cudaError_t histogram(Workspace Space, Input Samples, Histograms Counts, LevelCounts Levels,
                      long long RowLength, long long Rows, size_t RowBytes, cudaStream_t Stream,
                      Fields... Field) {
  if (!Space.isReady())
    return Space.status();
  Chunks Plan(RowLength * Rows, 16 * DeviceThreads);
  for (int Channel = 0; Channel < Active; ++Channel) {
    SampleLayout Place = {RowLength, Rows, (long long)(RowBytes / sizeof(ValueOf<Input>)), Channels,
                          Channel};
    forEach<Clear>(Levels[Channel] - 1, Stream, Counts[Channel]);
    countSamples<Binner><<<Plan.Count, DeviceThreads, 0, Stream>>>(
        Samples, Place, Plan, Counts[Channel], Levels[Channel] - 1, Field[Channel]...);
  }
  return cudaPeekAtLastError();
}

template <class Array>
using ElementOf = typename std::decay<decltype(std::declval<Array>()[0])>::type;

} // namespace detail

// The channels' arguments are C arrays or cuda::std::array.
struct DeviceHistogram {
#define CU2CL_ROWS long long RowLength, long long Rows, size_t RowBytes, cudaStream_t Stream = 0
  template <int Channels, int Active, class Input, class Histograms, class LevelCounts,
            class Bounds, class EndBounds>
  static cudaError_t MultiHistogramEven(void *Storage, size_t &Bytes, Input Samples,
                                        Histograms Counts, LevelCounts Levels, Bounds Lowest,
                                        EndBounds End, CU2CL_ROWS) {
    return detail::histogram<Channels, Active, detail::EvenBins<detail::ElementOf<Bounds>>>(
        detail::Workspace(Storage, Bytes), Samples, Counts, Levels, RowLength, Rows, RowBytes,
        Stream, Lowest, End);
  }
  template <int Channels, int Active, class Input, class Histograms, class LevelCounts,
            class Bounds>
  static cudaError_t MultiHistogramRange(void *Storage, size_t &Bytes, Input Samples,
                                         Histograms Counts, LevelCounts Levels, Bounds Bound,
                                         CU2CL_ROWS) {
    return detail::histogram<Channels, Active,
                             detail::RangeBins<detail::ValueOf<detail::ElementOf<Bounds>>>>(
        detail::Workspace(Storage, Bytes), Samples, Counts, Levels, RowLength, Rows, RowBytes,
        Stream, Bound);
  }
  template <class Input, class Counter, class Level>
  static cudaError_t HistogramEven(void *Storage, size_t &Bytes, Input Samples, Counter *Counts,
                                   int Levels, Level Lowest, Level End, CU2CL_ROWS) {
    return MultiHistogramEven<1, 1>(Storage, Bytes, Samples, &Counts, &Levels, &Lowest, &End,
                                    RowLength, Rows, RowBytes, Stream);
  }
  template <class Input, class Counter, class Level>
  static cudaError_t HistogramRange(void *Storage, size_t &Bytes, Input Samples, Counter *Counts,
                                    int Levels, const Level *Bound, CU2CL_ROWS) {
    return MultiHistogramRange<1, 1>(Storage, Bytes, Samples, &Counts, &Levels, &Bound, RowLength,
                                     Rows, RowBytes, Stream);
  }
#undef CU2CL_ROWS

#define CU2CL_ROW long long Count, cudaStream_t Stream = 0
  template <int Channels, int Active, class Input, class Histograms, class LevelCounts,
            class Bounds, class EndBounds>
  static cudaError_t MultiHistogramEven(void *Storage, size_t &Bytes, Input Samples,
                                        Histograms Counts, LevelCounts Levels, Bounds Lowest,
                                        EndBounds End, CU2CL_ROW) {
    return MultiHistogramEven<Channels, Active>(Storage, Bytes, Samples, Counts, Levels, Lowest,
                                                End, Count, 1, 0, Stream);
  }
  template <int Channels, int Active, class Input, class Histograms, class LevelCounts,
            class Bounds>
  static cudaError_t MultiHistogramRange(void *Storage, size_t &Bytes, Input Samples,
                                         Histograms Counts, LevelCounts Levels, Bounds Bound,
                                         CU2CL_ROW) {
    return MultiHistogramRange<Channels, Active>(Storage, Bytes, Samples, Counts, Levels, Bound,
                                                 Count, 1, 0, Stream);
  }
  template <class Input, class Counter, class Level>
  static cudaError_t HistogramEven(void *Storage, size_t &Bytes, Input Samples, Counter *Counts,
                                   int Levels, Level Lowest, Level End, CU2CL_ROW) {
    return HistogramEven(Storage, Bytes, Samples, Counts, Levels, Lowest, End, Count, 1, 0, Stream);
  }
  template <class Input, class Counter, class Level>
  static cudaError_t HistogramRange(void *Storage, size_t &Bytes, Input Samples, Counter *Counts,
                                    int Levels, const Level *Bound, CU2CL_ROW) {
    return HistogramRange(Storage, Bytes, Samples, Counts, Levels, Bound, Count, 1, 0, Stream);
  }
#undef CU2CL_ROW
};
#endif

} // namespace cub
