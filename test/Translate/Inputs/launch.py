"""usage: launch.py FILE.cl BUILD_OPTIONS KERNEL ARGUMENT...

Runs one work-item of a kernel with PyOpenCL alone, and prints each `out` buffer on a line. An
argument is an int, `out` (a buffer of one int), `heap:BYTES` or `null`.
"""

import sys
from pathlib import Path

import numpy
import pyopencl  # type: ignore[import]


def main(path: str, options: str, kernel: str, *words: str) -> None:
    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))

    def argument(word: str) -> object:
        if word == "null":
            return None
        if word == "out":
            initial = bytes(4)
        elif word.startswith("heap:"):
            size = int(word.removeprefix("heap:"))
            initial = size.to_bytes(8, sys.byteorder).ljust(size, b"\0")
        else:
            return numpy.int32(word)
        return pyopencl.Buffer(queue.context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=initial)

    arguments = [argument(word) for word in words]
    program = pyopencl.Program(queue.context, Path(path).read_text()).build(options)
    getattr(program, kernel)(queue, (1,), (1,), *arguments)
    value = numpy.zeros(1, numpy.int32)
    for word, buffer in zip(words, arguments):
        if word == "out":
            pyopencl.enqueue_copy(queue, value, buffer)
            print(value[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
