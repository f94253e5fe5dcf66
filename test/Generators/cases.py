"""What a generator gives the runner."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """The inside of a namespace. It defines `unsigned result()`, which launches and sums up."""

    seed: int
    source: str
    # None means that the same source, built as plain C++, gives the answer.
    expected: int | None = None


def indent(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


def braced(head: str, body: list[str], tail: str = "") -> list[str]:
    return [f"{head} {{".lstrip(), *indent(body), "}" + tail]
