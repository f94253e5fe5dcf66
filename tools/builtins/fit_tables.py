#!/usr/bin/env python3
"""Fits the piecewise polynomials behind the special functions, and writes lib/Builtins/Tables*.cl.

Needs mpmath, and takes a few minutes. `cu2cl_piecewise` in Math.cl.in describes the tables' layout.
"""

import struct
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mpmath as mp  # type: ignore

Real = Any
Function = Callable[[Real], Real]

# How far the terms of a polynomial may cancel before their rounding errors show.
MAX_CANCELLATION = 2


@dataclass(frozen=True)
class Precision:
    name: str
    suffix: str
    bits: int
    terms: int

    def round(self, x: Real) -> float:
        if self.name == "double":
            return float(x)
        return float(struct.unpack("f", struct.pack("f", float(x)))[0])

    def literal(self, x: Real) -> str:
        if mp.isinf(x):
            return "FLT_MAX"  # NVIDIA's INFINITY is no constant expression.
        value = self.round(x)
        text = repr(value if self.name == "double" else float(f"{value:.9g}"))
        return text + self.suffix


@dataclass(frozen=True)
class Fit:
    name: str
    meaning: str
    function: Function
    low: float
    high: float
    zeros: tuple[Real, ...] = ()


def erfcx(x: Real) -> Real:
    return mp.exp(x * x) * mp.erfc(x)


def erfcinv_tail(s: Real) -> Real:
    return mp.findroot(lambda x: mp.log(mp.erfc(x)) + s * s, s)


def hankel(order: int, u: Real) -> Real:
    """P + iQ, the slowly varying factor of J + iY at 1 / u."""
    x = 1 / u
    phase = mp.expj(-(x - (2 * order + 1) * mp.pi / 4))
    return mp.sqrt(mp.pi * x / 2) * mp.mpc(mp.besselj(order, x), mp.bessely(order, x)) * phase


def bessel_fits(n: int) -> list[Fit]:
    origin = (mp.mpf(0),) * n
    j_zeros = origin + tuple(mp.besseljzero(n, k) for k in (1, 2, 3))
    y_zeros = tuple(mp.besselyzero(n, k) for k in (1, 2, 3))

    def regular_y(x: Real) -> Real:
        return mp.bessely(n, x) - 2 / mp.pi * (mp.log(x) * mp.besselj(n, x) - n / x)

    def scaled_i(u: Real) -> Real:
        return mp.besseli(n, 1 / u) * mp.exp(-1 / u) / mp.sqrt(u)

    return [
        Fit(f"i{n}_near", f"I{n}(x)", lambda x: mp.besseli(n, x), 0, 8, origin),
        Fit(f"i{n}_far", f"I{n}(1/x) exp(-1/x) / sqrt(x)", scaled_i, 0, 1 / 8),
        Fit(f"j{n}_near", f"J{n}(x)", lambda x: mp.besselj(n, x), 0, 8, j_zeros),
        Fit(f"y{n}_small", f"Y{n}(x) less its singular terms", regular_y, 0, 0.5, origin),
        Fit(f"y{n}_near", f"Y{n}(x)", lambda x: mp.bessely(n, x), 0.5, 8, y_zeros),
        Fit(f"p{n}_far", f"Hankel's P{n}(1/x)", lambda u: hankel(n, u).real, 0, 1 / 8),
        Fit(f"q{n}_far", f"Hankel's Q{n}(1/x) / x", lambda u: hankel(n, u).imag / u, 0, 1 / 8),
    ]


def all_fits(precision: Precision) -> list[Fit]:
    smallest = 10.25 if precision.name == "float" else 27.375
    return [
        Fit("erfinv_near", "erfinv(x)", mp.erfinv, 0, 0.875, (mp.mpf(0),)),
        Fit("erfcinv_tail", "erfcinv(exp(-x*x))", erfcinv_tail, 1.375, smallest),
        Fit("erfcx_near", "erfcx(x)", erfcx, 0, 4),
        Fit("erfcx_far", "erfcx(1/x) / x", lambda u: erfcx(1 / u) / u, 0, 1 / 4),
        *bessel_fits(0),
        *bessel_fits(1),
    ]


