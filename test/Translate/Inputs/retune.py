"""usage: retune.py FILE.cu MACRO=VALUE...

Says of each macro whether the OpenCL C lets -D change it. With all those changed at once, the
kernel `run(int *out)` must then compute what it does when the CUDA is compiled with the same -D.
"""

import subprocess
import sys

import numpy
import pyopencl  # type: ignore[import]


def translate(path: str, flags: list[str]) -> str:
    command = ["cu2cl", path, "--no-validate", "-o", "-", *flags]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def accepts(code: str, flag: str) -> bool:
    command = ["clang", "-E", "-x", "c", "-", flag]
    errors = subprocess.run(command, input=code, capture_output=True, text=True).stderr
    return "error:" not in errors


def run(queue: pyopencl.CommandQueue, code: str, flags: list[str]) -> list[int]:
    out = numpy.zeros(64, numpy.int32)
    memory = pyopencl.Buffer(queue.context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=out)
    pyopencl.Program(queue.context, code).build(flags).run(queue, (1,), (1,), memory)
    pyopencl.enqueue_copy(queue, out, memory)
    return [int(value) for value in out]


def main(path: str, *definitions: str) -> int:
    code = translate(path, [])
    free = []
    for definition in definitions:
        name = definition.split("=")[0]
        if accepts(code, "-D" + definition):
            free.append("-D" + definition)
            print(name, "retunes")
        else:
            print(name, "is fixed")
    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    results = zip(run(queue, code, free), run(queue, translate(path, free), []))
    wrong = [(index, pair) for index, pair in enumerate(results) if pair[0] != pair[1]]
    for index, (found, wanted) in wrong:
        print(f"out[{index}] is {found}, not {wanted}", file=sys.stderr)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
