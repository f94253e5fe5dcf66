// Bodies in orbit around the origin: the example of docs/migration.md.
#include <cstdio>
#include <vector>

struct Particle {
  float3 position, velocity;
};

__constant__ float gravity;

__global__ void accelerate(Particle *particles, int count, float dt) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float3 p = particles[i].position;
  float pull = gravity * dt * powf(p.x * p.x + p.y * p.y + p.z * p.z, -1.5f);
  particles[i].velocity.x -= pull * p.x;
  particles[i].velocity.y -= pull * p.y;
  particles[i].velocity.z -= pull * p.z;
}

__global__ void drift(Particle *particles, int count, float dt) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  particles[i].position.x += dt * particles[i].velocity.x;
  particles[i].position.y += dt * particles[i].velocity.y;
  particles[i].position.z += dt * particles[i].velocity.z;
}

// Lists the particles beyond a radius, in whatever order the threads find them.
__global__ void listDistant(const Particle *particles, int count, int *list, int *length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && hypotf(particles[i].position.x, particles[i].position.y) > 5.05f)
    list[atomicAdd(length, 1)] = i;
}

__global__ void halt(Particle *particles) { particles[threadIdx.x].velocity = {0, 0, 0}; }

int main(int argc, char **) {
  const int count = 100;
  const float g = 9.5f;
  std::vector<Particle> start;
  for (int i = 0; i < count; ++i)
    start.push_back({{1 + 0.1f * i, i < 17 ? 0.0f : 0.5f, 0}, {0, 0, 1}});
  Particle *particles;
  int *list, *length, found;
  cudaMalloc(&particles, count * sizeof(Particle));
  cudaMalloc(&list, count * sizeof(int));
  cudaMalloc(&length, sizeof(int));
  cudaMemcpy(particles, start.data(), count * sizeof(Particle), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(gravity, &g, sizeof g);
  cudaMemset(length, 0, sizeof(int));
  if (argc > 1) halt<<<1, count>>>(particles);
  for (int step = 0; step < 10; ++step) {
    accelerate<<<2, 64>>>(particles, count, 0.01f);
    drift<<<2, 64>>>(particles, count, 0.01f);
  }
  listDistant<<<2, 64>>>(particles, count, list, length);
  cudaMemcpy(&found, length, sizeof found, cudaMemcpyDeviceToHost);
  printf("%d distant\n", found);
}