def fit_piece(fit: Fit, precision: Precision, low: float, high: float) -> list[Real] | None:
    """The centre and the coefficients, highest first, or None if they are not accurate enough."""
    width = high - low
    zero = next((z for z in fit.zeros if low - width / 2 <= z <= high + width / 2), None)
    centre = mp.mpf(low + high) / 2 if zero is None else zero
    span = [low - centre, high - centre]
    if zero is None:
        coefficients = mp.chebyfit(lambda t: fit.function(centre + t), span, precision.terms)
    else:
        # With the zero factored out, the relative error stays small next to it.
        quotient = mp.chebyfit(lambda t: fit.function(centre + t) / t, span, precision.terms - 1)
        coefficients = [*quotient, 0]
    for step in range(9):
        t = span[0] + width * (step + mp.mpf("0.001")) / mp.mpf("8.002")
        exact = fit.function(centre + t)
        error = abs(mp.polyval(coefficients, t) / exact - 1)
        cancellation = mp.polyval([abs(c) for c in coefficients], abs(t)) / abs(exact)
        if error > 2 ** -(precision.bits + 2) or cancellation > MAX_CANCELLATION:
            return None
    return [precision.round(centre), centre - precision.round(centre), *coefficients]


def pieces(fit: Fit, precision: Precision, low: float, high: float) -> Iterator[list[Real]]:
    piece = fit_piece(fit, precision, low, high)
    if piece is not None:
        yield [mp.inf if high == fit.high else high, *piece]
        return
    middle = (low + high) / 2
    yield from pieces(fit, precision, low, middle)
    yield from pieces(fit, precision, middle, high)


def table(fit: Fit, precision: Precision) -> str:
    name = f"cu2cl_{fit.name}{precision.suffix}"
    lines = [
        f"//@ {name}",
        f"// {fit.meaning}, from {fit.low:g} to {fit.high:g}.",
        f"__constant {precision.name} {name}[] = {{",
    ]
    for piece in pieces(fit, precision, fit.low, fit.high):
        numbers = " ".join(precision.literal(x) + "," for x in piece)
        lines += textwrap.wrap(
            numbers, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
    return "\n".join([*lines, "};\n"])


def erfc_polynomial(precision: Precision) -> str:
    """One polynomial for the whole range, so that the lanes of a warp never part."""
    pole, terms, high = (2, 11, 10.25) if precision.name == "float" else (4, 23, 27.375)

    def scaled(q: Real) -> Real:
        x = pole * (1 + q) / (1 - q)
        return (1 + 2 * x) * erfcx(x) - 1

    first, *rest = mp.chebyfit(scaled, [-1, (high - pole) / (high + pole)], terms)
    name, real = f"cu2cl_erfc_polynomial{precision.suffix}", precision.name
    lines = [
        f"//@ {name}",
        f"// (1 + 2x) erfcx(x) - 1, for q = (x - {pole}) / (x + {pole}) and x from 0 to {high:g}.",
        f"static inline {real} {name}({real} q) {{",
        f"  {real} sum = {precision.literal(first)};",
        *(f"  sum = fma(sum, q, {precision.literal(term)});" for term in rest),
    ]
    return "\n".join([*lines, "  return sum;", "}\n"])


def main() -> None:
    mp.mp.dps = 40
    folder = Path(__file__).resolve().parents[2] / "lib" / "Builtins"
    for precision in (Precision("float", "f", 24, 10), Precision("double", "", 53, 20)):
        terms = f"CU2CL_{precision.name.upper()}_TERMS"
        parts = [
            "// Generated by tools/builtins/fit_tables.py.\n",
            f"//@ {terms}\n#define {terms} {precision.terms}\n",
            *(table(fit, precision) for fit in all_fits(precision)),
            erfc_polynomial(precision),
        ]
        (folder / f"Tables{precision.name.title()}.cl").write_text("\n".join(parts))


if __name__ == "__main__":
    main()
