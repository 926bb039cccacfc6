"""The tables behind each figure of a group fit."""

from collections.abc import Callable

import pandas as pd

from conflearn.errors import TooFewError
from conflearn.fitting.posterior import cell_columns
from conflearn.library.group_fit import GroupFit
from conflearn.task.schedules import DRAWN, has_schedule
from conflearn.wording import name_in_words

Tables = dict[str, pd.DataFrame]
MOST_SHOWN = 300  # of one subject's responses of one kind, if that leaves a block to show


def overview_tables(group: GroupFit, model: str | None = None) -> Tables:
    """Of the subjects, only the learner's own parameters and the weight of its belief are drawn."""
    subjects, effects = [], []
    for posterior in group.chosen(model):
        rows = posterior.subjects()
        rows = rows[rows["parameter"].isin(posterior.main_parameters)].dropna(subset="value")
        conditions = list(cell_columns(posterior.design, posterior.parameters))
        cells = [", ".join(levels) for levels in rows[conditions].to_numpy()]
        logged = [name for name, span in posterior.parameters.items() if span.log]
        subjects.append(rows.drop(columns=conditions).assign(cell=cells, log=rows["parameter"].isin(logged)))
        effects.append(posterior.effects())
    tables = {
        "group_comparison": group.comparison,
        "group_subjects": pd.concat(subjects, ignore_index=True),
        "group_effects": pd.concat(effects, ignore_index=True),
    }
    return {name: table.assign(source=group.study.descriptor.tag) for name, table in tables.items()}


def course_tables(group: GroupFit, model: str | None = None, subject: object = None) -> Tables:
    """By default, of the subject whom the config's `example` counts to."""
    if subject is None:
        fitted = group.chosen(model)[0].design.subjects
        subject = fitted[min(group.study.config.example.subject, len(fitted)) - 1]
    table = group.predictions(model, subject=subject)
    trials = group.study.table
    lengths = trials["block"][trials["subject"] == str(subject)].astype(str).value_counts()
    table["block_length"] = table["block"].astype(str).map(lengths)
    place = table.groupby("response").cumcount()
    block_end = place.groupby([table["response"], table["block"]]).transform("max")
    is_first_block = block_end == block_end.groupby(table["response"]).transform("min")
    return {"fitted_course": table[is_first_block | (block_end < MOST_SHOWN)]}


def check_tables(group: GroupFit, model: str | None = None) -> Tables:
    return {"predictive_checks": group.predictive_checks(model)}


def recovery_tables(group: GroupFit, model: str | None = None) -> Tables:
    return dict(zip(("group_model_recovery", "group_parameter_recovery"), group.recovery(), strict=True))


def reliability_tables(group: GroupFit, model: str | None = None) -> Tables:
    """Between the two levels of the descriptor's `group_fit.sessions`, or else between halves."""
    halves = group.halves(model, by=group.study.descriptor.group_fit.sessions)
    agreement = group.agreement(halves)
    keys = ["model", "response", "parameter"]
    return {"reliability": agreement, "halves": halves.merge(agreement[[*keys, "r", "low", "high"]], on=keys)}


TABLES_OF: dict[str, Callable[[GroupFit, str | None], Tables]] = {
    "group_fit": overview_tables,
    "fitted_course": course_tables,
    "predictive_checks": check_tables,
    "group_recovery": recovery_tables,
    "reliability": reliability_tables,
}


def every_table(group: GroupFit) -> Tables:
    """Of the leading learners. A check for which the study is too small has no table, and a note says so."""
    tables: Tables = {}
    notes = []
    for figure, tables_of in TABLES_OF.items() if group.posteriors else ():
        try:
            tables |= tables_of(group, None)
        except TooFewError as error:
            notes.append(f"The figure of {name_in_words(figure)} is left out: {error}.")
    if group.study.descriptor.is_bandit and not has_schedule(group.study.table):
        notes.append(DRAWN)
    return tables | {"unchecked": pd.DataFrame({"note": notes, "source": group.study.descriptor.tag})}
