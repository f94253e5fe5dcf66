#!/usr/bin/env python3
"""Times programs built by cu2cl-nvcc against nvcc's builds of them, on the same GPU.

To measure on another machine, pass --build-only DIR, copy DIR there and run DIR/run.py. That
machine needs nvcc and OpenCL, but not cu2cl. Without nvcc, only cu2cl's times are shown.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

import kernels
import report
import translation

HERE = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="programs to run (default: all); with --translation, CUDA files")
    add("--build-only", type=Path, metavar="DIR", help="build with cu2cl-nvcc into DIR, and stop")
    add("--translation", action="store_true", help="time cu2cl against nvcc -ptx instead")
    add("--small", action="store_true", help="use sizes that suit a CPU")
    add("--no-nvcc", action="store_true", help="do not compare with nvcc")
    add("--out", type=Path, metavar="DIR", help="write bench.json and bench.svg there")
    add("--bin", type=Path, default=HERE.parent.parent / "build" / "bin", help="where cu2cl is")
    add("-j", "--jobs", type=int, default=os.cpu_count() or 1, help="builds to run at once")
    arguments = parser.parse_args()
    known = sorted(source.stem for source in (HERE / "programs").glob("*.cu"))
    if not arguments.translation:
        for name in set(arguments.names) - set(known):
            parser.error(f"no program is named {name}; there are: {', '.join(known)}")
        arguments.names = arguments.names or known
    return arguments


def export(arguments: argparse.Namespace) -> bool:
    folder: Path = arguments.build_only
    shutil.copytree(HERE, folder, dirs_exist_ok=True)
    builds = kernels.ported_builds(arguments.names, arguments.bin, folder / "built")
    return kernels.build_all(builds, arguments.jobs)


def compare(arguments: argparse.Namespace, nvcc: str | None, scratch: Path) -> bool:
    is_exported = (HERE / "built").is_dir()
    builds = kernels.ported_builds(
        arguments.names, arguments.bin, HERE / "built" if is_exported else scratch
    )
    native = kernels.native_builds(arguments.names, nvcc, scratch) if nvcc else []
    kernels.build_all(native if is_exported else native + builds, arguments.jobs)
    builds = sorted(native + builds, key=lambda build: build.name)
    rows = report.make_rows(kernels.measure_all(builds, arguments.small))
    print(report.table(rows))
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
        (arguments.out / "bench.json").write_text(report.as_json(rows))
        (arguments.out / "bench.svg").write_text(report.chart(rows))
    return not any(row.problem for row in rows)


def main() -> int:
    arguments = parse_arguments()
    nvcc = None if arguments.no_nvcc else shutil.which("nvcc")
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.translation:
            files = [Path(name) for name in arguments.names]
            files = files or sorted((HERE / "programs").glob("*.cu"))
            succeeded = translation.measure(arguments.bin / "cu2cl", nvcc, files, Path(scratch))
        elif arguments.build_only:
            succeeded = export(arguments)
        else:
            succeeded = compare(arguments, nvcc, Path(scratch))
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
