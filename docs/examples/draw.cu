// A small ray tracer. The program writes a picture of four spheres to draw.ppm.
#include <cstdio>
#include <vector>

#include "scene.h"

#ifndef BOUNCES
#define BOUNCES 3
#endif

struct Ray {
  Vec3 origin, direction;

  __device__ Vec3 at(float t) const { return origin + direction * t; }
};

__device__ float inner(const Vec3 &a, const Vec3 &b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// If the ray meets the sphere nearer than t, shortens t.
__device__ bool hit(const Ray &ray, const Sphere &sphere, float &t) {
  Vec3 offset = sphere.centre - ray.origin;
  float along = inner(offset, ray.direction);
  float square = along * along - inner(offset, offset) + sphere.radius * sphere.radius;
  if (square < 0.0f)
    return false; // It passes by.
  float entry = along - sqrtf(square);
  if (entry < 0.001f || entry >= t)
    return false;
  t = entry;
  return true;
}

// The index of the first sphere on the ray, or -1.
__device__ int nearest(const Ray &ray, const Scene &scene, float &t) {
  int found = -1;
  t = 1e9f;
  for (int i = 0; i < scene.count; ++i)
    if (hit(ray, scene.spheres[i], t))
      found = i;
  return found;
}

__device__ unsigned char toByte(float value) { return fminf(value, 1.0f) * 255.0f; }

// One thread draws one pixel.
__global__ void draw(uchar4 *image, int width, int height, const Scene *scene) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;

  Vec3 view = {x - 0.5f * width, 0.5f * height - y, 1.0f * height};
  Ray ray = {{0.0f, 0.0f, 0.0f}, view * rsqrtf(inner(view, view))};
  Vec3 sum = {0.0f, 0.0f, 0.0f};
  float weight = 1.0f;

  for (int bounce = 0; bounce < BOUNCES; ++bounce) {
    float t;
    int index = nearest(ray, *scene, t);
    if (index < 0)
      break;
    const Sphere &sphere = scene->spheres[index];
    Vec3 point = ray.at(t);
    Vec3 normal = (point - sphere.centre) * (1.0f / sphere.radius);

    // Sunlight counts unless another sphere is in its way.
    Ray shadow = {point, scene->sun};
    float light = 0.15f;
    if (nearest(shadow, *scene, t) < 0)
      light += fmaxf(inner(normal, scene->sun), 0.0f);
    sum = sum + sphere.colour * (light * weight * (1.0f - sphere.mirror));

    weight *= sphere.mirror;
    ray = {point, ray.direction - normal * (2.0f * inner(ray.direction, normal))};
  }
  image[y * width + x] = make_uchar4(toByte(sum.x), toByte(sum.y), toByte(sum.z), 255);
}

int main() {
  const int width = 320, height = 200;
  const Scene scene = {4,
                       {{{-2.1f, 0.0f, 7.0f}, 1.0f, {1.0f, 0.0f, 0.0f}, 0.0f},
                        {{0.0f, 0.0f, 7.0f}, 1.0f, {0.9f, 0.9f, 0.9f}, 0.7f},
                        {{2.1f, 0.0f, 7.0f}, 1.0f, {0.1f, 0.3f, 1.0f}, 0.2f},
                        {{0.0f, -21.0f, 7.0f}, 20.0f, {0.6f, 0.7f, 0.5f}, 0.1f}},
                       {0.48f, 0.64f, -0.6f}};
  std::vector<uchar4> pixels(width * height);

  Scene *deviceScene;
  uchar4 *image;
  cudaMalloc(&deviceScene, sizeof scene);
  cudaMalloc(&image, pixels.size() * sizeof(uchar4));
  cudaMemcpy(deviceScene, &scene, sizeof scene, cudaMemcpyHostToDevice);
  dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
  draw<<<grid, block>>>(image, width, height, deviceScene);
  cudaMemcpy(pixels.data(), image, pixels.size() * sizeof(uchar4), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "draw: %s\n", cudaGetErrorString(error));
    return 1;
  }

  FILE *file = fopen("draw.ppm", "w");
  if (!file) {
    perror("draw.ppm");
    return 1;
  }
  fprintf(file, "P3 %d %d 255\n", width, height);
  for (uchar4 pixel : pixels)
    fprintf(file, "%d %d %d\n", pixel.x, pixel.y, pixel.z);
  return fclose(file) != 0;
}
