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
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterator, Optional

SWAPS = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "<": "<=", "<=": "<", ">": ">=", ">=": ">",
         "==": "!=", "!=": "==", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|", "<<": ">>",
         ">>": "<<", "+=": "-=", "-=": "+=", "*=": "+=", "min": "max", "max": "min", ".x": ".y", ".y": ".x"}
# Comments and strings match first, and are left alone. Binary operators have a space on each side.
TOKEN = re.compile(r'//.*|"(?:\\.|[^"])*"|(?<= )[-+*/%<>=!&|^]{1,2}(?= )|\b(?:min|max)\b|\.[xy]\b|(?<![\w.])\d+\b')
KERNEL = re.compile(r"^__kernel\b[^{]*?void (\w+)\([^{]*\{(.*?)^\}", re.MULTILINE | re.DOTALL)
SECONDS = 10
# What the conformance programs are built for.
ARCH = "-arch=sm_90"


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
    """A program, whose embedded OpenCL C is edited in a copy."""

    def __init__(self, cuda: Path, scratch: Path, recordings: Optional[Path]) -> None:
        self.cuda, self.program = cuda, scratch / cuda.stem
        subprocess.run(["cu2cl-nvcc", "-w", ARCH, cuda, "-o", self.program], check=True)
        self.recording = recordings / cuda.stem if recordings else scratch / f"{cuda.stem}.run"
        # Only a recording of cu2cl's build holds the unedited code.
        self.origin = ["--source", str(cuda), ARCH] if recordings else []
        if not recordings:
            subprocess.run(["cu2cl", "record", "-o", self.recording, "--", self.program],
                           check=True, capture_output=True)
        binary = self.program.read_bytes()
        self.start = binary.index(b"}\n\0// Translated from ") + 3
        self.source = binary[self.start:binary.index(b"\0", self.start)].decode("latin-1")
        manifest = json.loads(binary[binary.rindex(b'{\n  "format"', 0, self.start):self.start - 1])
        self.symbols = {kernel["name"]: kernel["symbol"] for kernel in manifest["kernels"]}

    def changes_output(self, edited: bytes, folder: Path) -> bool:
        # The opening comment gives or takes the bytes that keep the length.
        embedded = b"//" + b" " * (4 + len(self.source) - len(edited)) + edited[6:]
        binary, copy = self.program.read_bytes(), folder / "program"
        copy.write_bytes(binary[:self.start] + embedded + binary[self.start + len(embedded):])
        copy.chmod(0o700)
        printed, unedited = printed_by(copy), self.program.with_suffix(".printed")
        if printed is None:
            return False
        if not unedited.exists():
            (folder / "printed").write_bytes(subprocess.check_output([self.program], stderr=subprocess.DEVNULL))
            (folder / "printed").replace(unedited)
        return printed != unedited.read_bytes()


def try_edit(candidate: tuple[Case, Edit]) -> Optional[str]:
    """A report that starts with `caught` or `MISSED`, or None if the program prints what it did."""
    case, edit = candidate
    edited = (case.source[:edit.start] + edit.text + case.source[edit.end:]).encode("latin-1")
    with tempfile.TemporaryDirectory(dir=case.program.parent) as folder:
        if not case.changes_output(edited, Path(folder)):
            return None
        (file := Path(folder, "edited.cl")).write_bytes(edited)
        done = subprocess.run(["cu2cl", "verify", case.recording, file, *case.origin, "--timeout", str(SECONDS),
                               "--json", "-"], capture_output=True, text=True, errors="replace")
    kernels = json.loads(done.stdout)["kernels"] if done.stdout else []
    blamed = {kernel["symbol"] for kernel in kernels if kernel["state"] in ("different", "failed")}
    line = case.source[case.source.rindex("\n", 0, edit.start) + 1:case.source.index("\n", edit.end)]
    what = f"{case.cuda.stem}, {edit.kernel}: {case.source[edit.start:edit.end]} to {edit.text} in {line.strip()}"
    caught = done.returncode == 1 and blamed == {case.symbols[edit.kernel]}
    return f"caught {what}" if caught else f"MISSED {what}\n{done.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--count", type=int, required=True, help="how many edits that change the output")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--recordings", type=Path, help="has a recording named after each program")
    parser.add_argument("-j", type=int, default=1, help="how many edits to try at a time")
    options = parser.parse_args()
    verdicts: list[bool] = []
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(options.j) as pool:
        cases = pool.map(partial(Case, scratch=Path(scratch), recordings=options.recordings), options.programs)
        candidates = [(case, edit) for case in cases for edit in edits_of(case.source) if edit.kernel in case.symbols]
        random.Random(options.seed).shuffle(candidates)
        # A pool would work ahead, on edits that are not needed.
        reports = pool.map(try_edit, candidates) if options.j > 1 else map(try_edit, candidates)
        for report in filter(None, reports):
            verdicts.append(report.startswith("caught"))
            print(report, flush=True)
            if len(verdicts) == options.count:
                break
        pool.shutdown(cancel_futures=True)
    print(f"{sum(verdicts)} of {len(verdicts)} caught")
    return 0 if sum(verdicts) == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
