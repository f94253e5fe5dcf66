"""Launches the kernels of features.cu, and prints the error for each wrong use."""

from importlib import import_module
from typing import Any

np: Any = import_module("numpy")
cl: Any = import_module("pyopencl")
arrays: Any = import_module("pyopencl.array")
generated: Any = import_module("generated")
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
k = generated.Kernels(queue, heap_size=4096)
doubles, floats, ints = (
    arrays.zeros(queue, 11, each) for each in (np.float64, np.float32, np.int32)
)


def fails(action: Any, *arguments: Any, **named: Any) -> None:
    try:
        action(*arguments, **named)
    except (TypeError, ValueError, generated.Error) as error:
        print(f"{type(error).__name__}: {error}", flush=True)
    else:
        raise AssertionError(f"{action} took {arguments}")


fields = dict(
    restrict=True,
    bits=divmod(300 << 3, 256)[::-1],
    small=0.5,
    three=(1, 2, 3),
    packed=(0, -9),
    word={"real": 1.5},
)
fields.update(grid=[[(0, 0)] * 2, [(0, 6), (0, 0)]], derived={"in_padding": 8})
k.lambda_(1, 1, doubles, fields, True, (0, 2.5), -(2**40))
assert list(doubles.get()) == [1, 300, 0.5, 3, 6, -9, 1.5, 8, 1, 2.5, -(2**40)]
record = np.zeros((), generated.Texture_)
record["three"]["z"] = 4
k.lambda_(1, 1, doubles, record, False, np.zeros((), generated.float2)[()], np.int8(1))
assert list(doubles.get()) == [0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 1]
rays = arrays.empty(queue, generated.Ray.itemsize, np.uint8)
for ray in (0, 1, 2, 0, 3), {"all": (1, 2, 0), "steps": 3}:
    k.advance(1, 1, ray, rays)
    assert rays.get().view(generated.Ray)[["x", "y"]].tolist() == [(7, 2)]

k.weigh_int(1, 4, ints, shared=16)
assert list(ints.get()[:4]) == [0, 0, 2, 1] and k.module.get() == 11
k.weights.set(np.array([0.5, 0.25, 8]))
k.module.set(-4)
k.weigh_float((1, 1, 1), [4], floats, shared=16)
assert (
    list(floats.get()[:4]) == [0, 8, 0.25, 0.5] == list(k.weights.get()[::-1])
    and k.module.get() == 0
)
k.set_int_ptr_int(1, 1, ints, np_=5)
assert ints.get()[0] == 5
k.kernel(1, 1, _out=ints)
assert ints.get()[0] == 6 and k.kernel_ == k.kernel

node = k.module_.allocate(generated.Node.itemsize)
cl.enqueue_copy(queue, node, np.array([(0, 3)], generated.Node))
k.follow(1, 1, (node, 0), ints)
assert ints.get()[0] == 23

levels = np.arange(8, dtype=np.float32).reshape(2, 4)
canvas = cl.Image(
    queue.context,
    cl.mem_flags.COPY_HOST_PTR,
    cl.ImageFormat(cl.channel_order.R, cl.channel_type.FLOAT),
    (4, 2),
    hostbuf=levels,
)
fails(k.brighten, 1, (4, 2), canvas)
k.photo.bind(generated.Texture(cl.image_from_array(queue.context, 2 * levels), "linear", "border"))
k.brighten(1, (4, 2), canvas)
cl.enqueue_copy(queue, levels, canvas, origin=(0, 0), region=(4, 2))
assert levels.tolist() == [[1, 4, 7, 6], [5, 8, 11, 10]]
fails(k.brighten, 1, (5, 2), canvas)
fails(k.brighten, 1, 1, cl.image_from_array(queue.context, levels.astype(np.int32)))
fails(k.cube, 1, 1, canvas, floats)

k.check(1, 1, 100)
fails(k.check, 1, 1, 10000)
k.check(1, 1, 100)
fails(k.set_int_ptr_int, 1, 1, np.zeros(1, np.int32), 1)
fails(k.set_int_ptr_int, 1, 1, floats, 1)
fails(k.set_int_ptr_int, 1, 1, ints[1:], 1)
fails(k.set_int_ptr_int, 1, 1, ints, 1.5)
fails(k.set_int_ptr_int, 1, 1, ints, 2**31)
fails(k.set_int_ptr_int, 0, 1, ints, 1)
fails(k.set_int_ptr_int, 1, 1.0, ints, 1)
fails(k.set_int_ptr_int, 1, 2**20, ints, 1)
fails(k.lambda_, 1, 1, doubles, {"three": (1, 2)}, True, (0, 0), 0)
fails(k.lambda_, 1, 1, doubles, {"four": 4}, True, (0, 0), 0)
fails(k.lambda_, 1, 1, doubles, np.zeros((), generated.Node), True, (0, 0), 0)
fails(k.weigh_int, 1, 65, ints)
fails(k.weigh_int, 1, 4, ints, shared=2**30)
fails(k.weights.set, [1] * 5)
fails(generated.Kernels, queue, "-D tile=+")
