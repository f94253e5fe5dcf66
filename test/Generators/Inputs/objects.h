// The fixed parts of the objects generator's programs.

/// Sums up what happens, in order.
struct Log {
  unsigned sum;
  __device__ unsigned operator()(unsigned value) {
    sum = sum * 1000003 + value + 1;
    return value;
  }
};

/// Plain data, which can live in any address space.
struct Cell {
  unsigned char tag;
  unsigned words[2];
  __device__ unsigned &at(unsigned index) { return words[index % 2]; }
  __device__ unsigned total() const { return tag + words[0] * 3 + words[1]; }
  __device__ Cell &add(unsigned value) {
    words[tag++ % 2] += value;
    return *this;
  }
};

struct View {
  unsigned *first;
  unsigned &second;
  __device__ unsigned &operator[](unsigned index) const { return index % 2 ? second : *first; }
};

template <class T> __device__ T &pick(bool first, T &a, T &b) { return first ? a : b; }

template <class T> __device__ void exchange(T &a, T &b) {
  T kept = a;
  a = b;
  b = kept;
}

template <class Function> __device__ unsigned twice(Function function, unsigned value) {
  return function(function(value));
}

__device__ inline void point(unsigned **pointer, unsigned &target) { *pointer = &target; }
__device__ inline unsigned read(const unsigned &value) { return value; }
