// The functions that CUDA adds to host code compile as plain C++, and are within an ulp.
// RUN: c++ -std=c++11 -Wall -Wextra -Werror -I %{src}/lib/Headers %s -o %t && %t

#include "Inputs/references.h"

#include <cu2cl/host_math.h>

#include <cfloat>
#include <cstdio>
#include <initializer_list>

static int failures;

static void expect(const char *name, double x, double got, double want) {
  if (got == want || (isnan(got) && isnan(want)) || fabs(got - want) <= DBL_EPSILON * fabs(want))
    return;
  printf("%s(%a) is %a, not %a\n", name, x, got, want);
  ++failures;
}

#define COMPARE(name) expect(#name, x, name(x), double(reference::name(x)))

int main() {
  for (double size : {0.0, 1e-300, 1e-9, 0.1, 0.25, 0.4999, 0.5, 0.75, 1 - 1e-15, 1.0, 1.5, 2.0,
                      3.3, 12.5, 26.0, 1e10 + 0.5, HUGE_VAL, double(NAN)})
    for (double x : {size, -size}) {
      COMPARE(cospi), COMPARE(erfcinv), COMPARE(erfcx), COMPARE(erfinv), COMPARE(normcdf);
      COMPARE(normcdfinv), COMPARE(rcbrt), COMPARE(rsqrt), COMPARE(sinpi);
    }
  float sine, cosine;
  sincospif(1.5f, &sine, &cosine);
  expect("sincospif", 1.5, sine + 10 * cosine, -1);
  expect("min", -1, min(-1, 7u) + min(-1LL, 7LL) + max(2.0f, NAN) + umax(1, 2), 10);
  return failures != 0;
}
