"""Lanes that reach the same warp operations through different copies of the call."""

import random
from collections.abc import Callable

from blocks import WORD, Kernel, Values, predicate
from cases import Case, braced

SHAPES = [(32, 1), (64, 1), (16, 4), (32, 2)]
# A lane's result, from the warp's operands, the lane, and the call's constant.
Operation = tuple[str, Callable[[Values, int, int], int]]
OPERATIONS: list[Operation] = [
    ("__shfl_sync(~0u, X, K)", lambda x, lane, k: x[k]),
    ("__shfl_xor_sync(~0u, X, K)", lambda x, lane, k: x[lane ^ k]),
    ("__shfl_up_sync(~0u, X, K)", lambda x, lane, k: x[lane - k if lane >= k else lane]),
    ("__shfl_down_sync(~0u, X, K)", lambda x, lane, k: x[lane + k if lane + k < 32 else lane]),
    (
        "__ballot_sync(~0u, X & 16)",
        lambda x, lane, k: sum(1 << other for other in range(32) if x[other] & 16),
    ),
    ("__any_sync(~0u, X % 41 == 0)", lambda x, lane, k: any(each % 41 == 0 for each in x)),
]
# The constants of the calls that a thread makes, in order.
Trace = Callable[[int], list[int]]
Code = tuple[list[str], Trace]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.kernel = Kernel(seed, *self.random.choice(SHAPES))
        self.operation = OPERATIONS[0]

    def call(self) -> tuple[str, int]:
        k = self.random.randint(1, 31)
        return self.operation[0].replace("X", f"(v + {k})").replace("K", str(k)), k

    def code(self, calls: int, depth: int) -> Code:
        """Code in which every thread makes that many calls."""
        forms = [self.either, self.one_then_the_other, self.cases, self.loops, self.function]
        if depth and self.random.random() < 0.8:
            return self.random.choice(forms)(calls, depth - 1)
        if calls > 1:
            (first, before), (rest, after) = self.code(1, depth), self.code(calls - 1, depth)
            return first + rest, lambda t: before(t) + after(t)
        (left, k), (right, other), (test, holds) = self.call(), self.call(), predicate(self.random)
        if self.random.random() < 0.8:
            return [f"v = v * 3 + {left};"], lambda t: [k]
        return [f"v = v * 3 + ({test} ? {left} : {right});"], lambda t: [k if holds(t) else other]

    def two_ways(self, calls: int, depth: int) -> tuple[str, list[str], list[str], Trace]:
        (first, taken), (second, otherwise) = self.code(calls, depth), self.code(calls, depth)
        test, holds = predicate(self.random)
        return test, first, second, lambda t: taken(t) if holds(t) else otherwise(t)

    def either(self, calls: int, depth: int) -> Code:
        test, first, second, trace = self.two_ways(calls, depth)
        return braced(f"if ({test})", first) + braced("else", second), trace

    def one_then_the_other(self, calls: int, depth: int) -> Code:
        test, first, second, trace = self.two_ways(calls, depth)
        return braced(f"if ({test})", first) + braced(f"if (!({test}))", second), trace

    def function(self, calls: int, depth: int) -> Code:
        test, first, second, trace = self.two_ways(calls, depth)
        name = self.kernel.name("helper")
        body = [*braced(f"if ({test})", [*first, "return v;"]), *second, "return v;"]
        head = f"__device__ unsigned {name}(unsigned t, unsigned v)"
        self.kernel.definitions += braced(head, body)
        return [f"v = {name}(t, v);"], trace

    def cases(self, calls: int, depth: int) -> Code:
        parts = [self.code(calls, min(depth, 1)) for _ in range(3)]
        lines = []
        for label, (part, _) in zip(["case 0:", "case 1:", "default:"], parts):
            lines += braced(label, [*part, "break;"])
        return braced("switch (t % 3)", lines), lambda t: parts[t % 3][1](t)

    def loops(self, calls: int, depth: int) -> Code:
        (first, early), (second, late) = self.code(1, depth), self.code(1, depth)
        i, split = self.kernel.name("i"), f"t % {calls + 1}"
        lines = braced(f"for (unsigned {i} = 0; {i} < {split}; ++{i})", first)
        lines += braced(f"for (unsigned {i} = {split}; {i} < {calls}; ++{i})", second)
        return lines, lambda t: early(t) * (t % (calls + 1)) + late(t) * (calls - t % (calls + 1))

    def add_step(self, depth: int) -> None:
        self.operation = self.random.choice(OPERATIONS)
        compute, calls = self.operation[1], self.random.randint(1, 2)
        lines, trace = self.code(calls, depth)
        self.kernel.body += lines + ["__syncthreads();"] * (self.random.random() < 0.3)

        def step(values: Values) -> Values:
            for call in range(calls):
                constants = [trace(t)[call] for t in range(len(values))]
                x = [(value + k) % WORD for value, k in zip(values, constants)]
                values = [
                    value * 3 + compute(x[t // 32 * 32 :][:32], t % 32, constants[t])
                    for t, value in enumerate(values)
                ]
            return values

        self.kernel.steps.append(step)


def generate(seed: int, size: int) -> Case:
    generator = Generator(seed)
    for _ in range(generator.random.randint(1, size)):
        generator.add_step(min(size, 2))
    return generator.kernel.case()
