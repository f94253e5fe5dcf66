"""Pointers that are null, or in any address space, as the data decide; against plain C++."""

import random

from cases import Case, braced

DEFINITIONS = """\
__device__ unsigned words[2][4][4];
struct Holder { unsigned *pointer; };
__device__ unsigned *either(unsigned *a, unsigned *b) { return a ? a : b; }
__device__ unsigned *unless(unsigned *p, bool hidden) { if (hidden) return nullptr; return p; }
__device__ unsigned peek(const unsigned *p) { return p == nullptr ? 77 : *p; }"""
ARRAYS = ["tile[t]", "own", "words[blockIdx.x][t]"]
VARIABLES = ["p", "q", "r", "held.pointer", "list[0]", "list[v & 1]"]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        # With fewer spaces, some pointers stay plain and are tagged only where they meet others.
        self.homes = {
            name: self.random.sample(ARRAYS, self.random.choice([1, 1, 2, 3])) for name in VARIABLES
        }

    def bit(self) -> str:
        return f"(v >> {self.random.randint(8, 24)} & 1)"

    def pointer(self, name: str, depth: int = 2) -> str:
        if depth == 0 or self.random.random() < 0.3:
            address = f"&{self.random.choice(self.homes[name])}[{self.random.choice('0013')}]"
            others = ["(unsigned *)nullptr", self.random.choice(VARIABLES)]
            return self.random.choice([address, address, *others])
        a, b = self.pointer(name, depth - 1), self.pointer(name, depth - 1)
        return self.random.choice(
            [
                f"({self.bit()} ? {a} : {b})",
                f"either({a}, {b})",
                f"unless({a}, {self.bit()})",
                f"(unsigned *)(void *){a}",
                f"Holder{{{a}}}.pointer",
            ]
        )

    def statement(self) -> str:
        a, b = self.random.sample(VARIABLES, 2)
        if self.random.random() < 0.4:
            return f"{a} = {self.pointer(a)};"
        if self.random.random() < 0.2:
            return f"if ({a}) *{a} += v;"
        seen = [f"!{a}", f"({a} != 0)", f"({a} == {b})", f"(bool){a}", f"peek({a})"]
        seen += [f"({a} && {b} ? *{a} - *{b} : 5)", f"((size_t){a} == 0)"]
        seen += [f"({a} == {self.pointer(b, 1)})"]
        return f"v = v * 69069 + {self.random.choice(seen)};"


def generate(seed: int, size: int) -> Case:
    generator = Generator(seed)
    body = [
        "__shared__ unsigned tile[4][4];",
        "unsigned t = threadIdx.x, v = memory[blockIdx.x * 4 + t], own[4];",
        "for (unsigned i = 0; i < 4; ++i)",
        "  tile[t][i] = v + i, own[i] = v * i, words[blockIdx.x][t][i] = v >> i;",
        "unsigned *p = nullptr, *q = 0, *r = NULL, *list[2] = {};",
        "Holder held = {};",
        *braced(
            "for (unsigned i = 0; i < n; ++i)", [generator.statement() for _ in range(8 * size)]
        ),
        "for (unsigned i = 0; i < 4; ++i)",
        "  v = v * 31 + tile[t][i] + 3 * own[i] + 5 * words[blockIdx.x][t][i];",
        "memory[blockIdx.x * 4 + t] = v;",
    ]
    lines = [
        DEFINITIONS,
        *braced("__global__ void run(unsigned *memory, unsigned n)", body),
        "unsigned result() { return runTwoBlocks<run, 4, 1>(3); }",
    ]
    return Case(seed, "\n".join(lines))
