"""The frame of a case whose answer Python computes: two blocks, and a value `v` in each thread."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from cases import Case, braced

WORD = 2**32
Values = list[int]
Predicate = tuple[str, Callable[[int], bool]]


@dataclass
class Kernel:
    """Each step is a function from one block's values to their next ones."""

    seed: int
    width: int
    height: int = 1
    definitions: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    steps: list[Callable[[Values], Values]] = field(default_factory=list)
    names: int = 0

    @property
    def size(self) -> int:
        return self.width * self.height

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def answer(self) -> int:
        """Follows runTwoBlocks in Inputs/phases.h."""
        total, words = 0, []
        for _ in range(2 * self.size):
            total = (total * 69069 + 1) % WORD
            words.append(total)
        for values in (words[: self.size], words[self.size :]):
            for step in self.steps:
                values = [value % WORD for value in step(values)]
            for value in values:
                total = (total * 1000003 + value) % WORD
        return total

    def case(self) -> Case:
        body = [
            "unsigned t = threadIdx.y * blockDim.x + threadIdx.x;",
            "unsigned v = memory[blockIdx.x * Size + t];",
            *self.body,
            "memory[blockIdx.x * Size + t] = v;",
        ]
        lines = [
            f"constexpr unsigned Size = {self.size};",
            *self.definitions,
            *braced("__global__ void run(unsigned *memory, unsigned n)", body),
            f"unsigned result() {{ return runTwoBlocks<run, {self.width}, {self.height}>(3); }}",
        ]
        return Case(self.seed, "\n".join(lines), self.answer())


def predicate(choices: random.Random) -> Predicate:
    """A test of the thread's number `t` that parts the lanes of a warp."""
    k, bits = choices.randint(2, 19), choices.getrandbits(32)
    tests: list[Predicate] = [
        (f"t % 32 < {k}", lambda t: t % 32 < k),
        (f"t % {k}", lambda t: t % k != 0),
        (f"t & {k}", lambda t: t & k != 0),
        (f"{bits}u >> t % 32 & 1", lambda t: bits >> t % 32 & 1 == 1),
    ]
    return choices.choice(tests)
