"""The large numbers that a source or an input spells out, in any language."""

import re
from collections.abc import Iterator

_SMALLEST, _LARGEST = 99_999, 10**40
_DECIMAL = r"(?<![\w.])\d{1,40}(?:\.\d{0,20})?(?:[eE]\+?\d{1,2})?(?!\d)"
_WITH_OFFSET = r"\b(?:10 ?\*\* ?|1[eE])(\d{1,2})\)? ?([-+]) ?(\d{1,2})\b(?! ?[*.])"  # as in 1e9 + 7
_MODULI = (10**9 + 7, 10**9 + 9, 998_244_353)
_NAMED = {
    r"INT(?:32)?_M(?:AX|IN)|Integer\.M(?:AX|IN)_VALUE|numeric_limits": 2**31,
    r"(?:LONG|INT64)_M(?:AX|IN)|Long\.M(?:AX|IN)_VALUE|numeric_limits|maxsize": 2**63,
}


def numbers_in(text: str) -> set[float]:
    """Returns their sizes."""
    found = (int(one) if one.isdigit() else float(one) for one in re.findall(_DECIMAL, text))
    return {one for one in found if _SMALLEST <= one <= _LARGEST}


def possible_infinities(source: str) -> set[float]:
    """Returns the sizes of its large constants, but for a modulus."""
    source = re.sub(r"(?<=\d)['_](?=\d)", "", source)
    source = re.sub(_WITH_OFFSET, lambda sum_: str(10 ** int(sum_[1]) + int(sum_[2] + sum_[3])), source)
    found = {one for one in (*numbers_in(source), *_worked_out(source)) if _SMALLEST <= one <= _LARGEST}
    found |= {one // int(part) for one in found for part in set(re.findall(r"/ ?([2-4]|10)\b", source))}
    found |= {one // 2 for one in found if re.search(r">> ?1\b", source)}
    return found - set(_MODULI) if re.search(r"%|(?i:mod)", source) else found


def _worked_out(source: str) -> Iterator[int]:
    for spelling in (r"\b(2|10) ?\*\* ?(\d{1,2})\b", r"\bpow\((2|10), ?(\d{1,2})\)"):
        yield from (int(base) ** int(power) for base, power in re.findall(spelling, source))
    for power in re.findall(r"\b1[uUlL]* ?<< ?(\d{1,2})\b", source):
        yield 1 << int(power)
    for digits in re.findall(r"\b0[xX]([\da-fA-F]{1,32})", source):
        yield int(digits, 16)
    for spelt in re.findall(r"\bmemset\s*\([^,]+,\s*(-?(?:0x[\da-fA-F]{2}|[1-9]\d{1,2}))\b", source):
        byte = bytes([int(spelt, 0) % 256])
        yield from (abs(int.from_bytes(byte * size, signed=True)) for size in (4, 8))
    yield from (size for names, size in _NAMED.items() if re.search(names, source))
