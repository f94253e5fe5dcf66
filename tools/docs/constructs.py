#!/usr/bin/env python3
"""Prints docs/constructs.md, with each `c` block made anew from the `cuda` block before it.

Words after `cuda` on a block's first line are options for cu2cl. The prose is kept as it is.
"""

import re
import subprocess
import tempfile
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/constructs.md"
EXAMPLE = re.compile(r"(```cuda(.*)\n([^`]*)```\s*```c\n)[^`]*(```)")
# cu2cl prints its helpers first, and then keeps the source's order. This kernel marks the border.
BORDER = "__global__ void border() {}\n#line 1\n"


def translate(source: str, options: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.cu").write_text(BORDER + source)
        command = ["cu2cl", "example.cu", "--no-validate", "-o", "-", *options]
        code = subprocess.check_output(command, cwd=folder, text=True)
    _, rest = re.split(r"__kernel void border\(void\) \{\s*\}\n+", code)
    return rest


def main() -> None:
    def renew(match: re.Match[str]) -> str:
        head, options, source, tail = match.groups()
        return head + translate(source, options.split()) + tail

    print(EXAMPLE.sub(renew, PAGE.read_text()), end="")


if __name__ == "__main__":
    main()
