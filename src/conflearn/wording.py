"""Numbers as APA style has them, and the code's names in words."""

import re
from collections.abc import Iterable

import numpy as np

SMALLEST_PLACE = 8  # decimals; a number that needs more is shown as 0
PARAMETERS = {"p_change": "probability of a change", "leak": "length of memory", "rate": "learning rate"}
LEARNERS = {  # those whose names have capitals
    "kalman": "Kalman",
    "reduced_bayes": "reduced Bayes",
    "pearce_hall": "Pearce–Hall",
    "pearce_hall_1980": "1980 Pearce–Hall",
    "hgf": "HGF",
    "vkf": "VKF",
    "pid": "PID",
    "ritz_pid": "Ritz PID",
}


def number(value: float | None, digits: int = 3) -> str:
    """To so many significant digits, and never with an exponent."""
    if value is None:
        return ""
    if abs(value) >= 10**digits:
        return _signed(f"{value:,.0f}")
    rounded = round(float(value), SMALLEST_PLACE) + 0.0
    return _signed(np.format_float_positional(rounded, digits, fractional=False, trim="-"))


def fixed(value: float, digits: int = 2) -> str:
    return _signed(f"{round(value, digits) + 0.0:.{digits}f}")


def unit_interval(value: float) -> str:
    """Of a quantity that cannot pass 1, and so has no leading zero."""
    return re.sub(r"^(−?)0", r"\1", fixed(value))


def _signed(text: str) -> str:
    return re.sub(r"^-", "−", text)


def percent(share: float) -> str:
    return f"{share:.0%}"


def p_value(p: float | None) -> str:
    if p is None:
        return ""
    return "< .001" if p < 0.001 else "> .999" if p > 0.999 else f"{p:.3f}".removeprefix("0")


def p_stated(p: float) -> str:
    return f"p {p_value(p)}" if p_value(p)[0] in "<>" else f"p = {p_value(p)}"


def joined(words: Iterable[object]) -> str:
    *most, last = list(map(str, words)) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_caveats(sentence: str | None, *caveats: str | None) -> str:
    """One text for a page and for the clipboard, so that a result never travels without its limits."""
    said = "; ".join(filter(None, caveats))
    return f"{sentence} ({capitalised(said)}.)" if sentence and said else sentence or ""


def name_in_words(name: str) -> str:
    return name.replace("_", " ")


def contrast_in_words(factor: str, level: str | None, reference: str | None) -> str:
    """What is compared. With two factors, it is a difference of differences, or the slope of a difference."""
    name, _, condition = factor.partition(":")
    if not (level and reference):
        return f"slope on {name_in_words(name)}"
    if not condition:
        return f"{name} {level} minus {reference}" if level[0].isdigit() else f"{level} minus {reference}"
    if ":" not in level:
        return f"slope on {name_in_words(name)} of the change from {reference} to {level}"
    (level, now), (reference, before) = level.rsplit(":", 1), reference.rsplit(":", 1)
    return f"the change from {before} to {now} ({level}'s minus {reference}'s)"


def model_in_words(name: str) -> str:
    """For instance "flat model of frequency"."""
    learner, _, statistic = name.rpartition("_")
    if statistic in ("frequency", "transitions"):
        return f"{model_in_words(learner)} of {statistic}"
    if re.fullmatch(r"order\d", statistic):
        return f"{model_in_words(learner)} of order {statistic[-1]}"
    return f"{learner_in_words(name)} model"


def learner_in_words(name: str) -> str:
    return LEARNERS.get(name) or name_in_words(name)


def parameter_in_words(name: str) -> str:
    return PARAMETERS.get(name, name_in_words(name))


def parameter_label(name: str) -> str:
    """For an axis. A higher `leak` is less forgetting, so that name never stands alone."""
    return "memory (leak)" if name == "leak" else name
