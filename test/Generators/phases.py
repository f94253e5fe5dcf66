"""Ordinary kernels: every thread reaches every barrier, and keeps values across them.

These need no masks, so a driver compiles them by its default method. There is no race: between two
barriers, threads either use only their own word of an array, or only read it.
"""

import random
from dataclasses import dataclass, replace

from cases import Case, braced

SHAPES = [(32, 1), (64, 1), (40, 1), (7, 1), (16, 4), (8, 8), (5, 3)]
ARRAYS = ["tile", "other", "global"]


@dataclass
class Scope:
    values: list[str]
    variables: list[str]
    uniform: list[str]
    # The arrays of which each thread uses only its own word until the next barrier.
    owned: list[str]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.width, self.height = self.random.choice(SHAPES)
        self.names = 0
        self.waits = self.chance(0.75)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def leaf(self, scope: Scope) -> str:
        pool = self.random.choice([scope.values, scope.variables, scope.uniform, ["t"]])
        return self.random.choice(pool or ["t"])

    def load(self, scope: Scope) -> str:
        array = self.random.choice(ARRAYS)
        if array in scope.owned:
            return f"{array}[t]"
        index = self.random.choice(["t + 1", "Size - 1 - t", "0", self.leaf(scope)])
        return f"{array}[({index}) % Size]"

    def value(self, scope: Scope, depth: int = 2) -> str:
        if self.chance(0.35):
            return self.load(scope)
        if depth == 0 or self.chance(0.3):
            return self.leaf(scope)
        left, right = self.value(scope, depth - 1), self.value(scope, depth - 1)
        if self.chance(0.15):
            return f"({self.test(scope)} ? {left} : {right})"
        return f"({left} {self.random.choice(['+', '^', '-', '* 3 +'])} {right})"

    def test(self, scope: Scope) -> str:
        if self.chance(0.2):
            first = self.random.choice(["n > 3", "n == 3", "blockIdx.x", self.test(scope)])
            return f"({first} {self.random.choice(['||', '&&'])} {self.test(scope)})"
        if self.chance(0.4):
            return self.random.choice(["t == 0", "t < Size / 2", "threadIdx.x > 2", "t % 2"])
        return f"{self.value(scope, 0)} % 3 == 1"

    def store(self, scope: Scope) -> str:
        places = scope.variables + [f"{array}[t]" for array in scope.owned] * 2
        operator = self.random.choice(["=", "+=", "^="])
        return f"{self.random.choice(places)} {operator} {self.value(scope)};"

    def counted(self, counter: str, bound: str, body: list[str]) -> list[str]:
        pragma = ["#pragma unroll"] * (bound.isdigit() and self.chance(0.4))
        head = f"for (unsigned {counter} = 0; {counter} < {bound}; ++{counter})"
        return pragma + braced(head, body)

    def alone(self, scope: Scope, depth: int) -> list[str]:
        """A statement in which no thread waits for another."""
        if depth == 0 or self.chance(0.5):
            return [self.store(scope)]
        if self.chance(0.5):
            lines = braced(f"if ({self.test(scope)})", self.alone(scope, depth - 1))
            return lines + (braced("else", self.alone(scope, 0)) if self.chance(0.3) else [])
        counter = self.name("j")
        inner = replace(scope, values=[*scope.values, counter])
        body = self.alone(inner, depth - 1)
        if self.chance(0.25):
            body += [f"if ({self.test(inner)})", self.random.choice(["  break;", "  continue;"])]
        body += self.alone(inner, 0)
        if self.chance(0.15):
            return braced(f"for (unsigned {counter} = t % 8; {counter} < 19; {counter} += 8)", body)
        bound = self.random.choice(["3", "n", "t % 4", "blockIdx.x + 1"])
        if self.chance(0.15):
            rounds = [*braced("do", body), f"while (++{counter} < {bound});"]
            return [f"unsigned {counter} = 0;", *rounds]
        return self.counted(counter, bound, body)

    def declaration(self, scope: Scope) -> list[str]:
        name = self.name("v")
        if self.chance(0.7):
            line = f"unsigned {name} = {self.value(scope)};"
            (scope.values if self.chance(0.6) else scope.variables).append(name)
            return [line]
        element = self.value(replace(scope, uniform=[*scope.uniform, "k"]))
        scope.variables += [f"{name}[0]", f"{name}[2]", f"{name}[t % 3]"]
        return [f"unsigned {name}[3];", *self.counted("k", "3", [f"{name}[k] = {element};"])]

    def barrier(self, scope: Scope) -> list[str]:
        scope.owned = [array for array in ARRAYS if self.chance(0.5)]
        return ["__syncthreads();"]

    def loop(self, scope: Scope, depth: int) -> list[str]:
        counter = self.name("i")
        inner = Scope([*scope.values], [*scope.variables], [*scope.uniform, counter], scope.owned)
        body = [*self.block(inner, depth - 1, self.random.randint(2, 5)), "__syncthreads();"]
        inner.owned = scope.owned
        if self.chance(0.5):
            body += self.alone(inner, 1)
        bound = self.random.choice(["2", "3", "n", "n - 3", "blockIdx.x + 1"])
        return self.counted(counter, bound, body)

    def statement(self, scope: Scope, depth: int) -> list[str]:
        if not self.waits:
            return self.declaration(scope) if self.chance(0.3) else self.alone(scope, 3)
        if self.chance(0.25):
            return self.barrier(scope)
        if self.chance(0.35):
            return self.declaration(scope)
        if depth and self.chance(0.3):
            return self.loop(scope, depth)
        if self.width * self.height % 32 == 0 and self.chance(0.15):
            lanes = self.random.randrange(1, 32)
            return [f"sum += __shfl_xor_sync(~0u, {self.value(scope, 1)}, {lanes});"]
        return self.alone(scope, 2)

    def block(self, scope: Scope, depth: int, count: int) -> list[str]:
        known = len(scope.values), len(scope.variables)
        lines = [line for _ in range(count) for line in self.statement(scope, depth)]
        declared = scope.values[known[0] :] + scope.variables[known[1] :]
        return lines + [f"sum = sum * 31 + {name};" for name in declared]

    def body(self, scope: Scope, size: int) -> list[str]:
        return self.block(scope, size - 1, 6 * size)


def make_case(generator: Generator, seed: int, size: int) -> Case:
    body = [
        "__shared__ unsigned tile[Size], other[Size];",
        "unsigned t = threadIdx.y * blockDim.x + threadIdx.x, sum = 0;",
        "unsigned *global = memory + blockIdx.x * Size;",
        "tile[t] = t * 7, other[t] = global[t] / 3;",
        *generator.body(Scope([], ["sum"], ["n", "blockIdx.x"], ARRAYS), size),
        "__syncthreads();" if generator.waits else "",
        "global[t] += sum + 5 * tile[t] + 11 * other[t];",
    ]
    shape = f"{generator.width}, {generator.height}"
    lines = [
        f"constexpr unsigned Size = {generator.width * generator.height};",
        *braced("__global__ void run(unsigned *memory, unsigned n)", body),
        f"unsigned result() {{ return runTwoBlocks<run, {shape}>(3); }}",
    ]
    return Case(seed, "\n".join(lines))


def generate(seed: int, size: int) -> Case:
    return make_case(Generator(seed), seed, size)
