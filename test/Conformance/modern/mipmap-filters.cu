// How a level of detail is chosen: both filters, the bias, the clamps and gradients. Each texel
// holds its level's number, so a fetch gives the level that it read.
#include <cstdio>
#include <vector>

cudaMipmappedArray_t pyramid(cudaExtent size, unsigned flags) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t whole;
  cudaMallocMipmappedArray(&whole, &format, size, 20, flags);
  printf("levels:");
  cudaArray_t level;
  for (int i = 0; cudaGetMipmappedArrayLevel(&level, whole, i) == cudaSuccess; ++i) {
    cudaArrayGetInfo(nullptr, &size, nullptr, level);
    printf(" %zux%zux%zu", size.width, size.height, size.depth);
    cudaMemcpy3DParms copy = {};
    copy.extent = {size.width, size.height + !size.height, size.depth + !size.depth};
    std::vector<float> texels(size.width * copy.extent.height * copy.extent.depth, i);
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), 4 * size.width, size.width, copy.extent.height);
    copy.dstArray = level;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
  }
  printf(", then %s\n", cudaGetErrorName(cudaGetLastError()));
  return whole;
}

enum Fetch { Plain, Lod, Grad, Slanted, Volume, Layer, Cube, Line };

__global__ void fetch(cudaTextureObject_t texture, Fetch how, float *values) {
  float &value = values[threadIdx.x], step = exp2f(value) / 64;
  switch (how) {
  case Plain: value = tex2D<float>(texture, 0.3f, 0.6f); break;
  case Lod: tex2DLod(&value, texture, 0.3f, 0.6f, value); break;
  case Grad: value = tex2DGrad<float>(texture, 0.3f, 0.6f, {step / 4, 0}, {0, 4 * step}); break;
  case Slanted: value = tex2DGrad<float>(texture, 0.3f, 0.6f, {0.6f * step, 3.2f * step}, {0, 0}); break;
  case Volume: value = tex3DGrad<float>(texture, 0.3f, 0.6f, 0.5f, {0, 0, 8 * step}, {step / 2, 0, 0}); break;
  case Layer: value = tex2DLayeredLod<float>(texture, 0.3f, 0.6f, 2, value); break;
  case Cube: value = texCubemapGrad<float>(texture, 0, 0, 2, {4 * step, 0, 0}, {0, step, 0}); break;
  case Line: value = tex1DGrad<float>(texture, 0.3f, step / 2, -step); break;
  }
}

void show(const char *label, cudaMipmappedArray_t whole, Fetch how, cudaTextureFilterMode filter,
          float bias = 0, float lowest = 0, float highest = 99) {
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  resource.res.mipmap.mipmap = whole;
  cudaTextureDesc sampling = {};
  sampling.normalizedCoords = 1;
  sampling.mipmapFilterMode = filter;
  sampling.mipmapLevelBias = bias;
  sampling.minMipmapLevelClamp = lowest;
  sampling.maxMipmapLevelClamp = highest;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  float levels[] = {-1, 0, 0.05f, 0.1f, 0.25f, 0.4f, 0.499f, 0.5f, 0.51f, 0.75f, 0.9f, 1, 1.3f, 1.5f, 2.5f, 3, 30}, *values;
  cudaMalloc(&values, sizeof levels);
  cudaMemcpy(values, levels, sizeof levels, cudaMemcpyHostToDevice);
  fetch<<<1, sizeof levels / 4>>>(texture, how, values);
  cudaMemcpy(levels, values, sizeof levels, cudaMemcpyDeviceToHost);
  printf("%s:", label);
  // The hardware only estimates a gradient's length, so those rows are printed to a quarter level.
  for (int i = 0; i < 17; ++i)
    if (how == Plain || how == Lod || how == Layer) printf(" %g", levels[i] * 256);
    else if (i == 1 || i == 4 || i == 9 || i == 11 || i > 14) printf(" %d", int(levels[i] * 4 + 0.5f));
  printf(" %s\n", cudaGetErrorName(cudaDestroyTextureObject(texture)));
}

int main() {
  const cudaTextureFilterMode point = cudaFilterModePoint, linear = cudaFilterModeLinear;
  cudaMipmappedArray_t flat = pyramid({64, 16, 0}, 0);
  show("point", flat, Lod, point);
  show("linear", flat, Lod, linear);
  show("biased", flat, Lod, linear, 0.75f);
  show("clamped", flat, Lod, linear, 0, 0.5f, 2.25f);
  show("biased and clamped", flat, Lod, linear, 1, 1.25f, 2.25f);
  show("clamped point", flat, Lod, point, 0, 0.75f, 2.25f);
  show("without a highest level", flat, Lod, linear, 0, 0, 0);
  show("no level", flat, Plain, linear);
  show("no level, biased", flat, Plain, linear, 1.5f);
  show("no level, clamped", flat, Plain, linear, 0, 2);
  show("gradient", flat, Grad, linear);
  show("gradient, point", flat, Grad, point);
  show("gradient, biased", flat, Grad, linear, 1);
  show("slanted", flat, Slanted, linear);
  show("volume", pyramid({64, 5, 8}, 0), Volume, linear);
  show("layers", pyramid({9, 16, 3}, cudaArrayLayered), Layer, linear);
  show("cube", pyramid({64, 64, 6}, cudaArrayCubemap), Cube, linear);
  show("line", pyramid({64, 0, 0}, 0), Line, linear);
  return cudaFreeMipmappedArray(flat) || cudaDeviceSynchronize();
}
