"""Turns Python values into the bytes of CUDA types."""

# if alone
from __future__ import annotations

import numbers
from typing import Any, Mapping

import numpy as np
from common import cl


# end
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


def _used_bytes(dtype: np.dtype[Any]) -> int:
    """Its size without the padding at its end, where a derived class can have members."""
    parts = (dtype.fields or {}).values()
    return max((part[1] + _used_bytes(part[0]) for part in parts), default=dtype.itemsize)


def _pack_fields(what: str, value: Any, dtype: np.dtype[Any]) -> bytes:
    """Takes the fields in order, or some by name. The others are zero."""
    names = dtype.names or ()
    fields: Any = dtype.fields
    given = value
    if not isinstance(value, Mapping):
        # As between braces in C, a union takes only its first member.
        listed, end = [], 0
        for name in names:
            if fields[name][1] >= end:
                listed.append(name)
                end = fields[name][1] + _used_bytes(fields[name][0])
        given = dict(zip(listed, _items(what, value, len(listed))))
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
