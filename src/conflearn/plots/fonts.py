"""A small copy of the figures' font.

A PDF embeds the letters that it uses. Cutting them out of all 6,000 of DejaVu Sans takes as long as drawing
the figure, so they are cut out of a copy that has only the common ones. Any other comes from the whole font.
"""

import os
from functools import cache
from pathlib import Path
from zlib import crc32

import matplotlib
from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager

WHOLE, COMMON = "DejaVu Sans", "DejaVu Sans, common letters"
LETTERS = "".join(map(chr, range(ord(" "), ord("~") + 1))) + "±²×ΔΣαβδθμπρσ–—’…←→−≤≥"
WEIGHTS = {"normal": 400, "bold": 700}


@cache
def quick_families() -> list[str]:
    """A value for matplotlib's `font.family`."""
    for name, weight in WEIGHTS.items():
        whole = Path(findfont(FontProperties(family=WHOLE, weight=name)))
        label = crc32(f"{matplotlib.__version__} {LETTERS}".encode())
        copy = Path(matplotlib.get_cachedir(), f"conflearn-{label:x}-{whole.name}")
        if not copy.exists():
            _keep_common_letters(whole, copy)
        fontManager.ttflist.append(FontEntry(str(copy), name=COMMON, weight=weight, size="scalable"))
    return [COMMON, WHOLE]


def _keep_common_letters(whole: Path, copy: Path) -> None:
    from fontTools import subset

    # The plain kerning table spaces these letters, and needs no shaping tables beside it.
    options = subset.Options(glyph_names=True, legacy_kern=True, notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]
    subsetter, font = subset.Subsetter(options), subset.load_font(whole, options)
    subsetter.populate(text=LETTERS)
    subsetter.subset(font)
    partial = copy.with_suffix(f".{os.getpid()}")  # another job may be making it too
    font.save(partial)
    partial.replace(copy)
