"""Times translation against `nvcc -ptx`, and as the number of kernels grows."""

import os
import statistics
import subprocess
import time
from pathlib import Path

KERNEL = """
__device__ float weigh{n}(const float *row, int i) {{ return row[i] * {n}.5f + row[i + 1]; }}
__global__ void kernel{n}(const float *in, float *out, int count) {{
  __shared__ float tile[129];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i < count ? in[i] : 0;
  __syncthreads();
  if (i < count)
    out[i] = weigh{n}(tile, threadIdx.x) + weigh{n}(in, i);
}}
"""

POINTERS = "int *a, int *b, int *c, int *d, int *e, int *f"


def chain(helpers: int) -> str:
    """Each helper calls the one before it with its pointers in new orders and address spaces."""
    lines = [f"__device__ int link0({POINTERS}) {{ return *a + *b + *c + *d + *e + *f; }}"]
    for n in range(helpers - 1):
        calls = f"link{n}(b, c, d, e, f, a) + link{n}(b, a, c, d, e, f) + link{n}(&own, b, c, d, e, f)"
        lines.append(f"__device__ int link{n + 1}({POINTERS}) {{ int own = *a; return {calls}; }}")
    start = f"*g = link{helpers - 1}(g, s, &p, g + 1, s + 1, &p);"
    lines.append(f"__global__ void k(int *g) {{ __shared__ int s[2]; int p = 1; {start} }}")
    return "\n".join(lines)


def cost(command: list[str], repeats: int) -> tuple[float, float]:
    """The median of a command's seconds, and its peak megabytes."""
    seconds, megabytes = [], 0.0
    for _ in range(repeats):
        start = time.perf_counter()
        with subprocess.Popen(command) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        seconds.append(time.perf_counter() - start)
        megabytes = max(megabytes, usage.ru_maxrss / 1024)
    return statistics.median(seconds), megabytes


class Timer:
    def __init__(self, cu2cl: Path, nvcc: str | None, scratch: Path) -> None:
        self.cu2cl, self.nvcc, self.scratch = cu2cl, nvcc, scratch
        self.output = ["-o", str(scratch / "output")]

    def generate(self, kernels: int) -> Path:
        source = self.scratch / f"no-includes-{kernels}.cu"
        source.write_text("".join(KERNEL.format(n=n) for n in range(kernels)))
        return source

    def translate(self, source: Path, repeats: int) -> tuple[float, float]:
        return cost([str(self.cu2cl), "--no-validate", str(source), *self.output], repeats)

    def compare(self, source: Path, repeats: int) -> float | None:
        """Prints a row, and returns how many times as fast as nvcc translation is."""
        ours, _ = self.translate(source, repeats)
        row = f"{source.name:28}{ours * 1000:10.0f}"
        if not self.nvcc:
            print(row)
            return None
        theirs, _ = cost([self.nvcc, "-ptx", str(source), *self.output], repeats)
        print(f"{row}{theirs * 1000:10.0f}{theirs / ours:10.1f}")
        return theirs / ours

    def scaling(self) -> None:
        few, _ = self.translate(self.generate(300), 3)
        many, megabytes = self.translate(self.generate(3000), 3)
        print(f"300 kernels: {few:.2f} s")
        print(f"3,000 kernels: {many:.2f} s, {many / few:.1f} times as long, {megabytes:.0f} MB")
        source = self.scratch / "chain.cu"
        source.write_text(chain(30))
        print(f"30 helpers with 6 pointers each: {self.translate(source, 3)[0]:.2f} s")


def measure(cu2cl: Path, nvcc: str | None, files: list[Path], scratch: Path) -> bool:
    timer = Timer(cu2cl, nvcc, scratch)
    print(f"{'file':28}{'cu2cl ms':>10}{'nvcc ms':>10}{'speed-up':>10}")
    try:
        timer.compare(timer.generate(1), 7)
        speedups = [speedup for source in files if (speedup := timer.compare(source, 3))]
        if speedups:
            print(f"{'median of files with includes':48}{statistics.median(speedups):10.1f}")
        timer.scaling()
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"failed: {error}")
        return False
    return True
