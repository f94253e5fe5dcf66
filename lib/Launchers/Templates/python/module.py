"""Builds the program, and owns the memory that its kernels share."""

# if alone
from __future__ import annotations

import ctypes
import ctypes.util
import os
import re
from typing import Any, Mapping, NamedTuple, Sequence, Union

import numpy as np
from common import _FAILURES, BuildError, Error, KernelError, cl


# end
class _Setting(NamedTuple):
    """An environment variable without which some versions of a driver compute wrong results."""

    platform: str
    first_version: int
    last_version: float
    name: str
    value: str


class Module:
    """The built program, and the memory that its kernels share."""

    def __init__(
        self,
        queue: Any,
        file: str,
        source: str,
        options: Union[str, Sequence[str]],
        *,
        needs: Mapping[str, str],
        settings: Sequence[_Setting],
        flush_subnormals: bool,
        round_correctly: bool,
        # if heap
        heap_size: int,
        # end
        # if status
        check_launches: bool,
        # end
    ) -> None:
        if not isinstance(queue, cl.CommandQueue):
            raise TypeError(f"Kernels takes a cl.CommandQueue, not {type(queue).__name__}")
        if queue.properties & cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE:
            raise ValueError("Kernels takes a queue that runs its commands in order")
        self.queue, self.context, self.device = queue, queue.context, queue.device
        if self.device.address_bits != 64 or not self.device.endian_little:
            raise Error(f"{self.device.name} is not 64-bit and little-endian, as CUDA is")
        for feature, line in needs.items():
            self._require(feature, line)
        flags = ["-w", *self._configure(settings)]
        if flush_subnormals:
            flags.append("-cl-denorms-are-zero")
        if (
            round_correctly
            and self.device.single_fp_config & cl.device_fp_config.CORRECTLY_ROUNDED_DIVIDE_SQRT
        ):
            flags.append("-cl-fp32-correctly-rounded-divide-sqrt")
        # if ptx
        if self._has("cl_nv_device_attribute_query"):
            capability = (
                10 * self.device.compute_capability_major_nv
                + self.device.compute_capability_minor_nv
            )
            flags += [f"-DCU2CL_SM={capability}"] if capability < 80 else []
        # end
        flags += [options] if isinstance(options, str) else options
        try:
            self.program = cl.Program(self.context, source).build(flags, [self.device])
        except cl.Error as error:
            raise BuildError(
                f"the kernels of {file} do not build on {self.device.name}", str(error)
            ) from None
        self._kernels: dict[str, Any] = {}
        # if svm
        #: The shared virtual memory that stored pointers may lead to.
        self.reachable: list[Any] = []
        # end
        # if heap
        if heap_size < 256:
            raise ValueError(f"heap_size is at least 256, not {heap_size}")
        self._heap = self._new_memory(heap_size, heap_size.to_bytes(8, "little"))
        # end
        # if status
        self._status = self._new_memory(4, b"")
        self._check_launches = check_launches
        self._suspects: set[str] = set()
        # end

    # if status
    def check(self) -> None:
        """Waits for the launches so far, and raises KernelError if one of them failed."""
        suspects, self._suspects = sorted(self._suspects), set()
        status = int.from_bytes(self._read(self._status, 4), "little")
        if status:
            self._write(self._status, bytes(4))
            raise KernelError(
                f"{' or '.join(suspects)} {_FAILURES.get(status, f'failed with status {status}')}"
            )

    # end
    # if svm
    def allocate(self, size: int) -> Any:
        """Shared virtual memory that stays in `reachable`. Its address is its `svm_ptr`."""
        self._require("svm", "allocate")
        memory = cl.SVMAllocation(self.context, size, 0, cl.svm_mem_flags.READ_WRITE, self.queue)
        self.reachable.append(memory)
        return memory

    def _declare_reachable(self, kernel: Any) -> None:
        if not self.reachable:
            return
        # PyOpenCL has no binding for this call.
        library = ctypes.CDLL(ctypes.util.find_library("OpenCL"))
        addresses = (ctypes.c_void_p * len(self.reachable))(
            *(each.svm_ptr for each in self.reachable)
        )
        svm_pointers, size = 0x11B6, ctypes.c_size_t(ctypes.sizeof(addresses))
        if library.clSetKernelExecInfo(
            ctypes.c_void_p(kernel.int_ptr), svm_pointers, size, addresses
        ):
            raise Error(f"{self.device.name} refused the memory in `reachable`")

    # end
    def _has(self, feature: str) -> bool:
        if feature == "svm":
            try:
                return bool(self.device.svm_capabilities)
            except cl.Error:
                return False
        return (
            bool(self.device.image_support)
            if feature == "images"
            else feature in self.device.extensions.split()
        )

    def _require(self, feature: str, asker: str) -> None:
        if not self._has(feature):
            name = "shared virtual memory" if feature == "svm" else feature
            raise Error(f"{asker} needs {name}, which {self.device.name} lacks")

    def _configure(self, settings: Sequence[_Setting]) -> list[str]:
        """Returns options that keep a driver's cache from mixing up builds with other settings."""
        version = int("0" + re.split(r"\D", self.device.driver_version)[0])
        return [
            f"-DSET_{each.name}"
            for each in settings
            if self.device.platform.name.startswith(each.platform)
            and each.first_version <= version <= each.last_version
            and os.environ.setdefault(each.name, each.value) == each.value
        ]

    # if memory
    def _new_memory(self, size: int, first_bytes: bytes) -> Any:
        size = max(size, 1)
        memory = None
        # if svm
        if self._has("svm"):
            memory = self.allocate(size)
            cl.enqueue_svm_memfill(self.queue, memory, np.zeros(1, np.uint8), size)
        # end
        if memory is None:
            memory = cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
            cl.enqueue_fill_buffer(self.queue, memory, np.uint8(0), 0, size)
        self._write(memory, first_bytes)
        return memory

    def _write(self, memory: Any, data: bytes) -> None:
        if data:
            size = {} if isinstance(memory, cl.Buffer) else {"byte_count": len(data)}
            cl.enqueue_copy(self.queue, memory, np.frombuffer(bytearray(data), np.uint8), **size)

    def _read(self, memory: Any, size: int) -> bytes:
        data = np.empty(size, np.uint8)
        if size:
            cl.enqueue_copy(self.queue, data, memory)
        return data.tobytes()

    # end
