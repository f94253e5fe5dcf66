"""Builds the benchmark programs and runs them. programs/timing.h has their side of the exchange."""

import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
STARTED_TOGETHER = 10
TIME_LIMIT_SECONDS = 120


@dataclass(frozen=True)
class Build:
    name: str
    tool: str  # "nvcc", "cu2cl", or "opencl" for the same work in bare OpenCL calls
    compile: tuple[str, ...]
    folder: Path

    @property
    def binary(self) -> Path:
        return self.folder / f"{self.name}.{self.tool}"


@dataclass
class Measurement:
    device: str = ""
    checksum: float = 0
    tolerance: float = 0
    milliseconds: float | None = None  # None if the program was not built, or failed


def with_flags(source: Path) -> tuple[str, ...]:
    """The file, and the options of its line `// flags: ...`."""
    line = re.search(r"^// flags:(.*)$", source.read_text(), re.MULTILINE)
    return ("-O3", "-std=c++17", str(source), *(line[1].split() if line else []))


def cuda_build(name: str, tool: str, compiler: list[str], folder: Path) -> Build:
    return Build(name, tool, (*compiler, *with_flags(PROGRAMS / f"{name}.cu")), folder)


def native_builds(names: list[str], nvcc: str, folder: Path) -> list[Build]:
    return [cuda_build(name, "nvcc", [nvcc, "-arch=native"], folder) for name in names]


def ported_builds(names: list[str], tools: Path, folder: Path) -> list[Build]:
    builds = [cuda_build(name, "cu2cl", [str(tools / "cu2cl-nvcc")], folder) for name in names]
    for name in names:
        bare = PROGRAMS / f"{name}.cpp"
        if bare.exists():
            builds.append(Build(name, "opencl", ("c++", *with_flags(bare), "-lOpenCL"), folder))
    return builds


def build_one(build: Build) -> bool:
    build.folder.mkdir(parents=True, exist_ok=True)
    build.binary.unlink(missing_ok=True)
    try:
        subprocess.run([*build.compile, "-o", build.binary], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"{build.binary.name}: {error}", file=sys.stderr)
        return False
    return True


def build_all(builds: list[Build], jobs: int) -> bool:
    with ThreadPoolExecutor(jobs) as pool:
        return all(list(pool.map(build_one, builds)))


class Run:
    """A started program, which times its kernels once it is told to."""

    def __init__(self, binary: Path, small: bool) -> None:
        environment = {key: value for key, value in os.environ.items() if key != "BENCH_SMALL"}
        if small:
            environment["BENCH_SMALL"] = "1"
        self.result = Measurement()
        self.process = subprocess.Popen(
            [binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def read_until(self, last_key: str) -> None:
        assert self.process.stdout
        watchdog = threading.Timer(TIME_LIMIT_SECONDS, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        for line in self.process.stdout:
            key, _, value = line.strip().partition(" ")
            if key == "device":
                self.result.device = value
            elif key == "checksum":
                self.result.checksum, self.result.tolerance = map(float, value.split())
            elif key == "milliseconds":
                self.result.milliseconds = float(value)
            if key == last_key:
                break
        watchdog.cancel()

    def measure(self) -> Measurement:
        assert self.process.stdin
        self.process.stdin.close()
        self.read_until("")
        return self.result if self.process.wait() == 0 else Measurement()


def measure_all(builds: list[Build], small: bool) -> dict[Build, Measurement]:
    results = {build: Measurement() for build in builds}
    built = [build for build in builds if build.binary.exists()]
    for first in range(0, len(built), STARTED_TOGETHER):
        runs = {each: Run(each.binary, small) for each in built[first : first + STARTED_TOGETHER]}
        for run in runs.values():
            run.read_until("ready")
        results.update((build, run.measure()) for build, run in runs.items())
    return results
