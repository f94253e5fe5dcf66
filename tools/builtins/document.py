#!/usr/bin/env python3
"""Rewrites the tables at the end of docs/device-functions.md from lib/Builtins/*.def.

With --check, writes nothing and fails if the page is out of date.
"""

import sys
from itertools import takewhile
from pathlib import Path

from rows import ROOT, Row, read_rows, tables

MARKER = "<!-- tools/builtins/document.py writes the rest of this page. -->\n"


def overloads(rows: list[Row]) -> str:
    name = rows[0].name.replace("cu2cl_builtin_", "__builtin_")
    signatures = ", ".join(f"`{row.result}({', '.join(row.parameters)})`" for row in rows)
    pattern = rows[0].pattern.replace("|", "\\|")
    return f"| `{name}` | {signatures} | `{pattern}` |"


def section(table: Path) -> str:
    """A table's opening comment is its title, an empty line, and a description."""
    comment = [line[3:] for line in takewhile(str.strip, table.read_text().splitlines())]
    by_name: dict[str, list[Row]] = {}
    for row in read_rows(table):
        by_name.setdefault(row.name, []).append(row)
    lines = ["", "## " + comment[0], *comment[1:], ""]
    lines += ["| Function | Types | OpenCL C, for the first type |", "|---|---|---|"]
    lines += [overloads(by_name[name]) for name in sorted(by_name)]
    return "\n".join(lines) + "\n"


def main() -> int:
    page = ROOT / "docs" / "device-functions.md"
    old = page.read_text()
    new = old[: old.index(MARKER)] + MARKER + "".join(section(table) for table in tables())
    if "--check" not in sys.argv:
        page.write_text(new)
    elif new != old:
        print(f"{page} is out of date: run {__file__}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
