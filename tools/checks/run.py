"""Runs the tests and the linters on a finished build, for `tools/dev test`."""

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from linters import ROOT, Lint, all_lints

JOBS = len(os.sched_getaffinity(0))


def llvm_tool(build: Path, name: str) -> Path:
    site = (build / "test/lit.site.cfg.py").read_text()
    return Path(re.findall(r'llvm_tools = r"""(.*)"""', site)[0]) / name


def run_tests(build: Path, paths: list[Path]) -> list[bool]:
    report = build / "test/results.json"
    report.unlink(missing_ok=True)
    # lit finds the build's configuration from a test's path in the build tree.
    tests = [build / path.resolve().relative_to(ROOT) for path in paths]
    options = ["--succinct", "--verbose", f"--workers={JOBS}", f"--output={report}"]
    subprocess.run([llvm_tool(build, "lit"), *options, *tests], check=False)
    if not report.exists():
        return [False]
    codes = [test["code"] for test in json.loads(report.read_text())["tests"]]
    return [code == "PASS" for code in codes if code != "UNSUPPORTED"]


def run_lint(lint: Lint) -> bool:
    if lint.is_current():
        return True
    done = subprocess.run(lint.command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")
        print(f"FAIL: {lint.name}\n{output}", flush=True)
        return False
    lint.remember_success()
    return True


def run_linters(build: Path) -> list[bool]:
    with ThreadPoolExecutor(JOBS) as pool:
        return list(pool.map(run_lint, all_lints(build)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev test", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--lint-only", action="store_true", help="run no tests")
    parser.add_argument("paths", nargs="*", type=Path, help="run only these tests, and no linter")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists() or not path.resolve().is_relative_to(ROOT / "test"):
            parser.error(f"'{path}' is not a file or folder in test/")

    results = []
    if not options.lint_only:
        results += run_tests(options.build, options.paths or [ROOT / "test"])
    if not options.paths:
        results += run_linters(options.build)
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
