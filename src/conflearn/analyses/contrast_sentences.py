"""Each contrast as a sentence in APA style. Its outcome is that of the adjusted p."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from conflearn.stats import ALPHA
from conflearn.wording import capitalised, fixed, name_in_words, number, p_stated, unit_interval

Row = Mapping[str, Any]


def contrast_sentence(row: Row, adjusted_for: str = "") -> str | None:
    """For a row of contrasts.tsv."""
    if pd.isna(row["p"]):
        return None
    is_significant, is_positive = row["p_adjusted"] < ALPHA, row["value"] > 0
    factor, *condition = map(name_in_words, row["factor"].split(":"))
    measure, size = row["measure"], f"d = {fixed(row['effect_size'])}"
    if ", " in measure.partition(" (")[0] and not condition:  # it ends in an aside
        measure += ","
    if pd.isna(row["level_mean"]):  # a slope
        if condition:
            measure = (
                f"the change in {measure}, from the {row['reference']} to the {row['level']} {condition[0]},"
            )
        verb = ("rose" if is_positive else "fell") if is_significant else "did not vary significantly"
        finding, symbol = f"{measure} {verb} with {factor}", "b"
        size = f"{'partial ' if adjusted_for else ''}r = {unit_interval(row['effect_size'])}"
    else:
        level, reference, symbol = row["level"], row["reference"], "mean difference"
        if condition:
            (level, now), (reference, before) = level.rsplit(":", 1), reference.rsplit(":", 1)
            measure = f"the change in {measure}, from the {before} to the {now} {condition[0]},"
        one = _side(factor, level, row["level_mean"], row["level_sd"], row["method"])
        other = _side(factor, reference, row["reference_mean"], row["reference_sd"], row["method"])
        if is_significant:
            finding = f"{measure} was {'higher' if is_positive else 'lower'} in {one} than in {other}"
        else:
            finding = f"{measure} did not differ significantly between {one} and {other}"
        size = size.replace("d", "dz") if row["method"] == "paired" else size
    opening = f"adjusted for {adjusted_for}, " if adjusted_for else ""
    return capitalised(
        f"{opening}{finding}, {symbol} = {number(row['value'])}, 95% CI [{number(row['low'])}, "
        f"{number(row['high'])}], t({round(row['df'], 2):g}) = {fixed(row['t'])}, {p_stated(row['p'])}, "
        f"Holm-adjusted {p_stated(row['p_adjusted'])}, {size}."
    )


def _side(factor: str, level: str, mean: float, sd: float, method: str) -> str:
    kind = "condition" if method == "paired" else "group"
    name = f"{factor} {level}" if level[0].isdigit() else f"the {level} {kind}"
    return f"{name} (M = {number(mean)}, SD = {number(sd)})"
