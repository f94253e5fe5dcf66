#!/usr/bin/env python3
"""Retunes the macros of random kernels when their OpenCL C is built.

With a -D, the OpenCL C must either not build, or compute what the same source does as plain C++
with that -D. A seed always gives the same case. `--seed N --count 1 --print` shows one.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy
import pyopencl  # type: ignore[import]

PREAMBLE = """
#include <type_traits>
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define QUOTE_(a) #a
#define QUOTE(a) QUOTE_(a)
__device__ int which(int) { return 1; }
__device__ int which(unsigned) { return 2; }
__device__ int which(long) { return 3; }
__device__ int which(float) { return 4; }
__device__ int which(double) { return 5; }
template <class T> __device__ long halved(T x) { return x / 2 * 4; }
template <class T, int N> __device__ int lengthOf(T (&)[N]) { return N; }
template <int N> struct Number { static const int value = N; };
__host__ __device__ constexpr int tripled(int x) { return 3 * x; }
struct Seven { int value = 7; };
"""
AS_PLAIN_CXX = "#include <cstdio>\n#define __host__\n#define __device__\n#define __global__\n"

# In these, `@` is the macro and `$` makes a name unique. A use is declarations, then statements
# that change `sum`. `x` is 5, which no compiler knows.
DEFAULTS = [
    "#ifndef @\n#define @{}\n#endif",
    "#ifndef @\n#define @{}\n#endif",
    "#if !defined(@)\n#define @{}\n#endif",
    "#ifdef @\n#else\n#define @{}\n#endif",
]
REDEFINITIONS = ["#undef @\n#define @ 3", "#undef @\n#ifndef @\n#define @ 3\n#endif"]
NUMBER_USES = [
    ("", "sum += x * @;"),
    ("", "sum += 100 / @ * x;"),
    ("", "sum += (@) * 3 - -@;"),
    ("", "auto s$ = @; sum += s$ * 4;"),
    ("", "decltype(@) s$ = -1; sum += s$ < 0;"),
    ("", "sum += int(@) * x + (float)@ / 4 * 8;"),
    ("", "sum += which(@) + sizeof(@);"),
    ("", "sum += halved(@);"),
    ("", "sum += x - 6 < @;"),
    ("const float c$ = @;", "sum += 64 / c$ * x;"),
    ("__device__ const float t$[] = {1, @};", "sum += t$[x - 4] * 4;"),
    ("struct S$ { float f = @; };", "sum += S$().f * 4;"),
    ("struct S$ { typedef decltype(@) T; };", "sum += S$::T(2.5) * 4;"),
    (
        "__device__ float f$(float y = @); __device__ float f$(float y) { return y; }",
        "sum += 4 * f$();",
    ),
]
INTEGER_USES = NUMBER_USES + [
    ("", "for (int i = 0; i < @; ++i) sum += i;"),
    ("", "sum += (x + 1u) << @;"),
    ("", "int a$[@] = {1}; for (int v : a$) sum += v + 1;"),
    ("", "int a$[@]; sum += lengthOf(a$);"),
    ("", "int a$[@]; decltype(a$) b$; sum += sizeof b$;"),
    ("", "int a$[2][@]; auto r$ = a$; sum += (char *)(r$ + 1) - (char *)r$;"),
    ("", "Seven a$[@] = {{1}, {2}}; sum += a$[@ - 1].value;"),
    ("", "const int n$ = @ + 1; int a$[n$ * 2]; sum += sizeof a$;"),
    ("", "switch (x - 1) { case @: sum += 9; }"),
    ("", "sum += Number<@>::value;"),
    ("", "if constexpr (@ > 3) sum += 9;"),
    ("", "constexpr int n$ = tripled(@); sum += n$;"),
    ("", "sum += JOIN(@, 0) + sizeof QUOTE(@);"),
    ("", "\n#if @ > 3\nsum += 9;\n#endif\n"),
    ("", "\n#if @ - 7 < 0\nsum += 9;\n#endif\n"),
    ("#if @ > 3\n#define K$ 9\n#else\n#define K$ 2\n#endif", "sum += K$;"),
    ("#define K$ (@ * 2)", "sum += K$ + x;"),
    ("enum { A$ = @, B$ };", "sum += B$;"),
    ("const int c$ = @;", "sum += c$ * x;"),
    (
        "const int c$ = @; struct S$ { unsigned bits : c$; };",
        "S$ s$; s$.bits = ~x; sum += c$ + s$.bits;",
    ),
    ("const int c$ = @; struct S$ { char a[c$]; ~S$(); };", "sum += c$ + 8 * sizeof(S$);"),
    ("typedef int Row$[@];", "Row$ r$; sum += sizeof r$ + tripled(sizeof(Row$));"),
    ("typedef int Row$[@];", "Row$ r$; constexpr int n$ = tripled(sizeof(Row$)); sum += n$;"),
    ("template <class T> using Row$ = T[@];", "Row$<int> r$; sum += sizeof r$;"),
    ("struct S$ { int a[@]; };", "S$ s$; sum += sizeof s$;"),
    ("struct S$ : Number<@> {};", "sum += S$::value;"),
    ("struct Host$ { int a[@]; }; int host$[@]; void use$(int (*)[@]) {}", "sum += x * @;"),
]
FLAG_USES = [
    ("", "\n#ifdef @\nsum += 9;\n#endif\n"),
    ("", "\n#ifndef @\nsum += 9;\n#endif\n"),
    ("", "\n#if @\nsum += 9;\n#endif\n"),
    ("", "\n#if 0\n#elif defined @ && 1\nsum += 9;\n#endif\n"),
    ("#define ON$ (@ + 0)", "\n#if ON$\nsum += 9;\n#endif\n"),
    ("#ifdef @\n#define K$ 9\n#else\n#define K$ 2\n#endif", "sum += K$;"),
    ("#ifdef @\n#define ON$\n#endif", "\n#ifdef ON$\nsum += 9;\n#endif\n"),
    ("#ifdef @\n#define K$ 9\n#endif\n#ifndef K$\n#define K$ 2\n#endif", "sum += K$;"),
    ("const int k$ = 2;\n#ifdef @\n#define k$ 9\n#endif", "sum += k$;"),
    ("#ifdef @\ntypedef char *P$;\n#else\ntypedef int *P$;\n#endif", "P$ p$; sum += sizeof *p$;"),
    ("struct S$ {\nint a;\n#ifdef @\nint b;\n#endif\n};", "sum += sizeof(S$);"),
    ("enum {\n#ifdef @\nA$,\n#endif\nB$ };", "sum += B$;"),
    (
        "#ifdef @\n#pragma pack(1)\n#endif\nstruct S$ { char a; int b; };\n#pragma pack()",
        "sum += sizeof(S$);",
    ),
    (
        "__device__ int f$(long) { return 2; }\n"
        "#ifdef @\n__device__ int f$(int) { return 9; }\n#endif",
        "sum += f$(x);",
    ),
    ("#ifdef @\nint host$;\n#endif\nvoid use$() {\n#ifdef @\n++host$;\n#endif\n}", "sum += x;"),
]
TYPE_USES = [
    ("", "sum += @(x * 60.5);"),
    ("typedef @ *P$;", "P$ p$; sum += sizeof *p$;"),
    ("struct S$ { typedef @ T; };", "sum += S$::T(x * 60.5);"),
    ("enum E$ : @ {};", "sum += sizeof(E$);"),
    ("__device__ @ f$(int y) { return y * 60; }", "sum += f$(x);"),
]
FUNCTION_USES = [("", "sum += @(x, 3);"), ("const int c$ = @(4, 3);", "sum += c$;")]
PREFIX_USES = [("", "sum += @ x;"), ("@ char c$ = -1;", "sum += sizeof(c$) + (decltype(c$))-1;")]


@dataclass(frozen=True)
class Kind:
    default: str | None
    retuned: list[str]
    uses: list[tuple[str, str]]


INTEGERS = Kind(" 2", "=4 =5 =6 =3 =2 =2u =2L =4.5f =1+1 =2|4".split(), INTEGER_USES)
KINDS = [
    INTEGERS,
    INTEGERS,
    INTEGERS,
    Kind(" 2.0f", ["=2.5f", "=4.0f", "=(0.5f*8)", "=3", "=2.5", "=1.0f+1"], NUMBER_USES),
    Kind(None, ["", "=0", "=2"], FLAG_USES),
    Kind(None, ["", "=0", "=2"], FLAG_USES),
    Kind(" int", ["=char", "=short"], TYPE_USES),
    Kind("(a, b) ((a) + (b))", ["(a,b)=a*b"], FUNCTION_USES),
    Kind("", ["=-"], PREFIX_USES[:1]),
    Kind("", ["=unsigned"], PREFIX_USES[1:]),
]


@dataclass(frozen=True)
class Case:
    seed: int
    source: str
    option: str


def generate(seed: int) -> Case:
    chosen = random.Random(seed)
    kind = chosen.choice(KINDS)
    declarations, statements = [], []
    if kind.default is not None:
        declarations.append(chosen.choice(DEFAULTS).format(kind.default))
    if kind is INTEGERS and chosen.random() < 0.15:
        declarations.append(chosen.choice(REDEFINITIONS))
    for index in range(chosen.choice([1, 1, 2, 3])):
        before, inside = (text.replace("$", f"{seed}_{index}") for text in chosen.choice(kind.uses))
        declarations.append(before)
        statements.append(inside + " sum *= 3;")
    function = [f"__device__ long case{seed}(int x) {{ long sum = 0;", *statements, "return sum; }"]
    macro = f"TUNED_{seed}"
    source = "\n".join(declarations + function).replace("@", macro)
    return Case(seed, source, f"-D{macro}{chosen.choice(kind.retuned)}")


def program(cases: list[Case]) -> str:
    calls = "".join(f"  out[{i}] = case{case.seed}(x);\n" for i, case in enumerate(cases))
    kernel = f"__global__ void run(long *out, int x) {{\n{calls}}}\n"
    return "\n".join([PREAMBLE, *(case.source for case in cases), kernel])


def output_of(command: list[str], given: str = "") -> str:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True, timeout=300
    ).stdout


def accepted(code: str, cases: list[Case]) -> list[Case]:
    """The cases whose options the OpenCL C builds with. A refusal must name its macro."""
    while True:
        command = "clang -x cl -cl-std=CL1.2 -fsyntax-only -w -ferror-limit=0 -".split()
        built = subprocess.run(
            command + [case.option for case in cases], input=code, capture_output=True, text=True
        )
        if built.returncode == 0:
            return cases
        stopped = {int(seed) for seed in re.findall(r"TUNED_(\d+)", built.stderr)}
        if not stopped & {case.seed for case in cases}:
            sys.exit(built.stderr)
        cases = [case for case in cases if case.seed not in stopped]


def on_device(queue: pyopencl.CommandQueue, code: str, options: list[str], count: int) -> list[int]:
    out = numpy.zeros(count, numpy.int64)
    memory = pyopencl.Buffer(queue.context, pyopencl.mem_flags.WRITE_ONLY, out.nbytes)
    built = pyopencl.Program(queue.context, code).build(["-w", *options])
    built.run(queue, (1,), (1,), memory, numpy.int32(5))
    pyopencl.enqueue_copy(queue, out, memory)
    return [int(value) for value in out]


def on_host(source: str, options: list[str], count: int, binary: Path) -> list[int]:
    main = f'int main() {{ long o[{count}]; run(o, 5); for (long v : o) printf("%ld\\n", v); }}'
    compiler = [*"clang++ -x c++ -std=c++17 -w -Wno-narrowing - -o".split(), str(binary)]
    output_of(compiler + options, AS_PLAIN_CXX + source + main)
    return [int(line) for line in output_of([str(binary)]).split()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--batch", type=int, default=100, help="cases in one program")
    parser.add_argument("--print", action="store_true", help="print the cases and stop")
    options = parser.parse_args()
    cases = [generate(seed) for seed in range(options.seed, options.seed + options.count)]
    if options.print:
        print(program(cases), "//", *(case.option for case in cases))
        return 0

    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    retuned = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "cases.cu"
        for start in range(0, len(cases), options.batch):
            batch = cases[start : start + options.batch]
            path.write_text(program(batch))
            code = output_of(["cu2cl", "--no-validate", str(path), "-o", "-"])
            flags = [case.option for case in accepted(code, batch)]
            found = on_device(queue, code, flags, len(batch))
            wanted = on_host(program(batch), flags, len(batch), path.with_suffix(""))
            retuned += len(flags)
            for case, got, expected in zip(batch, found, wanted):
                if got != expected:
                    print(f"FAIL seed {case.seed}: expected {expected}, got {got}", flush=True)
                    failed += 1
    print(f"{retuned} built, {len(cases) - retuned} stopped, {failed} failed")
    return 1 if failed or not retuned else 0


if __name__ == "__main__":
    sys.exit(main())
