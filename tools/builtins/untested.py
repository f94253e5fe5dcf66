#!/usr/bin/env python3
"""Lists the rows that the device code of the given CUDA files never calls, and fails if any are.

Calls are read from Clang's IR, so overloads count one by one.
"""

import re
import subprocess
import sys
from pathlib import Path

from rows import CLANG, ROOT, Row, read_rows, tables

FLAGS = [
    *"-xcuda -std=gnu++17 -w -nocudainc -nocudalib --cuda-device-only --offload-arch=sm_80".split(),
    # Clang would take the PTX version from a CUDA toolkit, and its default is too old.
    "--cuda-feature=+ptx80",
    *"-S -emit-llvm -O0 -Xclang -target-sdk-version=12.0 -D__CU2CL__ -o - -".split(),
    *["-isystem", f"{ROOT}/lib/Headers", "-isystem", f"{ROOT}/lib/Builtins"],
    *["-include", "cu2cl/prelude.h"],
]
CALLEE = r"call .*?@(?!llvm\.mem)([\w.]+)\("
GCC_PREFIX = "cu2cl_builtin_"


def device_ir(source: str) -> str:
    return subprocess.check_output([CLANG, *FLAGS], input=source, text=True)


def caller(number: int, row: Row) -> str:
    names = [f"a{i}" for i in range(len(row.parameters))]
    parameters = ", ".join(map(" ".join, zip(row.parameters, names)))
    return f"__device__ void row{number}({parameters}) {{ {row.name}({', '.join(names)}); }}\n"


def main() -> int:
    tests = [Path(name).resolve() for name in sys.argv[1:]]
    called = set(re.findall(CALLEE, "".join(device_ir(f'#include "{t}"') for t in tests)))
    text = "".join(test.read_text() for test in tests)
    rows = [row for table in tables() for row in read_rows(table)]
    symbols = re.findall(CALLEE, device_ir("".join(caller(i, row) for i, row in enumerate(rows))))

    untested = 0
    for row, symbol in zip(rows, symbols, strict=True):
        # Clang expands GCC's built-ins itself, so they are looked for in the text.
        stem = re.sub(f"{GCC_PREFIX}(.*?)l*$", r"__builtin_\1", row.name)
        if not (stem in text if row.name.startswith(GCC_PREFIX) else symbol in called):
            print(f"no test calls {row.name}({', '.join(row.parameters)})")
            untested += 1
    return 1 if untested else 0


if __name__ == "__main__":
    sys.exit(main())
