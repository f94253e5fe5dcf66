"""Warps that pass values through volatile memory without waiting, against a run in lockstep."""

import random
from collections.abc import Callable

from blocks import WORD, Kernel, Predicate, Values, predicate
from cases import Case, braced

SHAPES = [(32, 1), (64, 1), (96, 1), (16, 4), (32, 2)]
# Changes the array and the threads' values, for the threads in the list.
Statement = Callable[[Values, Values, list[int]], None]
# Each form's text, and its new word and value from the own word, the other's word and the value.
FORMS: list[tuple[str, Callable[[int, int, int], tuple[int, int]]]] = [
    ("s[t] += OTHER;", lambda own, other, v: (own + other, v)),
    ("s[t] = s[t] * 3 + OTHER;", lambda own, other, v: (own * 3 + other, v)),
    ("s[t] = v = v + OTHER;", lambda own, other, v: (v + other, v + other)),
    ("v ^= OTHER; s[t] = v;", lambda own, other, v: (v ^ other, v ^ other)),
    ("s[t] = max(s[t], OTHER);", lambda own, other, v: (max(own, other), v)),
    ("{ unsigned x = OTHER; s[t] -= x; }", lambda own, other, v: (own - other, v)),
    ("v += OTHER, s[t] = v;", lambda own, other, v: (v + other, v + other)),
    ("if (OTHER & 4) s[t] = v;", lambda own, other, v: (v if other & 4 else own, v)),
    ("v = v * 7 + OTHER;", lambda own, other, v: (own, v * 7 + other)),
]
LANES: list[tuple[str, Callable[[int, int], int]]] = [
    ("(t & ~31u) + (t + STEP) % 32", lambda t, step: t // 32 * 32 + (t + step) % 32),
    ("(t & ~31u) + (t - STEP) % 32", lambda t, step: t // 32 * 32 + (t - step) % 32),
    ("t ^ STEP", lambda t, step: t ^ step),
]
EVERY_THREAD: Predicate = ("", lambda t: True)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.kernel = Kernel(seed, *self.random.choice(SHAPES))

    def exchange(self) -> tuple[list[str], Statement]:
        (form, compute), (index, source) = self.random.choice(FORMS), self.random.choice(LANES)
        text = form.replace("OTHER", f"s[{index}]")
        if self.random.random() < 0.3:
            steps, head = [16, 8, 4, 2, 1], "for (unsigned step = 16; step; step /= 2)"
            lines = braced(head, [text.replace("STEP", "step")])
        else:
            steps = [self.random.randint(1, 31)]
            lines = [text.replace("STEP", str(steps[0]))]

        def run(array: Values, values: Values, threads: list[int]) -> None:
            for step in steps:
                before = array.copy()
                for t in threads:
                    word, value = compute(before[t], before[source(t, step)], values[t])
                    array[t], values[t] = word % WORD, value % WORD

        return lines, run

    def block(self, depth: int, count: int) -> tuple[list[str], Statement]:
        parts = [self.statement(depth) for _ in range(count)]
        test, holds = predicate(self.random) if self.random.random() < 0.4 else EVERY_THREAD
        lines = [line for part, _ in parts for line in part]

        def run(array: Values, values: Values, threads: list[int]) -> None:
            for _, statement in parts:
                statement(array, values, [t for t in threads if holds(t)])

        if self.random.random() < 0.6:
            return braced(f"if ({test})", lines) if test else lines, run
        name = self.kernel.name("helper")
        head = f"__device__ void {name}(volatile unsigned *s, unsigned t, unsigned &v)"
        self.kernel.definitions += braced(head, [f"if (!({test})) return;"] * bool(test) + lines)
        return [f"{name}(s, t, v);"], run

    def statement(self, depth: int) -> tuple[list[str], Statement]:
        if depth and self.random.random() < 0.4:
            return self.block(depth - 1, self.random.randint(1, 3))
        return self.exchange()


def generate(seed: int, size: int) -> Case:
    generator = Generator(seed)
    kernel, choices = generator.kernel, generator.random
    kernel.definitions.append("__device__ unsigned words[2][Size];")
    kernel.body += choices.choice(
        [
            ["volatile __shared__ unsigned s[Size];"],
            ["__shared__ unsigned tile[Size];", "volatile unsigned *s = tile;"],
            ["volatile unsigned *s = words[blockIdx.x];"],
        ]
    )
    if choices.random() < 0.3:
        kernel.definitions.append("__device__ unsigned largest;")
        swap = "atomicCAS(&largest, seen, max(seen, v))"
        kernel.body.append(f"for (unsigned seen = 0, old; (old = {swap}) != seen;) seen = old;")
        kernel.body.append("__syncthreads();")
    lines, statement = generator.block(size - 1, choices.randint(2, 2 + size))
    kernel.body += ["s[t] = v >> 3;", *lines, "v += s[t];"]

    def step(values: Values) -> Values:
        array, values = [value >> 3 for value in values], values.copy()
        statement(array, values, list(range(len(values))))
        return [value + word for value, word in zip(values, array)]

    kernel.steps.append(step)
    return kernel.case()
