"""How every module of `--emit python` starts. The other files here follow it.

The lines between `# if NAME` and `# end` go only to the modules that need NAME. None needs `alone`,
which holds the imports that let mypy check each file.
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
