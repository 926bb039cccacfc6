"""Draw one of the workflow's figures for a study."""

import pandas as pd
from matplotlib.figure import Figure

from conflearn.analyses.quality.summary import data_label
from conflearn.analyses.registry import chosen, giving
from conflearn.analyses.running import analyse
from conflearn.errors import InputError, did_you_mean
from conflearn.library.group_figures import TABLES_OF, course_tables
from conflearn.library.group_fit import GroupFit
from conflearn.plots.assembly import draw, rows_of
from conflearn.plots.catalogue import OWN_POWER
from conflearn.report.catalogue import FIGURES
from conflearn.study import Study


def plot(
    study: Study | GroupFit | pd.DataFrame,
    figure: str = "quality",
    *,
    fits: pd.DataFrame | None = None,
    model: str | None = None,
    subject: object = None,
) -> Figure:
    """Run the analyses behind a figure, and draw those of its panels that the study allows.

    Args:
        study: from `load` or `simulate`; a group fit from `fit_group`; or the table that `power` gives.
        figure: a name as in results/<name>/figures/, such as "model_comparison" or "quality". A group fit
            has "group_fit" (its default), "predictive_checks", "fitted_course", "group_recovery" and
            "reliability".
        fits: from `fit`, to draw those in place of the descriptor's models.
        model: for a group fit, the learner to draw in place of the leading one.
        subject: for "fitted_course", whose responses to draw.

    Returns:
        A matplotlib figure, which a notebook shows and `savefig` saves.

    Example:
        >>> import conflearn
        >>> plot(conflearn.load("mulders2023"), "meyniel2015_fig4").axes[1].get_ylabel()
        "Subjects' confidence"
    """
    if isinstance(study, pd.DataFrame):
        if not {"label", "account", "subjects", "rate", "rate_low", "rate_high"} <= set(study):
            raise InputError("the only table that can be drawn is one that `power` gives")
        return draw(OWN_POWER.module, {"power": study}, None, "Power of this design")
    if isinstance(study, GroupFit):
        return _plot_group(study, "group_fit" if figure == "quality" else figure, model, subject)
    if model is not None or subject is not None:
        raise InputError("`model` and `subject` are for the figures of a group fit")
    declared = {table for each in chosen(study) for table in each.tables(study)} | {"contrast_values"}
    known = [name for name, entry in FIGURES.items() if declared & set(entry.tables)]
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
    return draw(entry.module, tables, statistics, entry.stamp or data_label(study))


def _plot_group(group: GroupFit, figure: str, model: str | None, subject: object) -> Figure:
    if figure not in TABLES_OF:
        known = ", ".join(TABLES_OF)
        raise InputError(f"figure must be one of {known}; got {figure!r}{did_you_mean(figure, TABLES_OF)}")
    if subject is not None and figure != "fitted_course":
        raise InputError('`subject` is for the figure "fitted_course"')
    tables = TABLES_OF[figure](group, model) if subject is None else course_tables(group, model, subject)
    present, descriptor = (
        {name: table for name, table in tables.items() if len(table)},
        group.study.descriptor,
    )
    return draw(FIGURES[figure].module, present, None, descriptor.heading)
