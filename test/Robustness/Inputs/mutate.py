"""Runs a command on truncated and mutated copies of files, and fails if it crashes or hangs."""

import argparse
import random
import re
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)
ODD_BYTES = [b"\0", b"\xff", b"\xc2", b"\\", b'"', b"'", b"/*", b"<<<", b"\n#", b"{", b"[", b"-1"]


def mutate(text: bytes, rng: random.Random) -> bytes:
    tokens = TOKEN.findall(text)
    here = rng.randrange(len(tokens))
    kind = rng.randrange(10)
    if kind == 0:
        del tokens[here:]
    elif kind == 1:
        tokens[here] = rng.choice(ODD_BYTES)
    elif kind == 2:
        del tokens[here]
    elif kind < 6:
        # This and the next often leave valid code, which gets past the parser.
        lines = text.splitlines(keepends=True)
        line = rng.randrange(len(lines))
        lines[line] = rng.choice([b"", lines[line] * 2, rng.choice(lines)])
        return b"".join(lines)
    else:
        words = [index for index, token in enumerate(tokens) if token.isalnum()]
        word = rng.randrange(len(words))
        tokens[words[word]] = tokens[rng.choice(words[max(0, word - 20) : word + 20])]
    return b"".join(tokens)


def fault(command: list[str]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, timeout=120, check=False)
    except subprocess.TimeoutExpired:
        return "it hung"
    errors = done.stderr.decode(errors="replace")
    crashed = re.search("Sanitizer|runtime error:|internal.error", errors)
    unexplained = done.returncode == 1 and "error: " not in errors
    if crashed or unexplained or done.returncode not in (0, 1):
        return f"exit status {done.returncode}\n{errors}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", nargs="+", type=Path, required=True)
    parser.add_argument("--mutant", type=Path, required=True, help="the file that COMMAND reads")
    parser.add_argument("--seeds", nargs=2, type=int, required=True, metavar=("FIRST", "END"))
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    failed = False
    for seed in range(*options.seeds):
        rng = random.Random(seed)
        sample = rng.choice(options.samples)
        options.mutant.write_bytes(mutate(sample.read_bytes(), rng))
        if problem := fault(options.command):
            kept = options.mutant.with_stem(f"seed-{seed}")
            options.mutant.rename(kept)
            print(f"{kept}, from {sample.name}: {problem}", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
