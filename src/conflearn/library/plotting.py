"""Draw one of the workflow's figures for a study."""

import pandas as pd
from matplotlib.figure import Figure

from conflearn.analyses.registry import chosen, giving
from conflearn.analyses.running import analyse
from conflearn.errors import InputError, did_you_mean
from conflearn.plots.assembly import draw, rows_of
from conflearn.report.catalogue import FIGURES
from conflearn.study import Study


def plot(study: Study, figure: str = "quality", *, fits: pd.DataFrame | None = None) -> Figure:
    """Run the analyses behind a figure, and draw those of its panels that the study allows.

    Args:
        study: from `load` or `simulate`.
        figure: a name as in results/<name>/figures/, such as "model_comparison" or "tracking".
        fits: from `fit`, to draw those in place of the descriptor's models.

    Returns:
        A matplotlib figure, which a notebook shows and `savefig` saves.

    Example:
        >>> import conflearn
        >>> plot(conflearn.load("mulders2023"), "meyniel2015_fig4").axes[1].get_ylabel()
        "Subjects' confidence"
    """
    declared = {table for each in chosen(study) for table in each.tables(study)} | {"contrast_values"}
    known = [name for name, entry in FIGURES.items() if declared & set(entry.tables)]
    figure = next((name for name in known if figure == (FIGURES[name].topic or [None])[0]), figure)
    if figure not in known:
        raise InputError(
            f"figure must be one of {', '.join(known)}; got {figure!r}{did_you_mean(figure, known)}"
        )
    entry = FIGURES[figure]
    analyses = giving(study, {panel.table for row in rows_of(entry.module) for panel in row}) or None
    statistics, tables = analyse(study, analyses, fits=fits, tables=True)
    if not tables.keys() & set(entry.tables):
        reasons = tables["coverage"]["left_out"].dropna().unique()
        raise InputError(
            f"{figure} cannot be drawn for {study.descriptor.name}: {'; '.join(reasons) or 'too little data'}"
        )
    return draw(entry.module, tables, statistics, study.descriptor.title or study.descriptor.name)
