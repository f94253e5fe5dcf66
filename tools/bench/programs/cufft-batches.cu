// cuFFT's 16,384 transforms of 1,024 points.
// flags: -lcufft
#include "fft.h"

int main() { benchmarkTransform({1024}, scaled(16384, 64)); }
