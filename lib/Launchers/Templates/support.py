"""What every module of `--emit python` holds, from the first import on.

The lines between `# if NAME` and `# end` go only to the modules that need NAME.
"""

from __future__ import annotations

# if svm
import ctypes
import ctypes.util

# end
import math
import numbers
import os
import re
from typing import TYPE_CHECKING, Any, Mapping, NamedTuple, Optional, Sequence, Union

import numpy as np

if TYPE_CHECKING:
    cl: Any  # Few versions of PyOpenCL have type hints.
else:
    import pyopencl as cl
    import pyopencl.array

_Dim = Union[int, "np.integer[Any]", Sequence[int]]
_Int = Union[int, "np.integer[Any]"]
_Float = Union[float, "np.floating[Any]", "np.integer[Any]"]
_Struct = Union[np.void, "np.ndarray[Any, Any]", Sequence[Any], Mapping[str, Any]]
_Memory = Any  # A cl.Buffer, a cl.array.Array, shared virtual memory, or None.
_Event = Any  # A cl.Event.


class Error(RuntimeError):
    """The device lacks what the kernels need, or refused a launch."""


class BuildError(Error):
    """The OpenCL C did not build. `log` is the compiler's output."""

    def __init__(self, message: str, log: str) -> None:
        super().__init__(f"{message}\n{log}")
        self.log = log


# if status
class KernelError(Error):
    """A kernel failed while it ran."""


_FAILURES = {
    1: "failed an assertion",
    2: "trapped",
    3: "ran out of heap; pass a larger heap_size to Kernels",
    4: "recursed too deeply",
    5: "called through a bad function pointer",
}


# end
class _Setting(NamedTuple):
    """An environment variable without which some versions of a driver compute wrong results."""

    platform: str
    first_version: int
    last_version: float
    name: str
    value: str


# if structs
def _struct(size: int, *fields: tuple[str, int, Any]) -> np.dtype[Any]:
    """A dtype of fields that each have a name, an offset and a type."""
    layout: Any = {
        key: [field[i] for field in fields] for i, key in enumerate(("names", "offsets", "formats"))
    }
    layout["itemsize"] = size
    result: np.dtype[Any] = np.dtype(layout)
    return result


# end
def _layout(dtype: np.dtype[Any]) -> Any:
    """Equal for types that differ only in the names of their fields and in signedness."""
    if dtype.fields is not None:
        parts = [dtype.fields[name] for name in dtype.names or ()]
        return dtype.itemsize, [(part[1], _layout(part[0])) for part in parts]
    return (dtype.shape, _layout(dtype.base)) if dtype.shape else dtype.str.replace("u", "i")


def _holds(wanted: np.dtype[Any], given: np.dtype[Any]) -> bool:
    """Whether an array of `given` can stand for one of `wanted`."""
    if _layout(wanted.base) == _layout(given) or given.str in ("|i1", "|u1"):
        return True
    parts = [field[0] for field in (wanted.base.fields or {}).values()]
    return bool(parts) and all(_holds(part, given) for part in parts)


def _pack(what: str, value: Any, dtype: np.dtype[Any]) -> bytes:
    """The bytes of `value` as a `dtype`, unless that would change its meaning."""
    if isinstance(value, (np.void, np.ndarray)) and _layout(value.dtype) == _layout(dtype.base):
        if value.nbytes == dtype.itemsize and (value.dtype.names or value.dtype == dtype.base):
            return value.tobytes()
    if dtype.shape:
        item = np.dtype((dtype.base, dtype.shape[1:]))
        items = _items(what, value, dtype.shape[0])
        return b"".join(_pack(f"{what}[{i}]", each, item) for i, each in enumerate(items))
    if dtype.fields is not None:
        return _pack_fields(what, value, dtype)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    # if svm
    if dtype == np.uint64 and isinstance(value, cl.SVMPointer):
        value = value.svm_ptr
    # end
    if not isinstance(value, (np.bool_, numbers.Real if dtype.kind == "f" else numbers.Integral)):
        raise TypeError(f"{what} takes {dtype}, not {type(value).__name__}")
    number: Any = value
    if dtype.kind in "iu" and not np.iinfo(dtype).min <= int(number) <= np.iinfo(dtype).max:
        raise ValueError(f"{what} takes {dtype}, which cannot hold {number}")
    return np.array(number, dtype).tobytes()


