"""The names and parameter lists of the kernels of test/Conformance, as they were released.

signatures.py list NAME.cu NAME.cl   prints the program's lines of signatures.txt
signatures.py check NAME.cu NAME.cl  fails unless they are those that the file has, if it has any
"""

import re
import sys
from pathlib import Path

KERNEL = re.compile(r"\b(?:__)?kernel\b[^;{}]*?\bvoid\s+(\w+\([^;{}]*\))\s*\{")


def signatures(opencl: str) -> set[str]:
    code = re.sub(r"//.*|(?s:/\*.*?\*/)|#define.*", "", opencl)
    return {" ".join(found.split()).replace("( ", "(") for found in KERNEL.findall(code)}


def main(action: str, program: str, opencl: str) -> int:
    name = f"{Path(program).parent.name}/{Path(program).stem}: "
    now = {name + signature for signature in signatures(Path(opencl).read_text())}
    if action == "list":
        print(*sorted(now), sep="\n")
        return 0
    lines = Path(__file__).with_suffix(".txt").read_text().splitlines()
    released = {line for line in lines if line.startswith(name)}
    if not released or released == now:
        return 0
    for line in sorted(released ^ now):
        print("released:" if line in released else "     now:", line)
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
