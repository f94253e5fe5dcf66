"""Ordinary kernels with guards that the whole block takes alike: early returns, and branches around
barriers. A file for all targets has them as masks."""

from dataclasses import replace

import phases
from cases import Case, braced

TESTS = ["n > 2", "n == 2", "blockIdx.x", "blockIdx.x == 0", "blockIdx.x + n < 4", "Size > 20"]


class Generator(phases.Generator):
    def side(self, scope: phases.Scope, depth: int) -> list[str]:
        inner = replace(scope, values=[*scope.values], variables=[*scope.variables])
        lines = [*self.block(inner, depth, self.random.randint(1, 4)), "__syncthreads();"]
        inner.owned = scope.owned
        return lines + (self.alone(inner, 1) if self.chance(0.5) else [])

    def guard(self, scope: phases.Scope, depth: int) -> list[str]:
        lines = braced(f"if ({self.random.choice(TESTS)})", self.side(scope, depth))
        if self.chance(0.3):
            lines += braced("else", self.side(scope, depth) if self.chance(0.5) else self.alone(scope, 1))
        return lines

    def early_return(self, scope: phases.Scope) -> list[str]:
        last = ["global[t] += sum;"] * ("global" in scope.owned and self.chance(0.5))
        return braced(f"if ({self.random.choice(TESTS[1:5])})", [*last, "return;"])

    def body(self, scope: phases.Scope, size: int) -> list[str]:
        self.waits = True
        lines: list[str] = []
        for _ in range(self.random.randint(1, 2)):
            lines += self.block(scope, size - 1, size) if self.chance(0.7) else []
            lines += self.early_return(scope) if self.chance(0.4) else []
            lines += self.guard(scope, size - 1) if self.chance(0.8) else []
        return lines + self.block(scope, size - 1, size)


def generate(seed: int, size: int) -> Case:
    return phases.make_case(Generator(seed), seed, size)
