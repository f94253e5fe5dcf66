"""Prints the states in a migration report, one a line."""

import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
assert (report["format"], report["version"]) == ("cu2cl-migration-report", 1)
for file in report["files"]:
    print("file", file["path"], file["state"], file.get("reason", ""))
for kernel in report["kernels"]:
    print("kernel", kernel["name"], kernel["state"], *kernel["blockers"])
for target in report["targets"]:
    print("target", target["name"], "compiles" if target["compiles"] else "broken", *target["sources"])
