"""Draw labels in scripts that the figures' font lacks, such as Chinese."""

import re
import warnings
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import pandas as pd
from matplotlib.font_manager import FontEntry, findfont, findSystemFonts, fontManager, get_font

from conflearn.errors import FontWarning

FONT = "DejaVu Sans"


class Lettered(NamedTuple):
    families: list[str]  # to fall back on
    tables: Mapping[str, pd.DataFrame]
    title: str


def lettered(tables: Mapping[str, pd.DataFrame], title: str) -> Lettered:
    """A letter that no installed font has is written as its code, so that labels can still be told apart."""
    texts = {name: table.select_dtypes(["object", "str", "category"]) for name, table in tables.items()}
    used = set(title).union(
        *(str(v) for table in texts.values() for name in table for v in table[name].unique())
    )
    lacking = frozenset(letter for letter in used if not letter.isascii()) - _letters_of(findfont(FONT))
    families, lacking = _fonts_for(lacking) if lacking else ([], lacking)
    if not lacking:
        return Lettered(families, tables, title)
    warnings.warn(
        f"No installed font has {' '.join(sorted(lacking)[:8])}, so figures show those letters' codes. "
        "Install one that has them, such as Noto Sans CJK, or rename the labels under `labels`.",
        FontWarning,
        stacklevel=2,
    )
    pattern = re.compile(f"[{''.join(lacking)}]")

    def coded(value: object) -> object:
        return pattern.sub(lambda found: f"‹{ord(found[0]):X}›", value) if isinstance(value, str) else value

    renamed = {
        name: table.assign(**{key: table[key].map(coded) for key in texts[name]})
        for name, table in tables.items()
    }
    return Lettered(families, renamed, str(coded(title)))


@cache
def _fonts_for(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """Their names, and the letters that are left. matplotlib's own list may be older than a font."""
    families = []
    for path in sorted(findSystemFonts(), key=lambda path: ("Regular" not in path, path)):
        if letters and (found := letters & _letters_of(path)):
            families.append(f"fallback {len(fontManager.ttflist)}")
            fontManager.ttflist.append(FontEntry(path, name=families[-1], weight=400, size="scalable"))
            letters -= found
    return families, letters


@cache
def _letters_of(path: str) -> frozenset[str]:
    try:
        font = get_font(path)
    except (OSError, RuntimeError):  # such as a font of bitmaps
        return frozenset()
    return frozenset(map(chr, font.get_charmap())) if font.scalable else frozenset()
