"""What a dataset's page says of its contrasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from conflearn.analyses.main_measures import main_measures
from conflearn.datasets.descriptor import Descriptor
from conflearn.report.group_findings import MOST_SAID, Finding
from conflearn.report.group_wording import Row
from conflearn.stats import ALPHA
from conflearn.wording import counted


@dataclass(frozen=True)
class ContrastFindings:
    rows: Sequence[Row]  # of contrasts.tsv
    descriptor: Descriptor
    fits: Sequence[Finding]  # the group fit's, if there is one

    @cached_property
    def _measures(self) -> list[str]:
        return main_measures(list(dict.fromkeys(row["test"] for row in self.rows)), self.descriptor)

    @property
    def main(self) -> list[Row]:
        return [row for row in self.rows if row["test"] in self._measures]

    @property
    def differing(self) -> list[Row]:
        """Of the other measures."""
        return [row for row in self.rows if row["test"] not in self._measures and _is_significant(row)]

    @property
    def remaining(self) -> list[Row]:
        return [row for row in self.rows if row["test"] not in self._measures and not _is_significant(row)]

    @property
    def said(self) -> list[Row]:
        """In the summary: planned contrasts and interactions whatever their outcome, and significant ones."""
        rows = [row for row in self.main if row["p"] is not None and self._may_lead(row["test"])]
        found = list(filter(_is_significant, rows))
        said = [row for row in rows if self.descriptor.contrasts or ":" in row["factor"] or row in found]
        return said if len(said) <= MOST_SAID else found[:MOST_SAID]

    def _may_lead(self, test: str) -> bool:
        """A question about a parameter has one answer, the group fit's, unless this test was planned."""
        if not (self.fits and test.startswith("fit.")):
            return True
        leaders = tuple(f"fit.{finding.model}." for finding in self.fits if finding.explains)
        return bool(self.descriptor.contrasts) and test.startswith(leaders)

    @property
    def repeats_the_group_fit(self) -> bool:
        has_effects = any(finding.effects_summary for finding in self.fits)
        return has_effects and any(row["test"].startswith("fit.") for row in self.rows)

    @property
    def tally(self) -> str:
        main, others = (
            [_is_significant(row) for row in rows if row["p"] is not None]
            for rows in (self.main, self.differing + self.remaining)
        )
        shares = [
            f"{sum(found) or 'none'} of {counted(len(found), 'contrast')} of {measures}"
            for measures, found in (("the main measures", main), ("other measures", others))
            if found
        ]
        if not shares:
            return "No contrast could be tested."
        untested = len(self.rows) - len(main) - len(others)
        rest = f" Another {untested:,} could not be tested." if untested else ""
        return f"Significance is reached by {', and by '.join(shares)}.{rest}"


def _is_significant(row: Row) -> bool:
    return row["p"] is not None and row["p_adjusted"] < ALPHA