def _is_list(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _items(what: str, value: Any, count: int) -> list[Any]:
    if not _is_list(value):
        given = value.dtype if isinstance(value, (np.void, np.ndarray)) else type(value).__name__
        raise TypeError(f"{what} takes its own dtype or {count} values, not {given}")
    if len(value) != count:
        raise ValueError(f"{what} takes {count} values, not {len(value)}")
    return list(value)


def _pack_fields(what: str, value: Any, dtype: np.dtype[Any]) -> bytes:
    """Takes all fields in order, or some by name. The others are zero."""
    names = dtype.names or ()
    fields: Any = dtype.fields
    given = (
        value if isinstance(value, Mapping) else dict(zip(names, _items(what, value, len(names))))
    )
    packed = bytearray(dtype.itemsize)
    for name, each in given.items():
        if name not in names:
            raise ValueError(f"{what} has no field {name!r}, only {', '.join(names)}")
        part, offset = fields[name][:2]
        packed[offset : offset + part.itemsize] = _pack(f"{what}.{name}", each, part)
    return bytes(packed)


def _sizes(what: str, value: Any) -> tuple[int, ...]:
    sizes = tuple(value) if isinstance(value, (tuple, list)) else (value,)
    if not all(isinstance(size, numbers.Integral) for size in sizes) or not 1 <= len(sizes) <= 3:
        raise TypeError(f"{what} is one to three integers, not {value!r}")
    if min(sizes) < 1:
        raise ValueError(f"{what} is empty: {value!r}")
    return (*(int(size) for size in sizes), 1, 1)[:3]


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


# if variables
class Variable:
    """A `__constant__` or `__device__` variable."""

    def __init__(self, module: Module, name: str, dtype: Any, initial: str = "") -> None:
        self.name, self.dtype = name, np.dtype(dtype)
        self._module = module
        #: Its buffer, or its shared virtual memory.
        self.memory = module._new_memory(self.dtype.itemsize, bytes.fromhex(initial))

    def get(self) -> Any:
        """Its value after the launches so far."""
        return np.frombuffer(
            bytearray(self._module._read(self.memory, self.dtype.itemsize)), self.dtype
        )[0]

    def set(self, value: Any) -> None:
        """Gives it a value for the launches from now on. An array takes its first elements too."""
        dtype = self.dtype
        if dtype.shape and _is_list(value):
            if isinstance(value, np.ndarray) and value.size == math.prod(dtype.shape):
                value = value.reshape(dtype.shape)
            if len(value) == 0:
                return
            dtype = np.dtype((dtype.base, (min(len(value), dtype.shape[0]), *dtype.shape[1:])))
        self._module._write(self.memory, _pack(self.name, value, dtype))

    # if svm
    def _point_to(self, *pointers: tuple[int, Variable, int]) -> None:
        """Stores at each offset the address of a variable, plus some bytes."""
        if not self._module._has("svm"):
            return  # Then no kernel that follows them can be launched.
        data = bytearray(self._module._read(self.memory, self.dtype.itemsize))
        for offset, target, addend in pointers:
            data[offset : offset + 8] = (target.memory.svm_ptr + addend).to_bytes(8, "little")
        self._module._write(self.memory, bytes(data))

    # end


# end
# if images
class Texture(NamedTuple):
    """A cl.Image with the modes of a `cudaTextureDesc`. The image's format gives the read mode."""

    image: Any
    filter: str = "point"  # Or "linear".
    address: str = "clamp"  # Or "wrap", "mirror" or "border", which is zero.
    normalized: bool = False


_Image = Any  # A cl.Image. For a texture, also a Texture, or a cl.Image and a cl.Sampler.


# if references
class Reference:
    """A `texture<>` or `surface<>` reference."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bound: _Image = None

    def bind(self, image: _Image) -> None:
        """Takes what a texture or surface argument takes."""
        self.bound = image


# end
def _sampler(what: str, context: Any, texture: Texture) -> Any:
    modes = cl.addressing_mode
    filters = {"point": cl.filter_mode.NEAREST, "linear": cl.filter_mode.LINEAR}
    addresses = {
        "clamp": modes.CLAMP_TO_EDGE,
        "wrap": modes.REPEAT,
        "mirror": modes.MIRRORED_REPEAT,
        "border": modes.CLAMP,
    }
    if texture.filter not in filters or texture.address not in addresses:
        raise ValueError(
            f"{what} takes a filter of {list(filters)} and an address of {list(addresses)}"
        )
    # As in CUDA, only normalized coordinates repeat.
    address = texture.address if texture.normalized or texture.address == "border" else "clamp"
    return cl.Sampler(context, texture.normalized, addresses[address], filters[texture.filter])


def _image_format(channel: np.dtype[Any], channels: int) -> Any:
    kind = {"i": "SIGNED_INT", "u": "UNSIGNED_INT"}.get(channel.kind)
    order = getattr(cl.channel_order, "RGBA"[:channels])
    return cl.ImageFormat(
        order, getattr(cl.channel_type, f"{kind}{8 * channel.itemsize}" if kind else "FLOAT")
    )


def _check_image(what: str, image: Any, shape: str, wanted: Any, exact: bool) -> None:
    if not isinstance(image, cl.Image):
        raise TypeError(f"{what} takes a cl.Image, not {type(image).__name__}")
    if image.type != getattr(cl.mem_object_type, shape):
        raise ValueError(
            f"{what} takes an {shape}, not an {cl.mem_object_type.to_string(image.type)}"
        )

    def read_as(format_: Any) -> str:
        name: str = cl.channel_type.to_string(format_.channel_data_type)
        return name[:3] if "SIGNED" in name else "float"

    # OpenCL gives a missing fourth channel the value 1.
    fits = read_as(image.format) == read_as(wanted) and (
        wanted.channel_count < 4 or image.format.channel_count == 4
    )
    if exact:  # A device that has no images of two channels takes four.
        fits = image.format.channel_data_type == wanted.channel_data_type
        fits &= image.format.channel_count in (
            wanted.channel_count,
            4 if wanted.channel_count == 2 else 0,
        )
    if not fits:
        raise ValueError(
            f"{what} takes {'' if exact else 'a format that reads as '}{wanted}, not {image.format}"
        )


# end
class _Launch:
    """Gives a kernel its arguments, in order, and runs it."""

    def __init__(
        self, module: Module, name: str, grid: _Dim, block: _Dim, shared: _Int, max_threads: int = 0
    ) -> None:
        self.module, self.name = module, name
        self.grid, self.block = _sizes(f"{name}: the grid", grid), _sizes(
            f"{name}: the block", block
        )
        self.shared = int.from_bytes(
            _pack(f"{name}: shared", shared, np.dtype(np.uint32)), "little"
        )
        if 0 < max_threads < math.prod(self.block):
            raise ValueError(
                f"{name}: its __launch_bounds__ allow {max_threads} threads, not {self.block}"
            )
        if name not in module._kernels:
            try:
                module._kernels[name] = cl.Kernel(module.program, name)
            except cl.Error as error:
                raise Error(f"{name}: OpenCL could not create the kernel: {error}") from None
        self.kernel = module._kernels[name]
        self.arguments: list[Any] = []
        self.arrays: list[Any] = []
        # if status
        self.can_fail = False
        # end
        # if images
        self.samplers: dict[int, Any] = {}
        # end

    def add(self, name: str, argument: Any) -> None:
        try:
            self.kernel.set_arg(len(self.arguments), argument)
        except cl.Error as error:
            raise Error(f"{self.name}: OpenCL refused {name}: {error}") from None
        self.arguments.append(argument)

    def value(self, name: str, value: Any, dtype: Any) -> None:
        self.add(name, _pack(f"{self.name}: {name}", value, np.dtype(dtype)))

    def pointer(self, name: str, memory: _Memory, element: Any = None) -> None:
        self.add(name, self.memory(f"{self.name}: {name}", memory, element))

    def memory(self, what: str, memory: _Memory, element: Any) -> Any:
        if isinstance(memory, cl.array.Array):
            if element is not None and not _holds(np.dtype(element), memory.dtype):
                raise TypeError(f"{what} points to {np.dtype(element).base}, not {memory.dtype}")
            if not memory.flags.forc:
                raise ValueError(f"{what} takes an array without gaps")
            self.arrays.append(memory)
            memory = self.start_of(what, memory) if memory.offset else memory.base_data
        is_buffer = isinstance(memory, cl.MemoryObjectHolder) and not isinstance(memory, cl.Image)
        if not (is_buffer or memory is None or isinstance(memory, cl.SVMPointer)):
            raise TypeError(
                f"{what} takes a cl.Buffer or a cl.array.Array, not {type(memory).__name__}"
            )
        if is_buffer and memory.get_info(cl.mem_info.CONTEXT) != self.module.context:
            raise ValueError(f"{what} is memory of another context")
        return memory

    def start_of(self, what: str, view: Any) -> Any:
        alignment = self.module.device.mem_base_addr_align // 8
        if view.offset % alignment or not isinstance(view.base_data, cl.Buffer):
            raise ValueError(f"{what} must start a multiple of {alignment} bytes into a cl.Buffer")
        return view.base_data.get_sub_region(view.offset, view.base_data.size - view.offset)

    # if dynamic_shared
    def dynamic_shared(self) -> None:
        self.add("the dynamic shared memory", cl.LocalMemory(max(self.shared, 1)))

    # end
    # if variables
    def variable(self, variable: Variable) -> None:
        self.add(variable.name, variable.memory)

    # end
    # if heap
    def heap(self) -> None:
        self.add("the heap", self.module._heap)

    # end
    # if status
    def status(self) -> None:
        self.add("the status", self.module._status)
        self.can_fail = True

    # end
    # if svm
    def follows_pointers(self, line: str) -> None:
        self.module._require("svm", f"{self.name}, at {line},")
        self.module._declare_reachable(self.kernel)

    # end
    # if images
    def texture(self, name: str, given: _Image, shape: str, channel: Any, channels: int) -> None:
        what, context = f"{self.name}: {name}", self.module.context
        if isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], cl.Sampler):
            image, sampler = given
        else:
            texture = given if isinstance(given, Texture) else Texture(given)
            image, sampler = texture.image, _sampler(what, context, texture)
        wanted = _image_format(np.dtype(channel), channels)
        if shape == "IMAGE1D_BUFFER" and isinstance(image, (cl.Buffer, cl.array.Array)):
            image = self.image_over(what, image, np.dtype(channel), channels)
        _check_image(what, image, shape, wanted, exact=False)
        if sampler.filter_mode == cl.filter_mode.LINEAR and np.dtype(channel).kind != "f":
            raise ValueError(f"{what} is read as integers, which take no linear filter")
        self.samplers[len(self.arguments)] = sampler
        self.add(name, image)

    def image_over(self, what: str, memory: _Memory, channel: np.dtype[Any], channels: int) -> Any:
        context, flags, texel = (
            self.module.context,
            cl.mem_flags.READ_ONLY,
            channels * channel.itemsize,
        )
        width = getattr(memory, "nbytes", memory.size) // texel
        buffer = self.memory(what, memory, np.dtype([("", channel)] * channels))
        try:
            return cl.Image(
                context, flags, _image_format(channel, channels), shape=(width,), buffer=buffer
            )
        except cl.Error:
            pass  # Some drivers take no sub-buffer, or no two channels.
        stride = texel * (2 if channels == 2 else 1)
        try:
            copy = cl.Buffer(context, cl.mem_flags.READ_WRITE, width * stride)
            corner = {"src_origin": (0, 0), "dst_origin": (0, 0), "region": (texel, width)}
            cl.enqueue_copy(
                self.module.queue,
                copy,
                buffer,
                src_pitches=(texel,),
                dst_pitches=(stride,),
                **corner,
            )
            return cl.Image(
                context,
                flags,
                _image_format(channel, stride // channel.itemsize),
                shape=(width,),
                buffer=copy,
            )
        except cl.Error as error:
            raise Error(
                f"{what}: {self.module.device.name} takes no image of {width} such texels: {error}"
            ) from None

    def sampler(self, argument: int) -> None:
        self.add("a sampler", self.samplers[argument])

    def surface(self, name: str, image: _Image, shape: str, channel: Any, channels: int) -> None:
        _check_image(
            f"{self.name}: {name}",
            image,
            shape,
            _image_format(np.dtype(channel), channels),
            exact=True,
        )
        self.add(name, image)

    def image_copy(self, argument: int) -> None:
        """OpenCL 1.2 cannot read and write one image, so the kernel reads a copy."""
        image, types = self.arguments[argument], cl.mem_object_type
        sizes = {
            types.IMAGE1D: (image.width,),
            types.IMAGE2D: (image.width, image.height),
            types.IMAGE3D: (image.width, image.height, image.depth),
            types.IMAGE1D_ARRAY: (image.width, image.array_size),
            types.IMAGE2D_ARRAY: (image.width, image.height, image.array_size),
        }[image.type]
        layered = image.type in (types.IMAGE1D_ARRAY, types.IMAGE2D_ARRAY)
        copy = cl.Image(
            self.module.context, cl.mem_flags.READ_ONLY, image.format, shape=sizes, is_array=layered
        )
        cl.enqueue_copy(
            self.module.queue, copy, image, src_origin=(0,), dest_origin=(0,), region=sizes
        )
        self.add("a copy of an image", copy)

    # end
    def run(self) -> _Event:
        device = self.module.device
        what = f"{self.name}<<<{self.grid}, {self.block}, {self.shared}>>>"
        local = self.kernel.get_work_group_info(cl.kernel_work_group_info.LOCAL_MEM_SIZE, device)
        local, room = max(local, self.shared), device.local_mem_size
        if local > room:
            raise Error(f"{what} needs {local} bytes of local memory, and {device.name} has {room}")
        threads = tuple(blocks * size for blocks, size in zip(self.grid, self.block))
        earlier = [event for array in self.arrays for event in array.events]
        try:
            event = cl.enqueue_nd_range_kernel(
                self.module.queue, self.kernel, threads, self.block, wait_for=earlier
            )
        except cl.Error as error:
            most = self.kernel.get_work_group_info(
                cl.kernel_work_group_info.WORK_GROUP_SIZE, device
            )
            raise Error(
                f"{device.name} refused {what}, whose blocks can have {most} threads: {error}"
            ) from None
        for array in self.arrays:
            array.add_event(event)
        # if status
        if self.can_fail:
            self.module._suspects.add(self.name)
            if self.module._check_launches:
                self.module.check()
        # end
        return event
