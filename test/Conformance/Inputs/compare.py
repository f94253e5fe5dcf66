"""compare.py NAME.cu OUTPUT: fails unless OUTPUT agrees with NAME.expected."""

import math
import re
import sys
from itertools import zip_longest
from pathlib import Path

NUMBER = re.compile(r"((?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\w.]))")
TOLERANCE = 2e-3


def same_number(wanted: str, printed: str) -> bool:
    """Integers must be equal, and numbers with a fraction or an exponent close."""
    if re.search("[.e]", wanted + printed):
        return math.isclose(float(wanted), float(printed), rel_tol=TOLERANCE)
    return wanted == printed


def same_line(wanted: str, printed: str) -> bool:
    # Splitting leaves the text at even places and the numbers at odd ones.
    left, right = NUMBER.split(wanted), NUMBER.split(printed)
    return left[::2] == right[::2] and all(map(same_number, left[1::2], right[1::2]))


def main(program: str, output: str) -> int:
    wanted = Path(program).with_suffix(".expected").read_text().splitlines()
    printed = Path(output).read_text(errors="replace").splitlines()
    pairs = zip_longest(wanted, printed, fillvalue="<no line>")
    wrong = [pair for pair in pairs if not same_line(*pair)]
    for expected, actual in wrong:
        print(f"expected: {expected}\n printed: {actual}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
