"""Locks, flags and counts that threads of one block wait for. Any order gives the same result."""

import random

from blocks import Kernel, Values, predicate
from cases import Case, braced

SHAPES = [(32, 1), (64, 1), (40, 1), (5, 1), (16, 4)]
ACQUIRES = [
    "while (atomicCAS(LOCK, 0, 1) != 0) {}",
    "while (atomicExch(LOCK, 1)) {}",
    "while (atomicOr(LOCK, 1) & 1) __threadfence();",
    "{ unsigned old; do old = atomicCAS(LOCK, 0, t + 1); while (old); }",
    "for (;;) if (!*(volatile unsigned *)LOCK && !atomicCAS(LOCK, 0, 1)) break;",
    "for (bool got = false; !got;) got = atomicCAS(LOCK, 0, 1) == 0;",
    "{ LABEL: if (atomicExch(LOCK, 1)) goto LABEL; }",
]
RELEASES = ["atomicExch(LOCK, 0);", "*(volatile unsigned *)LOCK = 0;", "atomicAnd(LOCK, 0);"]
POLLS = ["atomicAdd(FLAG, 0)", "*(volatile unsigned *)FLAG", "atomicCAS(FLAG, 0, 0)"]
WAITS = [
    "while (POLL < GOAL) {}",
    "while (true) { unsigned seen = POLL; if (seen >= GOAL) break; }",
    "{ unsigned seen = 0; while (seen < GOAL) seen = POLL; }",
    "do __threadfence_block(); while (POLL < GOAL);",
]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.kernel = Kernel(seed, *self.random.choice(SHAPES))

    def zeros(self, volatile: bool = False) -> str:
        """An array with a word for each thread, in shared or in global memory."""
        name = self.kernel.name("words")
        pointer = f"{'volatile ' * volatile}unsigned *{name} = {name}_home"
        if self.random.random() < 0.5:
            self.kernel.body += [f"__shared__ unsigned {name}_home[Size];", f"{pointer};"]
        else:
            self.kernel.definitions.append(f"__device__ unsigned {name}_home[2][Size];")
            self.kernel.body.append(f"{pointer}[blockIdx.x];")
        self.kernel.body.append(f"{name}[t] = 0;")
        return name

    def maybe_called(self, code: str, word: str, address: str) -> str:
        code = code.replace("LABEL", self.kernel.name("again"))
        if self.random.random() < 0.6:
            return code.replace(word, f"({address})")
        name = self.kernel.name("helper")
        head = f"__device__ void {name}(unsigned *word, unsigned t)"
        self.kernel.definitions += braced(head, [code.replace(word, "word")])
        return f"{name}({address}, t);"

    def acquire(self, lock: str) -> list[str]:
        return [self.maybe_called(self.random.choice(ACQUIRES), "LOCK", lock), "__threadfence();"]

    def release(self, lock: str) -> list[str]:
        return ["__threadfence();", self.maybe_called(self.random.choice(RELEASES), "LOCK", lock)]

    def wait(self, flag: str, goal: str) -> list[str]:
        code = self.random.choice(WAITS).replace("POLL", self.random.choice(POLLS))
        return [self.maybe_called(code.replace("GOAL", goal), "FLAG", flag), "__threadfence();"]

    def add(self, lines: list[str]) -> None:
        self.kernel.body += ["__syncthreads();", *lines]

    def lock_for_each_thread(self) -> None:
        locks, sums, count = self.zeros(), self.zeros(volatile=True), self.random.randint(1, 4)
        lock, (test, takes_part) = f"{locks} + t % {count}", predicate(self.random)
        update = f"{sums}[t % {count}] = {sums}[t % {count}] + v;"
        form = self.random.randrange(4)
        if form == 0:
            inside = ["__threadfence();", update, *self.release(lock), "done = true;"]
            section = braced(
                "for (bool done = false; !done;)", braced(f"if (!atomicExch({lock}, 1))", inside)
            )
        elif form == 1:
            tickets = self.zeros()
            section = [f"unsigned ticket = atomicAdd({tickets} + t % {count}, 1);"]
            section += [f"while (atomicAdd({lock}, 0) != ticket) {{}}", "__threadfence();", update]
            section += ["__threadfence();", f"atomicAdd({lock}, 1);"]
        else:
            section = [*self.acquire(lock), update, *self.release(lock)]
        rounds, bound = self.random.choice([(1, "1"), (2, "2"), (3, "n")])
        section = braced(f"for (unsigned i = 0; i < {bound}; ++i)", section)
        self.add([*braced(f"if ({test})", section), "__syncthreads();"])
        self.kernel.body.append(f"v ^= {sums}[t % {count}];")

        def step(values: Values) -> Values:
            totals = [0] * count
            for t, value in enumerate(values):
                totals[t % count] += rounds * value * takes_part(t)
            return [value ^ totals[t % count] for t, value in enumerate(values)]

        self.kernel.steps.append(step)

    def lock_for_a_warp(self) -> None:
        lock, sums = self.zeros(), self.zeros(volatile=True)
        lanes = "__syncwarp(~0u >> (32 - min(32u, Size - t / 32 * 32)));"
        lines = [*braced("if (t % 32 == 0)", self.acquire(lock)), lanes]
        lines += [f"{sums}[t % 32] += v;", "__threadfence();", lanes]
        lines += [*braced("if (t % 32 == 0)", self.release(lock)), "__syncthreads();"]
        self.add([*lines, f"v += {sums}[t % 32];"])
        self.kernel.steps.append(lambda old: [v + sum(old[t % 32 :: 32]) for t, v in enumerate(old)])

    def chain_of_flags(self) -> None:
        flags, data = self.zeros(), self.zeros(volatile=True)
        distance = self.random.choice([1, 3, 16, 32, 33]) * self.random.choice([1, -1])
        other = f"(t + {distance})"
        receive = [*self.wait(f"{flags} + {other}", "1"), f"v = v * 3 + {data}[{other}];"]
        send = [f"{data}[t] = v;", "__threadfence();", f"atomicExch({flags} + t, 1);"]
        self.add([*braced(f"if ({other} < Size)", receive), *send])

        def step(values: Values) -> Values:
            values = values.copy()
            for t in sorted(range(len(values)), reverse=distance > 0):
                if 0 <= t + distance < len(values):
                    values[t] = values[t] * 3 + values[t + distance]
            return values

        self.kernel.steps.append(step)

    def count_of_arrivals(self) -> None:
        count, data = self.zeros(), self.zeros(volatile=True)
        arrive = [f"{data}[t] = v;", "__threadfence();", f"atomicAdd({count}, 1);"]
        self.add([*arrive, *self.wait(count, "Size"), f"v = v * 5 + {data}[Size - 1 - t];"])
        self.kernel.steps.append(lambda old: [v * 5 + old[-1 - t] for t, v in enumerate(old)])


def generate(seed: int, size: int) -> Case:
    generator = Generator(seed)
    kinds = [generator.lock_for_each_thread, generator.chain_of_flags] * 2
    kinds += [generator.lock_for_a_warp, generator.count_of_arrivals]
    for _ in range(generator.random.randint(1, size)):
        generator.random.choice(kinds)()
    return generator.kernel.case()
