// How a benchmark program reports to run.py: one line for each key, followed by its values.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

// A size for a GPU, or one that a CPU gets through quickly.
inline int scaled(int Full, int Small) { return getenv("BENCH_SMALL") ? Small : Full; }

inline unsigned scramble(unsigned Value) {
  Value = (Value ^ Value >> 15) * 2654435761u;
  Value = (Value ^ Value >> 13) * 2246822519u;
  return Value ^ Value >> 16;
}

// Programs start together, which is slow, and then take turns: each waits for a line of input.
// TimeBatch gives the milliseconds of some calls in a row, which spreads the cost of timing them.
template <class Timer> void reportMedian(Timer TimeBatch) {
  puts("ready");
  fflush(stdout);
  getchar();
  int Calls = 1;
  while (TimeBatch(Calls) < 4 && Calls < 4096)
    Calls *= 2;
  std::vector<double> Samples(scaled(15, 3));
  for (double &Sample : Samples)
    Sample = TimeBatch(Calls) / Calls;
  std::sort(Samples.begin(), Samples.end());
  printf("milliseconds %.6g\n", Samples[Samples.size() / 2]);
}

// For work whose cost is the host's.
template <class Work, class Wait> void reportWallMedian(Work Call, Wait Finish) {
  reportMedian([&](int Calls) {
    auto Start = std::chrono::steady_clock::now();
    while (Calls--)
      Call();
    Finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - Start)
        .count();
  });
}
