"""One launch of a kernel."""

# if alone
from __future__ import annotations

import math
from typing import Any

import numpy as np
from common import Error, _Dim, _Event, _Int, _Memory, cl
from images import Texture, _check_image, _Image, _image_format, _sampler
from module import Module
from values import _holds, _pack, _sizes
from variables import Variable

_FREES_TEXTURES_EARLY: tuple[str, ...]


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
        # if images
        if self.samplers and device.platform.name.startswith(_FREES_TEXTURES_EARLY):
            event.wait()
        # end
        # if status
        if self.can_fail:
            self.module._suspects.add(self.name)
            if self.module._check_launches:
                self.module.check()
        # end
        return event
