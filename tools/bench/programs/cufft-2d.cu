// cuFFT's transform of 4,096 by 4,096 points.
// flags: -lcufft
#include "fft.h"

int main() { benchmarkTransform({scaled(4096, 256), scaled(4096, 256)}, 1); }
