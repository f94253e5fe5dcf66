#!/usr/bin/env python3
"""Hands function pointers and objects with virtual functions from one file's kernel to another's.

The files are built with -rdc=true, and each result is computed here. A seed always gives the same
case. `--seed N --count 1 --print` shows one.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

FILES = 3
ARGUMENT = 5

# In these, `$` is the seed, and `@` the arithmetic on `x` that the callee does. Each way has what
# all files share, what the giving file declares, what a third file declares, and the value given.
POINTERS = [
    ("", "__device__ long f$(T$ x) { return @; }", "", "f$"),
    (
        "",
        "static __device__ long f$(T$ x) { return @; }",
        "static __device__ long f$(T$) { return 0; }",
        "&f$",
    ),
    ("__device__ long f$(T$);", "", "__device__ long f$(T$ x) { return @; }", "f$"),
    ("template <class T> __device__ long f$(T x) { return @; }", "", "", "f$<T$>"),
    ("struct S$ { static __device__ long f(T$ x) { return @; } };", "", "", "S$::f"),
    ("", "", "", "[](T$ x) -> long { return @; }"),
    (
        "",
        "__device__ long f$(T$ x) { return @; } __device__ F$ table$[] = {nullptr, f$};",
        "",
        "table$[1]",
    ),
    (
        "__device__ F$ choose$();",
        "",
        "static __device__ long f$(T$ x) { return @; } __device__ F$ choose$() { return f$; }",
        "choose$()",
    ),
    ("", "static __device__ int zero$; __device__ long f$(T$ x) { return zero$ + @; }", "", "f$"),
]
DERIVED = "struct D$ : B$ { __device__ long f(T$ x) const override { return @; } };"
OBJECTS = [
    ("", DERIVED, "", "new D$"),
    (DERIVED, "", "", "new D$"),
    ("", "namespace { " + DERIVED + " }", "", "new D$"),
    ("", DERIVED + " struct E$ : D$ { int more = 1; };", "", "new E$"),
    (
        "__device__ B$ *make$();",
        "",
        DERIVED + " __device__ B$ *make$() { return new D$; }",
        "make$()",
    ),
    (
        "struct D$ : B$ { __device__ long f(T$) const override; };",
        "",
        "__device__ long D$::f(T$ x) const { return @; }",
        "new D$",
    ),
    (
        "",
        "struct A$ { long zero = 0; __device__ virtual void g() {} };"
        " struct D$ : A$, B$ { __device__ long f(T$ x) const override { return zero + @; } };",
        "",
        "new D$",
    ),
]
BASE = (
    "struct B$ { __device__ virtual long f(T$) const { return -1; } __device__ virtual ~B$() {} };"
)


@dataclass(frozen=True)
class Case:
    seed: int
    shared: str
    # For each file: its declarations, the statements that give, and those that take.
    files: list[tuple[str, str, str]]
    expected: int


def generate(seed: int) -> Case:
    chosen = random.Random(seed)
    giver, taker, third = chosen.sample(range(FILES), 3)
    factor, addend = chosen.randrange(2, 50), chosen.randrange(1000)
    parameter = chosen.choice(["int", "long", "unsigned", "short"])
    if chosen.random() < 0.5:
        shared, given, aside, value = chosen.choice(POINTERS)
        shared = "typedef long (*F$)(T$); " + shared
        slot, own = "F$", "static __device__ long own$(T$) { return -2; }"
        take = "*out++ = (x < 0 ? own$ : held)(x);"
    else:
        shared, given, aside, value = chosen.choice(OBJECTS)
        shared = BASE + shared
        slot, own = "B$ *", ""
        take = "*out++ = held->f(x); delete held;"

    def filled(text: str) -> str:
        return text.replace("@", f"x * {factor} + {addend}").replace("$", str(seed))

    place = f"*({slot} *)(slots + SLOT)"
    files = {
        giver: (given, f"{place} = {value};", ""),
        taker: (own, "", f"{{ auto held = {place}; long *out = results + SLOT; {take} }}"),
        third: (aside, "", ""),
    }
    parts = [(filled(a), filled(b), filled(c)) for _, (a, b, c) in sorted(files.items())]
    shared = filled(f"typedef {parameter} T$; {shared}")
    return Case(seed, shared, parts, ARGUMENT * factor + addend)


def source_of(file: int, cases: list[Case]) -> str:
    def part(which: int) -> list[str]:
        return [case.files[file][which].replace("SLOT", str(i)) for i, case in enumerate(cases)]

    lines = [case.shared for case in cases] + part(0)
    lines += [f"__global__ void give{file}(void **slots) {{", *part(1), "}"]
    lines += [f"__global__ void take{file}(void **slots, long *results, int x) {{", *part(2), "}"]
    if file == 0:
        lines.append("#include <cstdio>")
        for other in range(1, FILES):
            lines.append(f"__global__ void give{other}(void **);")
            lines.append(f"__global__ void take{other}(void **, long *, int);")
        lines += [
            "int main() {",
            f"void **slots; cudaMalloc(&slots, 8 * {len(cases)});",
            f"long *results; cudaMallocManaged(&results, 8 * {len(cases)});",
            *(f"give{i}<<<1, 1>>>(slots);" for i in range(FILES)),
            *(f"take{i}<<<1, 1>>>(slots, results, {ARGUMENT});" for i in range(FILES)),
            "cudaDeviceSynchronize();",
            f'for (int i = 0; i < {len(cases)}; ++i) printf("%ld\\n", results[i]);',
            "}",
        ]
    return "".join(line + "\n" for line in lines if line)


def results_of(cases: list[Case], folder: Path) -> list[int]:
    paths = [folder / f"file{file}.cu" for file in range(FILES)]
    for file, path in enumerate(paths):
        path.write_text(source_of(file, cases))
    binary = folder / "cases"
    subprocess.run(["cu2cl-nvcc", "-w", "-rdc=true", *paths, "-o", binary], check=True, timeout=300)
    ran = subprocess.run([binary], stdout=subprocess.PIPE, text=True, check=True, timeout=300)
    return [int(line) for line in ran.stdout.split()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many seeds")
    parser.add_argument("--batch", type=int, default=50, help="cases in one program")
    parser.add_argument("--print", action="store_true", help="print the files and stop")
    options = parser.parse_args()
    cases = [generate(seed) for seed in range(options.seed, options.seed + options.count)]
    if options.print:
        print(*(f"// file{file}.cu\n{source_of(file, cases)}" for file in range(FILES)), sep="\n")
        return 0

    passed = 0
    with tempfile.TemporaryDirectory() as scratch:
        for start in range(0, len(cases), options.batch):
            batch = cases[start : start + options.batch]
            for case, got in zip(batch, results_of(batch, Path(scratch))):
                if got == case.expected:
                    passed += 1
                else:
                    print(f"FAIL seed {case.seed}: expected {case.expected}, got {got}", flush=True)
    print(f"{passed} passed, {len(cases) - passed} failed")
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
