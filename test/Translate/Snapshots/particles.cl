// Translated from particles.cu by cu2cl.

// Moves particles through a stack of force fields, and bounces them off a floor.

// ==== cu2cl's helpers ====

#ifdef __AMDGCN__ // By default, its kernels take at most 256 work-items.
#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, 1024)))
#endif

// Stops the build if a struct's size differs from the one that the host uses.
#define CU2CL_ASSERT_SIZE(type, bytes)                                                             \
  typedef char cu2cl_size_of_##type[sizeof(type) == bytes ? 1 : -1]

// Tells the host why the launch failed. The first reason stays.
static inline void cu2cl_fail(__global uint *status, uint code) {
  if (status)
    atomic_cmpxchg(status, 0, code);
}

// PoCL adds barriers to loops that it thinks every work-item runs, and can be wrong. It stops looking
// at a branch like this one, which is never taken and is optimised away later.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CU2CL_NO_ADDED_BARRIERS                                                                    \
  if (get_local_id(0) == (size_t)-1)                                                               \
    __asm__ volatile("");                                                                          \
  else if (get_local_id(1) == (size_t)-1)                                                          \
    __asm__ volatile(" ")
#else
#define CU2CL_NO_ADDED_BARRIERS
#endif

enum { Field_vtable = 0x350850ed, Gravity_vtable = 0x4293309d, Drag_vtable = 0x3ba45bc3 };

// ==== The code of particles.cu ====

typedef struct Field Field;

typedef struct {
  const Field *elements[2];
} std_array;

struct Field {
  long vtable;
};

typedef struct {
  float x;
  float y;
} Vec2;
CU2CL_ASSERT_SIZE(Vec2, 8);

static Vec2 Vec2_mul(Vec2 self, float scale) {
  return (Vec2){self.x * scale, self.y * scale};
}

static Vec2 Vec2_negate(Vec2 self) {
  return (Vec2){-self.x, -self.y};
}

static void Vec2_add_assign(Vec2 *self, Vec2 other) {
  self->x += other.x;
  self->y += other.y;
}

typedef struct {
  Vec2 position;
  Vec2 velocity;
} Body;
CU2CL_ASSERT_SIZE(Body, 16);

typedef struct {
  Body base;
  ushort bits;
} Particle;
CU2CL_ASSERT_SIZE(Particle, 20);

static uint Particle_get_bounces(const Particle *self) {
  return self->bits & 0x7fffu;
}

static uint Particle_set_bounces(Particle *self, uint value) {
  self->bits = (self->bits & ~0x7fffu) | (value & 0x7fffu);
  return Particle_get_bounces(self);
}

static uint Particle_get_resting(const Particle *self) {
  return ((uint)self->bits >> 15) & 0x1u;
}

static uint Particle_set_resting(Particle *self, uint value) {
  self->bits = (self->bits & ~0x8000u) | ((value & 0x1u) << 15);
  return Particle_get_resting(self);
}

static void Field_init(Field *self) {
  self->vtable = Field_vtable;
}

typedef struct {
  Field base;
  float strength;
} Gravity;

static Vec2 Gravity_acceleration(const Gravity *self, const Body *unused) {
  return (Vec2){0.0f, -self->strength};
}

typedef struct {
  Field base;
  float rate;
} Drag;

static Vec2 Drag_acceleration(const Drag *self, Body body) {
  return Vec2_mul(Vec2_negate(body.velocity), self->rate);
}

static Vec2 Field_acceleration_virtual(const Field *self, const Body *body, __global uint *status) {
  switch (self->vtable) {
  case Gravity_vtable:
    return Gravity_acceleration((const Gravity *)self, body);
  case Drag_vtable:
    return Drag_acceleration((const Drag *)self, *body);
  }
  cu2cl_fail(status, 5u);
  return (Vec2){0};
}

static void Gravity_init(Gravity *self) {
  Field_init(&self->base);
  self->base.vtable = Gravity_vtable;
  self->strength = 10.0f;
}

static void Drag_init(Drag *self, float rate) {
  Field_init(&self->base);
  self->base.vtable = Drag_vtable;
  self->rate = rate;
}

// Works on a private copy, and writes it back on every way out of the scope.
typedef struct {
  __global Particle *home;
  Particle copy;
} Cached;

static void Cached_init(Cached *self, __global Particle *home) {
  self->home = home;
  self->copy = *home;
}

static void Cached_destroy(Cached *self) {
  *self->home = self->copy;
}

static Particle *Cached_arrow(Cached *self) {
  return &self->copy;
}

static Particle *Cached_deref(Cached *self) {
  return &self->copy;
}

typedef struct {
  float timeStep;
  float drag;
  float restitution;
} Settings;
CU2CL_ASSERT_SIZE(Settings, 12);

// Returns whether the particle can still leave the floor.
static bool bounce(Particle *particle, __constant Settings *settings) {
  particle->base.position.y = 0.0f;
  particle->base.velocity.y *= -settings->restitution;
  Particle_set_bounces(particle, Particle_get_bounces(particle) + 1);
  return particle->base.velocity.y > 0.5f;
}

// After the CUDA kernel's arguments, pass:
//   settings: the __constant__ variable (12 bytes), which starts as zeros
//   restingCount: the device variable (4 bytes), which starts as zeros
//   status: null, or a uint that a failure makes nonzero
__kernel void advance(__global Particle *particles, int steps, __constant Settings *settings,
                      __global int *restingCount, __global uint *status) {
  CU2CL_NO_ADDED_BARRIERS;
  Cached particle;
  Cached_init(&particle, &particles[(uint)get_global_id(0)]);
  Gravity gravity;
  Gravity_init(&gravity);
  Drag drag;
  Drag_init(&drag, settings->drag);
  const std_array fields = {{&gravity.base, &drag.base}};

  for (int i = 0; i < steps; ++i) {
    Vec2 total = {0};
    for (int i = 0; i < 2; ++i) {
      const Field *field = fields.elements[i];
      Vec2_add_assign(&total,
                      Field_acceleration_virtual(field, &Cached_deref(&particle)->base, status));
    }
    Vec2_add_assign(&Cached_arrow(&particle)->base.velocity, Vec2_mul(total, settings->timeStep));
    Vec2_add_assign(&Cached_arrow(&particle)->base.position,
                    Vec2_mul(Cached_arrow(&particle)->base.velocity, settings->timeStep));

    if (Cached_arrow(&particle)->base.position.y < 0.0f &&
        !bounce(Cached_deref(&particle), settings)) {
      Particle_set_resting(Cached_arrow(&particle), true);
      atomic_add(restingCount, 1);
      Cached_destroy(&particle);
      return;
    }
  }
  Cached_destroy(&particle);
}
