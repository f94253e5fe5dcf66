#!/usr/bin/env python3
"""Generates random CUDA programs, runs them through cu2cl-nvcc and compares with a reference.

  convergence  nests of branches, loops, returns, barriers and shuffles, against an interpreter
  phases       values kept across barriers that all threads reach, against C++ coroutines
  guards       the same, under branches and returns that the whole block takes alike
  waiting      locks, flags and counts that threads wait for, against their arithmetic
  lockstep     volatile exchanges within a warp, against a run in lockstep
  meetings     warp operations that lanes reach by different ways, against each lane's trace
  pointers     null pointers, and pointers into any address space, against C++
  objects      references, classes, lifetimes, evaluation order and address spaces, against C++
  csmith       csmith's C programs, against C++

A seed always gives the same case. `--seed N --count 1 --print` shows one that failed.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import convergence
import csmith
import lockstep
import meetings
import objects
import guards
import phases
import pointers
import waiting
from cases import Case

GENERATORS: dict[str, Callable[[int, int], Case]] = {
    "convergence": convergence.generate,
    "phases": phases.generate,
    "guards": guards.generate,
    "waiting": waiting.generate,
    "lockstep": lockstep.generate,
    "meetings": meetings.generate,
    "pointers": pointers.generate,
    "objects": objects.generate,
    "csmith": csmith.generate,
}
# The generators whose programs have another's fixed parts.
FRAMES = dict.fromkeys(["guards", "waiting", "lockstep", "meetings", "pointers"], "phases")
INPUTS = Path(__file__).resolve().parent / "Inputs"
REFERENCE_SECONDS = 1


class Failure(Exception):
    pass


def program(kind: str, cases: list[Case]) -> str:
    """Builds are slow, so one program holds many cases. Its arguments are the seeds to run."""
    parts = [(INPUTS / name).read_text() for name in ("harness.h", f"{FRAMES.get(kind, kind)}.h")]
    for case in cases:
        parts.append(f"namespace case{case.seed} {{\n{case.source}\n}}\n")
    table = ", ".join(f"{{{case.seed}, case{case.seed}::result}}" for case in cases)
    parts.append(f"int main(int, char **argv) {{ return runCases({{{table}}}, argv + 1); }}\n")
    return "\n".join(parts)


def call(step: str, command: list[str], seconds: int) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{step} took over {seconds} s") from None
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [""]
        cause = next((line for line in lines if "error" in line), lines[-1])
        raise Failure(f"{step} ended with status {done.returncode}: {cause}")
    return done.stdout


class Runner:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch

    def build(self, compiler: list[str], cases: list[Case]) -> str:
        source, binary = self.scratch / "cases.cu", self.scratch / "cases"
        source.write_text(program(self.options.kind, cases))
        flags = ["-std=c++17", "-w", str(source), "-o", str(binary)]
        call(compiler[0], compiler + flags, self.options.timeout)
        return str(binary)

    def with_answers(self, cases: list[Case]) -> list[Case]:
        """Leaves out the cases whose reference does not finish, as some of csmith's do not."""
        if all(case.expected is not None for case in cases):
            return cases
        binary = self.build([self.options.cxx, "-x", "c++", "-Wno-narrowing"], cases)
        answered = []
        for case in cases:
            try:
                printed = call("the reference", [binary, str(case.seed)], REFERENCE_SECONDS)
                answered.append(Case(case.seed, case.source, int(printed)))
            except Failure as failure:
                print(f"SKIP seed {case.seed}: {failure}", flush=True)
        return answered

    def check(self, binary: str, cases: list[Case]) -> dict[int, str]:
        try:
            seeds = [str(case.seed) for case in cases]
            printed = call("the program", [binary, *seeds], self.options.timeout).split()
            if len(printed) != len(cases):
                raise Failure(f"the program printed {len(printed)} results")
        except Failure as failure:
            return self.halve(cases, failure, lambda half: self.check(binary, half))
        return {
            case.seed: f"expected {case.expected}, got {result}"
            for case, result in zip(cases, printed)
            if result != str(case.expected)
        }

    def failures(self, cases: list[Case]) -> dict[int, str]:
        """Says why, for each seed that fails."""
        try:
            binary = self.build([self.options.nvcc], cases)
        except Failure as failure:
            return self.halve(cases, failure, self.failures)
        return self.check(binary, cases)

    @staticmethod
    def halve(
        cases: list[Case], failure: Failure, retry: Callable[[list[Case]], dict[int, str]]
    ) -> dict[int, str]:
        if len(cases) > 1:
            middle = len(cases) // 2
            if found := retry(cases[:middle]) | retry(cases[middle:]):
                return found
        together = " (only in this batch)" if len(cases) > 1 else ""
        return {case.seed: f"{failure}{together}" for case in cases}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=GENERATORS)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=10, help="how many seeds")
    parser.add_argument("--batch", type=int, default=10, help="cases in one program")
    parser.add_argument("--size", type=int, default=3, help="1 gives the smallest cases")
    parser.add_argument("--print", action="store_true", help="print the program and stop")
    parser.add_argument("--nvcc", default="cu2cl-nvcc", help="the compiler under test")
    # g++ 12 does not always evaluate the right side of `+=` first, as C++17 requires.
    parser.add_argument("--cxx", default="clang++", help="the reference's compiler")
    parser.add_argument("--timeout", type=int, default=300, help="seconds for a build or a run")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    generate = GENERATORS[options.kind]
    seeds = range(options.seed, options.seed + options.count)
    if options.print:
        print(program(options.kind, [generate(seed, options.size) for seed in seeds]))
        return 0
    ran = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(options, Path(scratch))
        for start in range(0, len(seeds), options.batch):
            batch = seeds[start : start + options.batch]
            cases = runner.with_answers([generate(seed, options.size) for seed in batch])
            failures = runner.failures(cases) if cases else {}
            for seed, reason in failures.items():
                print(f"FAIL seed {seed}: {reason}", flush=True)
            ran += len(cases)
            failed += len(failures)
    print(f"{ran - failed} passed, {failed} failed, {len(seeds) - ran} skipped")
    return 0 if ran and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
