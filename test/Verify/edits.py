#!/usr/bin/env python3
"""Makes seeded one-token edits to translated kernels, and holds `cu2cl verify` to catching each one
that changes what the program prints, in the kernel that was edited."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

SWAPS = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "<": "<=", "<=": "<", ">": ">=", ">=": ">",
         "==": "!=", "!=": "==", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|", "<<": ">>",
         ">>": "<<", "+=": "-=", "-=": "+=", "*=": "+=", "min": "max", "max": "min", ".x": ".y", ".y": ".x"}
# Comments and strings match first, and are left alone. Binary operators have a space on each side.
TOKEN = re.compile(r'//.*|"(?:\\.|[^"])*"|(?<= )[-+*/%<>=!&|^]{1,2}(?= )|\b(?:min|max)\b|\.[xy]\b|(?<![\w.])\d+\b')
KERNEL = re.compile(r"^__kernel\b[^{]*?void (\w+)\([^{]*\{(.*?)^\}", re.MULTILINE | re.DOTALL)
SECONDS = 10


@dataclass
class Edit:
    kernel: str
    start: int
    end: int
    text: str


def edits_of(source: str) -> Iterator[Edit]:
    for kernel in KERNEL.finditer(source):
        for token in TOKEN.finditer(source, *kernel.span(2)):
            if new := str(int(token[0]) + 1) if token[0].isdigit() else SWAPS.get(token[0]):
                yield Edit(kernel[1], *token.span(), new)


def printed_by(program: Path) -> Optional[bytes]:
    """None if it fails, as it does when the edit does not compile."""
    try:
        done = subprocess.run([program], capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return done.stdout if done.returncode == 0 and b"error" not in done.stderr else None


class Case:
    """A program, whose embedded OpenCL C is edited in place."""

    def __init__(self, cuda: Path, folder: Path, recordings: Optional[Path]) -> None:
        self.cuda, self.folder, self.program = cuda, folder, folder / "program"
        folder.mkdir()
        subprocess.run(["cu2cl-nvcc", "-w", cuda, "-o", self.program], check=True)
        self.recording = recordings / cuda.stem if recordings else folder / "recording"
        if not recordings:
            subprocess.run(["cu2cl", "record", "-o", self.recording, "--", self.program],
                           check=True, capture_output=True)
        self.printed = printed_by(self.program)
        self.binary = self.program.read_bytes()
        self.start = self.binary.index(b"}\n\0// Translated from ") + 3
        self.source = self.binary[self.start:self.binary.index(b"\0", self.start)].decode("latin-1")
        manifest = json.loads(self.binary[self.binary.rindex(b'{\n  "format"', 0, self.start):self.start - 1])
        self.symbols = {kernel["name"]: kernel["symbol"] for kernel in manifest["kernels"]}

    def try_edit(self, edit: Edit) -> Optional[bool]:
        """Whether it is caught, or None if it changes nothing that the program prints."""
        edited = (self.source[:edit.start] + edit.text + self.source[edit.end:]).encode("latin-1")
        # The opening comment gives or takes the bytes that keep the length.
        growth = len(edited) - len(self.source)
        embedded = b"//" + b" " * (4 - growth) + edited[6:]
        self.program.write_bytes(self.binary[:self.start] + embedded + self.binary[self.start + len(embedded):])
        if printed_by(self.program) in (None, self.printed):
            return None
        (self.folder / "edited.cl").write_bytes(edited)
        done = subprocess.run(["cu2cl", "verify", self.recording, self.folder / "edited.cl", "--source", self.cuda,
                               "--timeout", str(SECONDS), "--json", "-"], capture_output=True)
        blamed = {kernel["symbol"] for kernel in json.loads(done.stdout)["kernels"]
                  if kernel["state"] in ("different", "failed")}
        return done.returncode == 1 and blamed == {self.symbols[edit.kernel]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--count", type=int, required=True, help="how many edits that change the output")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--recordings", type=Path, help="has a recording named after each program")
    options = parser.parse_args()
    verdicts: list[bool] = []
    with tempfile.TemporaryDirectory() as scratch:
        cases = [Case(cuda, Path(scratch, cuda.stem), options.recordings) for cuda in options.programs]
        candidates = [(case, edit) for case in cases for edit in edits_of(case.source)]
        random.Random(options.seed).shuffle(candidates)
        for case, edit in candidates:
            if (caught := case.try_edit(edit)) is not None:
                verdicts.append(caught)
                line = case.source[case.source.rindex("\n", 0, edit.start) + 1:case.source.index("\n", edit.end)]
                print("caught" if caught else "MISSED", f"{case.cuda.stem}, {edit.kernel}:",
                      f"{case.source[edit.start:edit.end]} to {edit.text} in {line.strip()}", flush=True)
            if len(verdicts) == options.count:
                break
    print(f"{sum(verdicts)} of {len(verdicts)} caught")
    return 0 if sum(verdicts) == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
