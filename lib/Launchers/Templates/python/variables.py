"""The variables of the CUDA file."""

# if alone
from __future__ import annotations

import math
from typing import Any

import numpy as np
from module import Module
from values import _is_list, _pack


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
