"""csmith's programs, with `main` as a kernel and every global in device memory."""

import re
import subprocess
import tempfile

from cases import Case

EDITS = [
    (r'^#include "csmith.h"$', ""),
    (r"^static ", "static __device__ "),
    (r"^ +(?=.*operator=)", "    __device__ "),
    (r"^int main \(void\)$", "__global__ void run(unsigned *out)"),
    (r"^ *if \(print_hash_value\) printf.*\n", ""),
    (r"return 0;\n}\s*\Z", "}\n"),
]


def generate(seed: int, size: int) -> Case:
    command = ["csmith", "--seed", str(seed), "--lang-cpp", "--cpp11", "--no-argc", "--concise"]
    command += ["--max-funcs", str(size), "--max-block-depth", str(min(size, 5))]
    # csmith leaves a file in its working directory.
    with tempfile.TemporaryDirectory() as scratch:
        source = subprocess.check_output(command, cwd=scratch, text=True)
    for pattern, replacement in EDITS:
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    return Case(seed, source + "unsigned result() { return runOneThread<run>(); }")
