"""What one cell of a raw file means."""

import re
import unicodedata
from collections.abc import Callable, Iterable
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
_WRAPPED = re.compile(r"""\[([^][,]*)\]|\{(?:\s*["'][^"']*["']\s*:([^{},]*))?\}""")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def text(value: Any) -> str:
    """A cell as typed, less surrounding space; whole numbers lose their decimals."""
    if pd.isna(value):
        return ""
    composed = unicodedata.normalize("NFC", str(value).replace("\ufeff", ""))
    return re.sub(r"^([+-]?\d+)[.,]0{1,2}$", r"\1", " ".join(composed.split()))


def key(value: Any) -> str:
    """What stays of a header or label when case, spacing and the spelling of numbers are set aside.

    A mark between two digits stays, as does a hyphen before one, which may be a minus.
    """
    word = text(value).casefold().replace("−", "-")
    if re.fullmatch(r"[+-]?\d+([.,]0+)?(e\+?0+)?", word):
        return str(int(re.split(r"[.,e]", word)[0]))
    if _NUMBER.fullmatch(word):
        return word.replace(",", ".")
    word = re.sub(r"(?<=\d)[ _]+(?=\d)", "\0", word)
    return re.sub(r"(?<=.)(?:[ _]|-(?![\d.]))+(?=.)", "", word).replace("\0", "_")


def best_matches(wanted: str, values: Iterable[str]) -> list[str]:
    """The value that is there as typed or, failing that, those that differ from it in spelling alone."""
    distinct = list(dict.fromkeys(values))
    return (
        [text(wanted)]
        if text(wanted) in distinct
        else [value for value in distinct if key(value) == key(wanted)]
    )


def unwrapped(value: Any) -> Any:
    """The one item of a list or mapping that was saved as text, such as ['3'] or {"Q0": 3}."""
    found = _WRAPPED.fullmatch(value.strip()) if isinstance(value, str) else None
    return (found[1] or found[2] or "").strip(" '\"") if found else value


def is_missing(value: Any) -> bool:
    return text(unwrapped(value)).casefold() in MISSING


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word.casefold().replace("−", "-").removesuffix("%").strip()))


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
    word = "".join(unwrapped(value).split()).casefold().replace("−", "-")
    if word.startswith(("[", "{")):
        raise ValueError("holds several values, where one is needed; save each in a column of its own")
    if word in MISSING:
        return np.nan
    if "." in word and "," in word:
        decimal = decimal or max(".,", key=word.rindex)
    grouping = {".": ",", ",": "."}.get(decimal or "")
    if grouping and re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{grouping}\d{{3}})+(\{decimal}\d*)?", word):
        word = word.replace(grouping, "")
    if not _NUMBER.fullmatch(word):
        raise ValueError(
            "is not a number; correct it or, only if it stands for no response, list it under `missing`"
        )
    if (grouping or ",") in word:
        raise ValueError("leaves the decimal mark unclear; use one mark throughout, and name it in `decimal`")
    return float(word.replace(",", "."))


def decimal_mark(values: list[Any]) -> str | None:
    """The mark that the numbers prove, if any; 1,234 proves nothing."""
    words = (unwrapped(value).strip(" %") for value in values if isinstance(value, str))
    proofs = {word for word in words if _NUMBER.fullmatch(word) and not _THOUSANDS.fullmatch(word)}
    marks = [mark for mark in ".," if any(mark in word for word in proofs)]
    return marks[0] if len(marks) == 1 else None


def each(column: pd.Series, convert: Callable[[Any], Any]) -> np.ndarray:
    """Convert each distinct value once."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return np.fromiter(map(convert, values), object, len(values))[codes]
