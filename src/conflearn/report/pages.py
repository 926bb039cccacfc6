"""What the pages share: templates, tables as rows, and figures with their files."""

import base64
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import getmembers, isfunction
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from PIL import Image

from conflearn import wording
from conflearn.bundle import BUNDLE
from conflearn.datasets.descriptor import Descriptor
from conflearn.plots.catalogue import MARKS, Entry
from conflearn.plots.stems import panel_stem
from conflearn.report.catalogue import FIGURES
from conflearn.report.drawn import subjects_drawn
from conflearn.report.glossary import model_explained
from conflearn.report.group_wording import outcome_in_words, responses_in_words
from conflearn.tables import read_table, records, table_paths

TEMPLATES = BUNDLE / "workflow/report"
PIXELS, CSS_PIXELS = 1500, 900  # of a figure of the journal's full width, as saved and as shown
DOI = re.compile(r"(?:doi: ?|https://doi\.org/)(10\.\d{4,}/[^\s&]*[^\s&.,;)])")


class Tables(dict[str, list[dict]]):
    """Tables by name, each read when first used. One that is absent has no rows."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._paths = paths

    def __missing__(self, name: str) -> list[dict]:
        self[name] = records(read_table(self._paths[name])) if name in self._paths else []
        return self[name]


@dataclass(frozen=True)
class Section:
    """A folder of results."""

    folder: Path
    figures: dict[str, Path]
    tables: Tables
    descriptor: Descriptor | None = None

    @classmethod
    def of(cls, folder: Path, files: Iterable[str], descriptor: Descriptor | None = None) -> "Section":
        """With those of these files that are in the folder. Another there may be left from an old run."""
        own = [path for path in map(Path, files) if path.parent == folder]
        pictures = {name: folder / f"figures/{name}.png" for name in FIGURES if folder / "figures" in own}
        figures = {name: path for name, path in pictures.items() if path.exists()}
        tables = table_paths(path for path in own if path.suffix == ".tsv" or path.name == "tables")
        return cls(folder, figures, Tables(tables), descriptor)


def write_page(path: Path, template: str, **values: Any) -> None:
    def link(target: Path) -> str:
        return quote(Path(os.path.relpath(target, path.parent)).as_posix())

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= dict(getmembers(wording, isfunction))
    environment.filters |= {
        "link": link,
        "explained": model_explained,
        "cited": _with_links,
        "coded": _with_code,
        "labelled": _labelled,
        "responses_in_words": responses_in_words,
        "outcome_in_words": outcome_in_words,
    }
    environment.globals |= {"described": _figure}
    path.write_text(environment.get_template(template).render(**values), encoding="utf-8")


def _with_links(text: str) -> Markup:
    """Each DOI becomes a link, and all else stays text."""
    return Markup(DOI.sub(r'<a href="https://doi.org/\1">\g<0></a>', str(escape(text))))


def _with_code(text: str) -> Markup:
    """For a message that is also printed in a terminal, with its names in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _labelled(rows: Markup, heads: Sequence[str]) -> Markup:
    """Give each cell of a table its column's head, which a phone shows beside it."""

    def of_row(row: re.Match) -> str:
        labels = iter(heads)
        return re.sub("<td", lambda _: f'<td data-label="{escape(next(labels))}"', row[0])

    return Markup(re.sub(r"<tr.*?</tr>", of_row, str(rows), flags=re.DOTALL))


def _figure(png: Path, entry: Entry | None = None) -> dict[str, Any]:
    """Its picture, a caption of the panels that it has, and their files under the letters that it shows."""
    entry = entry or FIGURES[png.stem]
    stems = {letter: png.with_name(panel_stem(png.stem, letter)) for letter in entry.letters}
    present = [letter for letter, stem in stems.items() if stem.with_suffix(".tsv").exists()]
    tables = [stem.with_suffix(".tsv") for stem in ([stems[letter] for letter in present] or [png])]
    with Image.open(png) as image:
        packed, (width, height) = BytesIO(), image.size
        marks = image.info.get(MARKS, "").split()
        image.convert("RGB").save(packed, "WEBP", quality=72, method=2)
    return {
        "entry": entry,
        "caption": entry.caption_of(present, marks),
        "subjects": subjects_drawn([path for path in tables if path.exists()]),
        "panels": [stems[letter] for letter in present] if len(present) > 1 else [],
        "data": tables[0] if len(tables) == 1 else None,
        "source": "data:image/webp;base64," + base64.b64encode(packed.getvalue()).decode(),
        "width": round(width * CSS_PIXELS / PIXELS),
        "height": round(height * CSS_PIXELS / PIXELS),
    }
