"""Reads the rows of lib/Builtins/*.def through the C preprocessor."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLANG = "clang++-22"
MACROS = [
    "-DCU2CL_BUILTIN(kind,result,name,parameters,pattern)=@result@name@parameters@pattern",
    "-DCU2CL_OVERLOAD=CU2CL_BUILTIN",
    "-DCU2CL_PROMOTING1(name)=",
    "-DCU2CL_PROMOTING2(name)=",
]


@dataclass(frozen=True)
class Row:
    result: str
    name: str
    parameters: tuple[str, ...]
    pattern: str


def tables() -> list[Path]:
    return sorted((ROOT / "lib" / "Builtins").glob("*.def"))


def read_rows(table: Path) -> list[Row]:
    text = subprocess.check_output([CLANG, "-E", "-P", "-xc++", *MACROS, str(table)], text=True)
    fields = [field.strip() for field in text.split("@")[1:]]
    return [
        Row(
            result,
            name,
            tuple(p.split("=")[0].strip() for p in parameters[1:-1].split(",") if p.strip()),
            "".join(re.findall(r'"([^"]*)"', pattern)),
        )
        for result, name, parameters, pattern in zip(*[iter(fields)] * 4)
    ]
