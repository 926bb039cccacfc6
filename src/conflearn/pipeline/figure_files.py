"""Put a figure's files in place.

Snakemake decides which figures are out of date, with one job each. But starting matplotlib takes as long as
drawing, so when a folder's tables are new, one job draws all of its figures ahead. A figure's own job then
only moves the files, or draws them if they are not there.
"""

import shutil
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from conflearn.plots.stems import panel_stem

AHEAD = ".drawn_ahead"


class FigureJob(NamedTuple):
    name: str
    module: str
    code: str  # the fingerprint of the source that draws it
    title: str
    results: Path  # the folder that holds its statistics.tsv, tables/ and figures/

    def draw_ahead(self) -> None:
        staged = self._staged()
        partial = staged.with_suffix(".partial")
        for folder in (staged, partial):
            shutil.rmtree(folder, ignore_errors=True)
        partial.mkdir(parents=True)
        self._draw(partial)
        partial.rename(staged)

    def put_in_place(self, letters: list[str], alias: str | None) -> None:
        """`letters` are those of all the panels that it can have, and `alias` is its second name."""
        figures, staged = self.results / "figures", self._staged()
        for letter in letters:  # a panel that the data no longer allow must not linger
            for suffix in (".png", ".pdf", ".tsv"):
                (figures / f"{panel_stem(self.name, letter)}{suffix}").unlink(missing_ok=True)
        if staged.is_dir():
            for path in list(staged.iterdir()):
                path.replace(figures / path.name)
            staged.rmdir()
        else:
            self._draw(figures)
        if alias:
            for suffix in (".png", ".pdf"):
                shutil.copyfile(figures / f"{self.name}{suffix}", figures / f"{alias}{suffix}")

    def _staged(self) -> Path:
        """Named for all that the figure is drawn from, so that a stale drawing is never found."""
        digest = sha256(f"{self.name} {self.code} {self.title}".encode())
        for path in (self.results / "statistics.tsv", *sorted(self.results.glob("tables/*.tsv"))):
            digest.update(path.name.encode() + path.read_bytes())
        return self.results / AHEAD / digest.hexdigest()

    def _draw(self, folder: Path) -> None:
        from conflearn.plots.render import render  # slow to import
        from conflearn.tables import read_table

        statistics = read_table(self.results / "statistics.tsv")
        render(self.name, self.module, self.results / "tables", statistics, self.title, folder)
