// Translated from newton.cu by cu2cl.

// Finds roots by Newton's method, with derivatives from dual numbers.

// ==== cu2cl's helpers ====

#ifdef __AMDGCN__ // By default, its kernels take at most 256 work-items.
#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, 1024)))
#endif

// Stops the build unless -D gives one operand, of the type that the macro had in the translation.
#define CU2CL_ASSERT_INTEGER(m, type) typedef char m##_must_be_one_##type[                         \
  sizeof((char)m) == 1 && sizeof(m) == sizeof(type) && ((m) % 1 - 1 < 0) == ((type)0 - 1 < 0) ? 1 : -1]

// Stops the build if a struct's size differs from the one that the host uses.
#define CU2CL_ASSERT_SIZE(type, bytes)                                                             \
  typedef char cu2cl_size_of_##type[sizeof(type) == bytes ? 1 : -1]

static float std_max(float a, float b) {
  return a < b ? b : a;
}

// ==== The code of newton.cu ====

#ifndef MAX_STEPS
#define MAX_STEPS 40
#else
CU2CL_ASSERT_INTEGER(MAX_STEPS, int);
#endif

// A value and its derivative.
typedef struct {
  float value;
  float slope;
} Dual;

static Dual Dual_make(float value, float slope) {
  return (Dual){value, slope};
}

static Dual Dual_variable(float at) {
  return Dual_make(at, 1);
}

static Dual *Dual_add_assign(Dual *self, const Dual *other) {
  self->value += other->value;
  self->slope += other->slope;
  return self;
}

static Dual Dual_add(Dual a, const Dual *b) {
  return *Dual_add_assign(&a, b);
}

static Dual Dual_sub(Dual a, Dual b) {
  return Dual_make(a.value - b.value, a.slope - b.slope);
}

static Dual Dual_mul(Dual a, Dual b) {
  return Dual_make(a.value * b.value, a.slope * b.value + a.value * b.slope);
}

static Dual autodiff_sin(Dual x) {
  return Dual_make(sin(x.value), x.slope * cos(x.value));
}

typedef struct {
  float coefficients[3 + 1]; // The highest power first.
} Polynomial;
CU2CL_ASSERT_SIZE(Polynomial, 16);

static Dual Polynomial_call(const Polynomial *self, const Dual *x) {
  Dual sum = Dual_make(0, 0);
  for (int i = 0; i < 3 + 1; ++i) {
    float coefficient = self->coefficients[i];
    Dual temp = Dual_make(coefficient, 0);
    sum = Dual_add(Dual_mul(sum, *x), &temp);
  }
  return sum;
}

typedef int Outcome;

enum { Outcome_Converged = 0, Outcome_Flat = 1, Outcome_OutOfSteps = 2 };

typedef struct {
  float x;
  Outcome outcome;
} Root;
CU2CL_ASSERT_SIZE(Root, 8);

typedef struct {
  Polynomial *f;
  float target;
} residual_lambda_Polynomial_3;

static Dual residual_lambda_call_Polynomial_3(const residual_lambda_Polynomial_3 *self,
                                              const Dual *x) {
  Dual value = Polynomial_call(self->f, x);
  return Dual_sub(value, Dual_make(self->target, 0));
}

static Root newton(const residual_lambda_Polynomial_3 *f, float x) {
  const float tolerance = 8 * FLT_EPSILON;
  for (int i = 0; i < MAX_STEPS; ++i) {
    Dual temp = Dual_variable(x);
    Dual y = residual_lambda_call_Polynomial_3(f, &temp);
    if (y.slope == 0)
      return (Root){x, Outcome_Flat};
    float change = y.value / y.slope;
    x -= change;
    if (fabs(change) <= tolerance * std_max(1.0f, fabs(x)))
      return (Root){x, Outcome_Converged};
  }
  return (Root){x, Outcome_OutOfSteps};
}

typedef struct Orbit Orbit;

typedef struct {
  Orbit *f;
  float target;
} residual_lambda_Orbit;

// Kepler's equation: the mean anomaly of an eccentric anomaly.
struct Orbit {
  float eccentricity;
};
CU2CL_ASSERT_SIZE(Orbit, 4);

static Dual Orbit_call(const Orbit *self, Dual angle) {
  return Dual_sub(angle, Dual_mul(autodiff_sin(angle), Dual_make(self->eccentricity, 0)));
}

static Dual residual_lambda_call_Orbit(const residual_lambda_Orbit *self, Dual x) {
  return Dual_sub(Orbit_call(self->f, x), Dual_make(self->target, 0));
}

static Root newton_2(const residual_lambda_Orbit *f, float x) {
  const float tolerance = 8 * FLT_EPSILON;
  for (int i = 0; i < MAX_STEPS; ++i) {
    Dual y = residual_lambda_call_Orbit(f, Dual_variable(x));
    if (y.slope == 0)
      return (Root){x, Outcome_Flat};
    float change = y.value / y.slope;
    x -= change;
    if (fabs(change) <= tolerance * std_max(1.0f, fabs(x)))
      return (Root){x, Outcome_Converged};
  }
  return (Root){x, Outcome_OutOfSteps};
}

// Each thread solves f(x) = its own target.
__kernel void invert_Polynomial_3(Polynomial f, __global const float *targets, __global Root *roots,
                                  int count) {
  Polynomial own_f = f;
  int i = get_global_id(0);
  if (i >= count)
    return;
  residual_lambda_Polynomial_3 residual = {&own_f, targets[i]};
  roots[i] = newton(&residual, 1.0f);
}

// Each thread solves f(x) = its own target.
__kernel void invert_Orbit(Orbit f, __global const float *targets, __global Root *roots,
                           int count) {
  int i = get_global_id(0);
  if (i >= count)
    return;
  residual_lambda_Orbit residual = {&f, targets[i]};
  roots[i] = newton_2(&residual, 1.0f);
}
