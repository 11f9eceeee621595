"""The spellings that `label_indexes` takes for each category, as regular expressions.

ONNX cannot trim text or fold its case, but it can match a pattern. These suit RE2 and `re` alike.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from matnet.data.labels import label_key, loose_key


def category_patterns(categories: Sequence[str]) -> list[str]:
    """Categories that are spelled almost alike, such as Tt and tt, only match as they are."""
    counts, space = Counter(map(loose_key, categories)), _any_form("")
    return [
        f"{space}*(?:{_loosely(each) if counts[loose_key(each)] == 1 else re.escape(each)}){space}*"
        for each in categories
    ]


def _loosely(label: str) -> str:
    words = label_key(label).removesuffix(".").split(" ")
    forms = [f"{_any_form('')}+".join(map(_word, words))]
    if isinstance(number := loose_key(label), float) and np.isfinite(number):
        forms.append(_number(number))
    return f"(?:{'|'.join(forms)}){_any_form('.')}?"


def _word(key: str) -> str:
    """A letter may be one character or several, as ö is o and two dots, and ß is ss."""
    pattern = ""
    for letter in re.findall("ss|i\N{COMBINING DOT ABOVE}|.", key):
        parts = unicodedata.normalize("NFD", letter)
        whole, apart = _any_form(letter), "".join(map(_any_form, parts))
        pattern += whole if len(parts) == 1 else f"(?:{whole}|{apart})"
    return pattern


def _number(value: float) -> str:
    """With any zeros before and after it, and with a decimal point or comma."""
    if not value:
        return "[-+]?(?:0+[.,]?|[.,]0)0*"
    whole, _, fraction = np.format_float_positional(abs(value), trim="-").partition(".")
    start = ("-0*" if value < 0 else "[+]?0*") + whole.lstrip("0")
    return f"{start}[.,]{fraction}0*" if fraction else f"{start}(?:[.,]0*)?"


def _any_form(key: str) -> str:
    """One character with this `label_key`. That of a space is empty."""
    return f"[{re.escape(_characters().get(key, key))}]"


@cache
def _characters() -> dict[str, str]:
    """Unicode's basic plane, by `label_key`."""
    by_key: dict[str, str] = defaultdict(str)
    for character in map(chr, range(0x10000)):
        by_key[label_key(character)] += character
    return by_key
