"""How an analysis says what it needs and what it gives."""

from collections.abc import Callable, Collection, Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from itertools import product
from string import Formatter
from typing import Any

import pandas as pd

from conflearn.analyses.needs import NEEDS, OF_PEOPLE, lacking
from conflearn.analyses.statements import Statement
from conflearn.errors import InputError, did_you_mean
from conflearn.stats.group import Measurement
from conflearn.study import Study

Words = Mapping[str, str]
Wording = Words | Callable[[Any], Words]  # fixed, or made for the study at hand
Tests = Mapping[str, Statement | str]


@dataclass
class Result:
    """An analysis's rows of statistics.tsv, and its tables by name.

    Example:
        >>> list(Result(tables={"counts": pd.DataFrame({"n": [3]})}).tables)
        ['counts']
    """

    statistics: list[Measurement] = field(default_factory=list)
    tables: MutableMapping[str, pd.DataFrame] = field(default_factory=dict)

    @classmethod
    def joined(cls, results: Iterable["Result"]) -> "Result":
        parts = list(results)
        tables = {name: table for part in parts for name, table in part.tables.items()}
        return cls([row for part in parts for row in part.statistics], tables)

    def __getitem__(self, test: str) -> Measurement:
        return {row.test: row for row in self.statistics}[test]


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    name: str
    run: Callable[[Any], Result | list[Measurement]]
    needs: tuple[str, ...]
    _tests: Tests | Callable[[Any], Tests]
    _tables: Wording
    _fields: Mapping[str, Wording]
    title: str  # for a page

    def __repr__(self) -> str:
        return f"<Analysis {self.name!r}, which needs {', '.join(self.needs) or 'nothing'}>"

    @property
    def is_about_people(self) -> bool:
        """Or else about the models alone. One that states no need is taken to be."""
        return not self.needs or not OF_PEOPLE.isdisjoint(self.needs)

    def statements(self, study: Any) -> dict[str, Statement]:
        """Each test that it can give, and what it is about."""
        return self._spelt_out(self._tests, study)

    def tests(self, study: Any) -> dict[str, str]:
        """The same, each as a sentence that says what is tested."""
        return {test: statement.description for test, statement in self.statements(study).items()}

    def templates(self, study: Any) -> dict[str, Statement]:
        """Its tests as they are declared, with each {field} left in."""
        return _as_statements(self._tests(study) if callable(self._tests) else self._tests)

    def tables(self, study: Any) -> dict[str, str]:
        return {name: words.description for name, words in self._spelt_out(self._tables, study).items()}

    def lacking(self, study: Study) -> str | None:
        return lacking(study, self.needs)

    def measure(self, study: Any) -> list[Measurement]:
        """Its tests' numbers alone, with no sentences and no deferred tables."""
        return self._result(study).statistics

    def __call__(self, study: Any) -> Result:
        result = self._result(study)
        tests = self.statements(study)
        self._check_declared("test", [row.test for row in result.statistics], tests)
        self._check_declared("table", result.tables, self.tables(study))
        unusable = getattr(study, "unusable", {})  # the cause behind any test's own reason
        rows = [
            replace(
                row,
                description=tests[row.test].description,
                sentence=tests[row.test].sentence(row),
                about="people" if self.is_about_people else "models",
                left_out={k: unusable.get(k, v) for k, v in row.left_out.items()},
            )
            for row in result.statistics
        ]
        return Result(rows, dict(result.tables))

    def _result(self, study: Any) -> Result:
        given = self.run(study)
        return given if isinstance(given, Result) else Result(list(given))

    def _check_declared(self, kind: str, given: Iterable[str], declared: Collection[str]) -> None:
        for name in given:
            if name not in declared:
                raise InputError(
                    f"the analysis {self.name!r} gives the {kind} {name!r}, which it does not declare"
                    f"{did_you_mean(name, declared)}"
                )

    def _spelt_out(self, declared: Tests | Callable[[Any], Tests], study: Any) -> dict[str, Statement]:
        if callable(declared):
            return _as_statements(declared(study))
        fields = {name: words(study) if callable(words) else words for name, words in self._fields.items()}
        return spelt_out(_as_statements(declared), fields)


def _as_statements(tests: Tests) -> dict[str, Statement]:
    return {test: Statement("plain", said) if isinstance(said, str) else said for test, said in tests.items()}


def spelt_out(templates: Mapping[str, Statement], fields: Mapping[str, Words]) -> dict[str, Statement]:
    """Each {field} takes each of its values in the name, and that value's words in the statement."""
    spelt = {}
    for template, statement in templates.items():
        names = list(dict.fromkeys(name for _, name, _, _ in Formatter().parse(template) if name))
        for values in product(*(fields[name] for name in names)):
            chosen = dict(zip(names, values, strict=True))
            words = {name: fields[name][value] for name, value in chosen.items()}
            spelt[template.format(**chosen)] = statement.filled(words) if names else statement
    return spelt


def analysis(
    name: str | None = None,
    *,
    needs: Iterable[str] = (),
    tests: Tests | Callable[[Any], Tests] | None = None,
    tables: Wording | None = None,
    title: Wording | str | None = None,
    **fields: Wording,
) -> Callable[[Callable[[Any], Result | list[Measurement]]], Analysis]:
    """Declare a function from a `Study` to a list of tests, or to a `Result`, as an analysis.

    Args:
        name: by default, the function's.
        needs: what a study must have, such as "confidence". Without it, the analysis is left out.
        tests, tables: each name that it gives, with a sentence that says what it is.
        title: what a report calls it; by default, its name.
        fields: for each {field} in those names, its values and their words.

    Example:
        >>> import conflearn
        >>> @conflearn.analysis(needs=["confidence"], tests={"drift": "Confidence rises over a block."})
        ... def drift(study):
        ...     return [conflearn.t_test("drift", study.regress("confidence", ["trial"]).weight())]
        >>> conflearn.analyse(conflearn.load("mulders2023"), [drift]).description.item()
        'Confidence rises over a block.'
    """
    if callable(name):
        raise TypeError("write @conflearn.analysis(tests={...}), with the tests that the function gives")
    needed = (needs,) if isinstance(needs, str) else tuple(needs)
    if unknown := [need for need in needed if need not in NEEDS]:
        need = unknown[0]
        raise ValueError(f"unknown need {need!r}{did_you_mean(need, NEEDS)}; there are: {', '.join(NEEDS)}")
    if not isinstance(title, str | None):  # the words of a field that is called {title}
        fields, title = {**fields, "title": title}, None

    def declared(run: Callable[[Any], Result | list[Measurement]]) -> Analysis:
        named = name or run.__name__
        return Analysis(named, run, needed, tests or {}, tables or {}, fields, str(title or named))

    return declared


def run_allowed(study: Study, analyses: Iterable[Analysis]) -> Result:
    return Result.joined(each(study) for each in analyses if not each.lacking(study))


def measure_allowed(study: Study, analyses: Iterable[Analysis]) -> list[Measurement]:
    """The numbers that `run_allowed` gives, for a caller that needs no sentence and no table."""
    return [row for each in analyses if not each.lacking(study) for row in each.measure(study)]


def repeated(prefix: str, setting: str, tests: Mapping[str, Statement]) -> dict[str, Statement]:
    """The declaration of tests that are run again, under a prefix."""
    return {f"{prefix}.{test}": statement.within(setting) for test, statement in tests.items()}
