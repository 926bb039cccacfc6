"""What a test is about, declared so that its outcome can be said in a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from conflearn.stats import ALPHA
from conflearn.stats.group import Measurement
from conflearn.wording import capitalised, fixed, number, p_stated, unit_interval

# What is said of a subject and another thing, for a positive, a negative and a null result.
OUTCOMES = {
    "trend": ("{} rose with {}", "{} fell with {}", "{} did not vary significantly with {}"),
    "level": ("{} was above {}", "{} was below {}", "{} did not differ significantly from {}"),
    "correlation": (
        "{} correlated positively with {}",
        "{} correlated negatively with {}",
        "{} did not correlate significantly with {}",
    ),
}
# For a one-tailed test that fails, by the direction that it looks in.
ONE_TAILED = {
    "trend": ("{} did not rise significantly with {}", "{} did not fall significantly with {}"),
    "level": ("{} was not significantly above {}", "{} was not significantly below {}"),
}
QUESTIONS = {
    "trend": "whether {} rose or fell with {}",
    "level": "whether {} was above or below {}",
    "correlation": "whether {} correlated with {}",
}


@dataclass(frozen=True)
class Statement:
    kind: str  # one of OUTCOMES; "quantity" for a number that is not tested; or "plain" for a user's sentence
    subject: str
    other: str = ""
    setting: str = ""  # which opens the sentence
    coefficient: str = "weight"  # of a trend; or "slope"
    is_r: bool = False  # is its value a correlation?

    def filled(self, words: Mapping[str, str]) -> "Statement":
        """With these words for its {fields}."""
        subject, other, setting, coefficient = (
            text.format(**words) for text in (self.subject, self.other, self.setting, self.coefficient)
        )
        return Statement(self.kind, subject, other, setting, coefficient, self.is_r)

    def within(self, setting: str) -> "Statement":
        return replace(self, setting=", ".join(filter(None, [setting, self.setting])))

    @property
    def description(self) -> str:
        """What is tested, whatever the outcome."""
        if self.kind == "plain":
            return capitalised(f"{self.setting}: {self.subject}" if self.setting else self.subject)
        return self._set(QUESTIONS.get(self.kind, "{}").format(self.subject, self.other)) + "."

    @property
    def measure(self) -> str:
        """Each subject's value, as a noun."""
        of_trend = {
            "slope": f"the slope of {self.subject} on {self.other}",
            "weight": f"the weight of {self.other} in predicting {self.subject}",
        }
        nouns = {
            "trend": of_trend[self.coefficient],
            "correlation": f"the correlation of {self.subject} with {self.other}",
            "plain": f"the measure behind “{self.subject.rstrip('.')}”",
        }
        is_difference = self.kind == "level" and self.other != "0"
        noun = f"{self.subject}, less {self.other}" if is_difference else nouns.get(self.kind, self.subject)
        return f"{noun} ({self.setting})" if self.setting else noun

    def sentence(self, row: Measurement) -> str:
        """In APA style. It asserts only what was found."""
        if np.isnan(row.value):
            return ""
        if np.isnan(row.p) or self.kind == "quantity":
            value = unit_interval(row.value) if self.is_r else number(row.value)
            sample = "" if np.isnan(row.n) else f" (n = {row.n:,.0f})"
            untested = "" if self.kind in ("quantity", "plain") else "; it could not be tested"
            return f"{capitalised(self.measure)} was {value}{sample}{untested}."
        return f"{self._set(self._outcome(row))}, {self._figures(row)}."

    def _outcome(self, row: Measurement) -> str:
        is_significant, is_negative = row.p < ALPHA, (row.tail or row.value) < 0
        if self.kind == "plain":
            sign = "negative" if is_negative else "positive"
            outcome = f"significant and {sign}" if is_significant else "not significant"
            return f"the test “{self.subject.rstrip('.')}” was {outcome}"
        if is_significant:
            pattern = OUTCOMES[self.kind][int(is_negative)]
        else:
            pattern = ONE_TAILED[self.kind][int(is_negative)] if row.tail else OUTCOMES[self.kind][2]
        return pattern.format(self.subject, self.other)

    def _figures(self, row: Measurement) -> str:
        is_over_subjects = np.isnan(row.sem) and not np.isnan(row.t)
        shown = unit_interval if self.is_r else number
        if self.is_r:
            symbol = "r" if is_over_subjects else "mean r"
        elif self.kind == "trend":
            symbol = f"mean {self.coefficient}"
        else:
            symbol = "M" if self.other in ("", "0") else "mean difference"
        if np.isnan(row.t) and not np.isnan(row.df):  # the value is Cohen's w
            return (
                f"χ²({row.df:.0f}, N = {row.n:,.0f}) = {fixed(row.value**2 * row.n)}, {p_stated(row.p)}, w = "
                f"{fixed(row.value)}"
            )
        parts = [f"{symbol} = {shown(row.value)}"]
        if not np.isnan(row.high):
            parts.append(f"95% CI [{shown(row.low)}, {shown(row.high)}]")
        elif not np.isnan(row.low):
            parts.append(f"95% lower bound = {shown(row.low)}")
        if not np.isnan(row.t):
            parts.append(f"t({round(row.df, 2):g}) = {fixed(row.t)}")
        how = "one-tailed" if np.isnan(row.p_error) else "one-tailed permutation test"
        parts.append(f"{p_stated(row.p)} ({how})" if row.tail else p_stated(row.p))
        if not (is_over_subjects or np.isnan(row.effect_size)):
            parts.append(f"d = {fixed(row.effect_size)}")
        return ", ".join(parts)

    def _set(self, clause: str) -> str:
        return capitalised(f"{self.setting}, {clause}" if self.setting else clause)


def trend(subject: str, other: str, setting: str = "", coefficient: str = "weight") -> Statement:
    """The subject rises or falls with the other thing."""
    return Statement("trend", subject, other, setting, coefficient)


def level(subject: str, other: str = "0", setting: str = "", is_r: bool = False) -> Statement:
    """The subject, a singular noun, is above or below the other thing."""
    return Statement("level", subject, other, setting, is_r=is_r)


def correlation(subject: str, other: str, setting: str = "") -> Statement:
    return Statement("correlation", subject, other, setting, is_r=True)


def quantity(subject: str, is_r: bool = False) -> Statement:
    """A singular noun for a number whose distance from 0 is of no interest."""
    return Statement("quantity", subject, is_r=is_r)
