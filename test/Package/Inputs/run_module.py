"""Runs sums.cu's kernel from a SPIR-V module. Without a module, says whether a device takes one."""

import struct
import sys
from pathlib import Path

import pyopencl as cl  # type: ignore[import]

devices = [
    device
    for platform in cl.get_platforms()
    for device in platform.get_devices()
    if "cl_khr_il_program" in device.extensions
]
if len(sys.argv) == 1:
    sys.exit(0 if devices else 1)

context = cl.Context(devices[:1])
queue = cl.CommandQueue(context)
# PyOpenCL knows a module from source by its magic number.
program = cl.Program(context, Path(sys.argv[1]).read_bytes()).build()
totals = bytearray(8)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=totals)
program.sums(queue, (128,), (64,), buffer, struct.pack("bi", 3, 5))
cl.enqueue_copy(queue, totals, buffer)
print(*struct.unpack("2i", totals))
