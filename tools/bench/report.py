"""Turns measurements into a table, JSON and a chart."""

import html
import json
import statistics
from dataclasses import asdict, dataclass

from kernels import Build, Measurement

LIBRARIES = ("cublas-", "cufft-", "curand-", "cusparse-", "thrust-")


@dataclass
class Row:
    name: str
    device: str
    milliseconds: dict[str, float]  # by tool
    ratio: float | None  # cu2cl's time over nvcc's
    problem: str


def find_problem(tools: dict[str, Measurement]) -> str:
    failed = [tool for tool, result in tools.items() if result.milliseconds is None]
    if failed:
        return f"failed with {' and '.join(failed)}"
    devices = sorted({result.device for result in tools.values()})
    if len(devices) > 1:
        return f"ran on {' and '.join(devices)}"
    ported = tools["cu2cl"]
    native = tools.get("nvcc", ported)
    if not abs(ported.checksum - native.checksum) <= native.tolerance:
        return f"checksum {ported.checksum:.10g}, expected {native.checksum:.10g}"
    return ""


def make_rows(results: dict[Build, Measurement]) -> list[Row]:
    rows = []
    for name in sorted({build.name for build in results}):
        tools = {build.tool: result for build, result in results.items() if build.name == name}
        times = {tool: each.milliseconds for tool, each in tools.items() if each.milliseconds}
        problem = find_problem(tools)
        ratio = times["cu2cl"] / times["nvcc"] if "nvcc" in times and not problem else None
        rows.append(Row(name, tools["cu2cl"].device, times, ratio, problem))
    return rows


def device_of(rows: list[Row]) -> str:
    return next((row.device for row in rows if row.device), "no device")


def mean_ratio(rows: list[Row]) -> float | None:
    """The geometric mean over translated kernels, so not over libraries, nor over programs whose
    bare OpenCL twin shows that they time the host."""
    kernels = [row for row in rows if not row.name.startswith(LIBRARIES)]
    ratios = [row.ratio for row in kernels if row.ratio and "opencl" not in row.milliseconds]
    return statistics.geometric_mean(ratios) if ratios else None


def cell(value: float | None, decimals: int) -> str:
    return f"{value:10.{decimals}f}" if value else f"{'-':>10}"


def table(rows: list[Row]) -> str:
    lines = [device_of(rows), f"{'program':20}{'nvcc ms':>10}{'cu2cl ms':>10}{'ratio':>10}"]
    for row in rows:
        ported, bare = row.milliseconds.get("cu2cl"), row.milliseconds.get("opencl")
        note = row.problem
        if not note and ported and bare:
            note = f"{ported / bare:.2f} times bare OpenCL's {bare:.4f} ms"
        cells = cell(row.milliseconds.get("nvcc"), 4) + cell(ported, 4) + cell(row.ratio, 2)
        lines.append(f"{row.name:20}{cells}  {note}".rstrip())
    lines.append(f"{'geometric mean of kernel times':40}{cell(mean_ratio(rows), 3)}")
    return "\n".join(lines)


def as_json(rows: list[Row]) -> str:
    document = {
        "format": "cu2cl-bench",
        "version": 1,
        "device": device_of(rows),
        "geometric_mean": mean_ratio(rows),
        "programs": [asdict(row) for row in rows],
    }
    return json.dumps(document, indent=2) + "\n"


def chart(rows: list[Row]) -> str:
    """One bar for each ratio, with a line at nvcc's time."""
    bars = sorted((row.ratio, row.name) for row in rows if row.ratio)
    left, top, pitch = 130, 44, 22
    unit = 440 / max([1.25, *(ratio for ratio, _ in bars)])
    bottom = top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{bottom + 28}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="24" font-weight="bold">'
        f"Time over nvcc -O3's on {html.escape(device_of(rows))} (lower is better)</text>",
    ]
    for index, (ratio, name) in enumerate(bars):
        y = top + pitch * index
        parts += [
            f'<text x="{left - 8}" y="{y + 13}" text-anchor="end">{html.escape(name)}</text>',
            f'<rect x="{left}" y="{y}" width="{ratio * unit:.1f}" height="16" fill="#4878a8"/>',
            f'<text x="{left + max(ratio, 1) * unit + 6:.1f}" y="{y + 13}">{ratio:.2f}</text>',
        ]
    parts += [
        f'<path d="M{left + unit:.1f} {top - 6}V{bottom}" stroke="#222" stroke-dasharray="4 3"/>',
        f'<text x="{left + unit:.1f}" y="{bottom + 16}" text-anchor="middle">nvcc</text>',
        "</svg>\n",
    ]
    return "\n".join(parts)
