// Moves particles through a stack of force fields, and bounces them off a floor.

#include <array>
#include <cmath>
#include <cstdio>

struct Vec2 {
  float x, y;

  __device__ Vec2 operator*(float scale) const { return {x * scale, y * scale}; }
  __device__ Vec2 operator-() const { return {-x, -y}; }
  __device__ void operator+=(Vec2 other) {
    x += other.x;
    y += other.y;
  }
};

struct Body {
  Vec2 position, velocity;
};

struct Particle : Body {
  unsigned bounces : 15;
  unsigned resting : 1;
};

class Field {
public:
  __device__ virtual Vec2 acceleration(const Body &body) const = 0;
};

class Gravity : public Field {
  float strength = 10.0f;

public:
  __device__ Vec2 acceleration(const Body &) const override { return {0.0f, -strength}; }
};

class Drag : public Field {
  float rate;

public:
  __device__ explicit Drag(float rate) : rate(rate) {}
  __device__ Vec2 acceleration(const Body &body) const override { return -body.velocity * rate; }
};

// Works on a private copy, and writes it back on every way out of the scope.
template <class T> class Cached {
  T &home;
  T copy;

public:
  __device__ explicit Cached(T &home) : home(home), copy(home) {}
  Cached(const Cached &) = delete;
  __device__ ~Cached() { home = copy; }
  __device__ T *operator->() { return &copy; }
  __device__ T &operator*() { return copy; }
};

struct Settings {
  float timeStep, drag, restitution;
};
__constant__ Settings settings;
__device__ int restingCount;

// Returns whether the particle can still leave the floor.
__device__ bool bounce(Particle &particle) {
  particle.position.y = 0.0f;
  particle.velocity.y *= -settings.restitution;
  ++particle.bounces;
  return particle.velocity.y > 0.5f;
}

__global__ void advance(Particle *particles, int steps) {
  Cached<Particle> particle(particles[blockIdx.x * blockDim.x + threadIdx.x]);
  Gravity gravity;
  Drag drag(settings.drag);
  const std::array<const Field *, 2> fields = {&gravity, &drag};

  for (int i = 0; i < steps; ++i) {
    Vec2 total = {};
    for (const Field *field : fields)
      total += field->acceleration(*particle);
    particle->velocity += total * settings.timeStep;
    particle->position += particle->velocity * settings.timeStep;

    if (particle->position.y < 0.0f && !bounce(*particle)) {
      particle->resting = true;
      atomicAdd(&restingCount, 1);
      return;
    }
  }
}

int main() {
  const Settings chosen = {1.0f / 64, 0.5f, 0.25f};
  cudaMemcpyToSymbol(settings, &chosen, sizeof chosen);
  Particle *particles;
  cudaMallocManaged(&particles, 2 * sizeof(Particle));
  particles[0] = {{{0, 1}, {0, 0}}, 0, 0};
  particles[1] = {{{0, 1000}, {4, 0}}, 0, 0};
  advance<<<1, 2>>>(particles, 128);
  int resting = 0;
  cudaMemcpyFromSymbol(&resting, restingCount, sizeof resting);

  // The low one meets the floor at about 4 and then 1, and stops. Drag alone slows the high one.
  double speed = 4 * std::pow(1 - 0.5 / 64, 128);
  bool right = resting == 1 && particles[0].resting && particles[0].bounces == 2 &&
               !particles[1].resting && std::abs(particles[1].velocity.x - speed) < 1e-4;
  return right ? 0 : (puts("the particles went astray"), 1);
}
