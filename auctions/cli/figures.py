"""Exact numbers, rounded for a table of text. A half goes away from zero."""

from fractions import Fraction


def _rounded(number: Fraction | float) -> int:
    size = int(abs(Fraction(number)) + Fraction(1, 2))
    return size if number >= 0 else -size


def whole(number: Fraction) -> str:
    return f"{_rounded(number):,}"


def signed(number: Fraction) -> str:
    rounded = _rounded(number)
    return f"{rounded:+}" if rounded else "0"


def tenths(number: Fraction | float) -> str:
    return f"{_rounded(10 * number) / 10:.1f}"


def signed_tenths(number: Fraction) -> str:
    return ("+" if _rounded(10 * number) > 0 else "") + tenths(number)


def signed_hundredths(number: Fraction) -> str:
    rounded = _rounded(100 * number)
    return f"{rounded / 100:+.2f}" if rounded else "0.00"
