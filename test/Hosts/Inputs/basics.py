"""Does what the `main` of each conformance program does, and writes what it prints to NAME.out."""

from importlib import import_module
from pathlib import Path
from typing import Any, Iterator

np: Any = import_module("numpy")
cl: Any = import_module("pyopencl")
arrays: Any = import_module("pyopencl.array")
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)


def draw(module: Any) -> Iterator[str]:
    scene = np.zeros(1, module.scene_gpu)
    scene["width"], scene["height"], scene["sphereCount"], scene["lightCount"] = 128, 96, 3, 2
    scene["spheres"][0, :3] = [
        ((46.3, 58.2, 0), 20.1, (1, 1, 0), 0.5),
        ((88.4, 58.7, 0), 20.2, (0, 1, 1), 0.5),
        ((66.6, 22.1, 0), 19.3, (1, 0, 1), 0.5),
    ]
    scene["lights"][0] = [((0, 48, -40), (1, 1, 1)), ((128, 48, -900), (0.6, 0.7, 1))]
    image = arrays.empty(queue, (96, 128, 3), np.uint8)
    module.Kernels(queue).draw_gpu(96, 128, image, arrays.to_device(queue, scene))
    for index, mean in enumerate(
        image.get().reshape(2, 48, 2, 64, 3).mean(axis=(1, 3)).reshape(4, 3)
    ):
        yield "quadrant %d: %.3f %.3f %.3f" % (index, *mean)


def filter(module: Any) -> Iterator[str]:
    taps, out = np.zeros(16, module.float4), arrays.empty(queue, 16, np.float32)
    taps["x"], taps["w"] = np.arange(16), 1000 * np.arange(16)
    module.Kernels(queue).reverse_taps(1, 16, arrays.to_device(queue, taps), out)
    yield "first %.0f last %.0f" % tuple(out.get()[[0, -1]])


def header_types(module: Any) -> Iterator[str]:
    out = arrays.empty(queue, 64, np.int32)
    module.Kernels(queue).example_kernel(2, 32, out.data, m=3, n=5)
    return (f"out[{index}] {out.get()[index]}" for index in (0, 31, 63))


def stencil(module: Any) -> Iterator[str]:
    field = arrays.to_device(queue, (np.arange(40) ** 2 % 23).astype(np.float32))
    out = arrays.empty(queue, (8, 4), np.float32)
    module.Kernels(queue).differentiate(2, (4, 4), field, out)
    return ("%.0f %.0f %.0f %.0f" % tuple(row) for row in out.get())


def sum(module: Any) -> Iterator[str]:
    # The parts of one array start where any device can take them.
    all = arrays.to_device(queue, np.concatenate([np.arange(1024) * 2.0**32, np.arange(2048.0)]))
    module.Kernels(queue).sum(8, 128, all, all[1024:], all[2048:], 1000)
    return ("c[%d] %.0f" % (index, all.get()[2048 + index]) for index in (1, 999))


def valuation(module: Any) -> Iterator[str]:
    kernels, out = module.Kernels(queue), arrays.empty(queue, 128, np.float32)
    for count in (1, 40, 1000):
        kernels.valuation(4, 32, out, count)
        yield "num %d: %.0f %.0f %.0f" % (count, *out.get()[[3, 64, 127]])


def texture_objects(module: Any) -> Iterator[str]:
    kernels, index, out = module.Kernels(queue), np.arange(128), arrays.empty(queue, 128, np.int32)
    entries = np.stack([index**2, 40 - index], axis=1).astype(np.int32)
    for _ in range(200):  # Each launch drops its image, perhaps before the kernel runs.
        kernels.gather(1, 128, arrays.to_device(queue, entries), out)
    yield f"linear memory: {(index + 1) @ out.get()}"
    image = cl.image_from_array(context, (16 * (index * 37 % 61)).astype(np.float32).reshape(8, 16))
    for normalized, scales in ((False, (1, 1)), (True, (1 / 16, 1 / 8))):
        for mode in ("point", "linear"):
            kernels.resample(
                1, (16, 8), module.Texture(image, mode, normalized=normalized), *scales, out
            )
            yield f"{mode}, {'normalized' if normalized else 'texel'} coordinates: {(index + 1) @ out.get()}"


for program in (draw, filter, header_types, stencil, sum, valuation, texture_objects):
    name = program.__name__.replace("_", "-")
    Path(f"{name}.out").write_text("".join(line + "\n" for line in program(import_module(name))))
