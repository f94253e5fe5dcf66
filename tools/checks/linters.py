"""Which linter runs on which files."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

ROOT = Path(__file__).resolve().parents[2]
TIDY = ["clang-tidy-22", "--quiet"]


@dataclass
class Lint:
    name: str
    command: list[str]
    # A success holds until one of `inputs` is newer than `stamp`.
    stamp: Optional[Path] = None
    inputs: tuple[Path, ...] = ()

    def is_current(self) -> bool:
        if not self.stamp or not all(path.exists() for path in (self.stamp, *self.inputs)):
            return False
        return all(path.stat().st_mtime < self.stamp.stat().st_mtime for path in self.inputs)

    def remember_success(self) -> None:
        if self.stamp:
            self.stamp.touch()


def sources(*suffixes: str) -> list[Path]:
    folders = [ROOT / name for name in ("include", "lib", "tools", "test", "docs")]
    return sorted(path for top in folders for path in top.rglob("*") if path.suffix in suffixes)


def is_test_input(path: Path) -> bool:
    """Such files are laid out to exercise cu2cl, and may be wrong on purpose."""
    return bool({"Inputs", "Conformance"} & set(path.relative_to(ROOT).parts))


def object_files(build: Path) -> dict[Path, Path]:
    objects = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        objects[Path(entry["file"]).resolve()] = build / words[words.index("-o") + 1]
    return objects


def tidy_lints(build: Path) -> Iterator[Lint]:
    objects = object_files(build)
    for source in sources(".cpp"):
        name = f"clang-tidy {source.relative_to(ROOT)}"
        if compiled := objects.get(source):
            # Ninja renews the object file whenever a header or a flag changes.
            command = [*TIDY, "-p", str(build), str(source)]
            yield Lint(name, command, compiled.with_suffix(".tidy"), (compiled, ROOT / ".clang-tidy"))
        elif not is_test_input(source):
            # A test's RUN line compiles it, as a user's program.
            yield Lint(name, [*TIDY, str(source), "--", "-std=c++17", "-isystem", "lib/Headers"])


def mypy_lints(build: Path) -> Iterator[Lint]:
    # Folder by folder, since several have a `run.py`.
    scripts = sources(".py")
    mypy = ["mypy", "--strict", "--scripts-are-modules", f"--cache-dir={build / 'mypy'}"]
    for folder in sorted({script.parent for script in scripts}):
        files = [str(script) for script in scripts if script.parent == folder]
        yield Lint(f"mypy {folder.relative_to(ROOT)}", mypy + files)


def all_lints(build: Path) -> list[Lint]:
    formatted = [str(p) for p in sources(".cpp", ".h", ".cuh", ".hpp") if not is_test_input(p)]
    return [
        Lint("clang-format", ["clang-format-22", "--dry-run", "--Werror", *formatted]),
        Lint("shellcheck", ["shellcheck", "tools/dev", ".ci/run", *map(str, sources(".sh"))]),
        *mypy_lints(build),
        *tidy_lints(build),
    ]
