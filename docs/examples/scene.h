// The scene, which the host builds and the kernel draws.
#ifndef SCENE_H
#define SCENE_H

#include <list>
#include <string>

#define MAX_SPHERES 8

struct Vec3 {
  float x, y, z;
};

__host__ __device__ inline Vec3 operator+(const Vec3 &a, const Vec3 &b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

__host__ __device__ inline Vec3 operator-(const Vec3 &a, const Vec3 &b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

__host__ __device__ inline Vec3 operator*(const Vec3 &v, float scale) {
  return {v.x * scale, v.y * scale, v.z * scale};
}

struct Sphere {
  Vec3 centre;
  float radius;
  Vec3 colour;
  float mirror; // The share of light that it reflects.
};

struct Scene {
  int count;
  Sphere spheres[MAX_SPHERES];
  Vec3 sun; // A unit vector towards the light.
};

// No kernel uses this, so it stays out of the OpenCL C.
struct Captions {
  std::list<std::string> lines;
};

#endif
