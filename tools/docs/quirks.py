#!/usr/bin/env python3
"""Prints the page of driver quirks from their table, and fails if a reproducer is missing."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DRIVERS = {
    "Pocl": "PoCL",
    "IntelCpu": "Intel CPU",
    "IntelGpu": "Intel GPU",
    "Nvidia": "NVIDIA",
    "Rocm": "ROCm",
}
TEXT = r'\s*((?:"[^"]*"\s*)+)'
ROW = re.compile(rf'CU2CL_QUIRK\(\w+, "(.*?)", (.*?), (\d+), (\w+),{TEXT},{TEXT},{TEXT}\)')
INTRODUCTION = """\
# Driver quirks

<!-- Generated from include/cu2cl/Target/Quirks.def by `tools/dev docs`. -->

A quirk is a driver's fault or cost that cu2cl works around. Its name links to a program that can meet
it. `CU2CL_QUIRKS=-NAME` turns a remedy off, and `+NAME` turns it on for every driver; separate
several with commas. The runtime never overrides a `POCL_*` variable that you have set."""
SECTIONS = {
    "The translator's remedies.": "In the translation\n\nSet `CU2CL_QUIRKS` when you translate.",
    "The runtime's remedies.": "In the runtime\n\nSet `CU2CL_QUIRKS` when you run the program.",
}


def describe(drivers: str, first: str, last: str) -> str:
    names = ", ".join(DRIVERS.get(driver, driver) for driver in drivers.split(" | "))
    since = f" from {first}" if first != "0" else ""
    return names + since + (f" up to {last}" if last != "AnyVersion" else "")


def print_rows(table: str) -> None:
    rows = ROW.findall(table)
    if len(rows) != table.count("CU2CL_QUIRK("):
        sys.exit("a row of Quirks.def has another form")
    print("\n| Quirk | Drivers | Symptom | Remedy |\n|---|---|---|---|")
    for name, drivers, first, last, *texts in rows:
        symptom, remedy, path = ("".join(re.findall('"(.*?)"', text)) for text in texts)
        if not (ROOT / path).exists():
            sys.exit(f"the reproducer of {name} is missing: {path}")
        print(f"| [`{name}`](../{path}) | {describe(drivers, first, last)} | {symptom} | {remedy} |")


def main() -> None:
    table = (ROOT / "include/cu2cl/Target/Quirks.def").read_text()
    print(INTRODUCTION)
    parts = re.split("// (" + "|".join(map(re.escape, SECTIONS)) + ")", table)
    for title, rows in zip(parts[1::2], parts[2::2]):
        print(f"\n## {SECTIONS[title]}")
        print_rows(rows)


if __name__ == "__main__":
    main()
