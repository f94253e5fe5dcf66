"""contains.py OLD.json NEW.json: fails unless NEW has each key of OLD, with the same value."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path


def differences(old: object, new: object, path: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "<absent>"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new)):
            yield from differences(before, after, f"{path}[{index}]")
    elif old != new:
        yield f"{path}: was {old!r}, is {new!r}"


if __name__ == "__main__":
    released, current = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
    sys.exit("\n".join(differences(released, current, "")) or None)
