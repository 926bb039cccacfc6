"""What one cell of a raw file means."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

MISSING = {"", "na", "n/a", "#n/a", "nan", "none", "null", "undefined", "[]", "-", "--", "–", "—", "."}
_FLAGS = {
    "1": True,
    "true": True,
    "yes": True,
    "y": True,
    "0": False,
    "false": False,
    "no": False,
    "n": False,
}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def text(value: Any) -> str:
    """A cell as typed, less surrounding space; whole numbers lose their decimals."""
    if pd.isna(value):
        return ""
    composed = unicodedata.normalize("NFC", str(value).replace("\ufeff", ""))
    return re.sub(r"^([+-]?\d+)[.,]0{1,2}$", r"\1", " ".join(composed.split()))


def key(value: Any) -> str:
    """What stays of a header or label when case, spacing and the spelling of numbers are set aside."""
    word = text(value).casefold().replace("−", "-")
    if re.fullmatch(r"[+-]?\d+([.,]0+)?(e\+?0+)?", word):
        return str(int(re.split(r"[.,e]", word)[0]))
    return word.replace(",", ".") if _NUMBER.fullmatch(word) else re.sub(r"(?<=.)[ _-]+(?=.)", "", word)


def is_missing(value: Any) -> bool:
    return text(value).casefold() in MISSING


def flag(value: Any) -> bool:
    if is_missing(value):
        return False
    if key(value) not in _FLAGS:
        raise ValueError("is not a flag; expected 0 or 1, or true or false")
    return _FLAGS[key(value)]


def number(value: Any, decimal: str | None) -> float:
    """`decimal` is the file's decimal mark, or None if the file does not show which it is."""
    if not isinstance(value, str):
        return float(value) if isinstance(value, int | float | np.number) else number(str(value), decimal)
    word = "".join(value.split()).casefold().replace("−", "-")
    if word in MISSING:
        return np.nan
    if "." in word and "," in word:
        decimal = decimal or max(".,", key=word.rindex)
    grouping = {".": ",", ",": "."}.get(decimal or "")
    if grouping and re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{grouping}\d{{3}})+(\{decimal}\d*)?", word):
        word = word.replace(grouping, "")
    if not _NUMBER.fullmatch(word):
        raise ValueError("is not a number; if it marks a missed response, list it under `missing`")
    if (grouping or ",") in word:
        raise ValueError("leaves the decimal mark unclear; use one mark throughout, and name it in `decimal`")
    return float(word.replace(",", "."))


def decimal_mark(values: list[Any]) -> str | None:
    """The mark that the numbers prove, if any; 1,234 proves nothing."""
    words = (value.strip(" %") for value in values if isinstance(value, str))
    proofs = {word for word in words if _NUMBER.fullmatch(word) and not _THOUSANDS.fullmatch(word)}
    marks = [mark for mark in ".," if any(mark in word for word in proofs)]
    return marks[0] if len(marks) == 1 else None


def each(column: pd.Series, convert: Callable[[Any], Any]) -> np.ndarray:
    """Convert each distinct value once."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return np.array([convert(value) for value in values], dtype=object)[codes]


def matches(column: pd.Series, wanted: str | list[str]) -> np.ndarray:
    keys = {key(value) for value in ([wanted] if isinstance(wanted, str) else wanted)}
    return each(column, lambda value: key(value) in keys).astype(bool)
