"""The manual's reference pages on the API, the learners and the tests, read off the code."""

import inspect
import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import conflearn
from conflearn.analyses.registry import chosen
from conflearn.analyses.statements import Statement
from conflearn.datasets.names import MODELLED
from conflearn.library.simulating import USUAL_TASK
from conflearn.models.observer import Observer
from conflearn.models.registry import built_in_learners
from conflearn.plugins import BUILT_IN_LEARNERS
from conflearn.responses.registry import BUILT_IN as RESPONSE_MODELS
from conflearn.statistic import FREQUENCY, MEAN
from conflearn.wording import capitalised

KINDS = {each.outcome.kind: each for each in (FREQUENCY, MEAN, FREQUENCY.of_bandit(2))}


def reference_pages() -> dict[str, str]:
    pages = {"api": _api(), "learners": _learners(), "tests": _tests()}
    return {f"docs/reference/{name}.md": "\n".join(lines).rstrip() + "\n" for name, lines in pages.items()}


def _api() -> Iterator[str]:
    yield "# Every public name\n\nThese are the docstrings. [The Python API](../api.md) is the guide.\n"
    for name in sorted(conflearn.__all__, key=lambda name: (name[0].isupper(), name)):
        public = getattr(conflearn, name)
        yield f"## {name}\n"
        if inspect.isfunction(public):
            yield f"`{name}{_signature(public)}`\n"
        for paragraph in re.split(r"\n\n(?=\S)", inspect.getdoc(public) or ""):
            yield _markdown(paragraph) + "\n"
        for member, attribute in vars(public).items() if public is conflearn.Trace else ():
            if member[0] != "_" and attribute.__doc__:
                yield f"- `{member}`: {_joined(attribute.__doc__)}"


def _signature(function: Any) -> inspect.Signature:
    """Without types, whose spelling differs between versions of Python."""
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters])


def _joined(text: str | None) -> str:
    return " ".join((text or "").split())


def _markdown(paragraph: str) -> str:
    heading, _, body = paragraph.partition(":\n")
    if heading == "Example":
        return f"```pycon\n{inspect.cleandoc(chr(10) + body)}\n```"
    if heading == "Args":
        items = (_joined(item).partition(": ") for item in re.split(r"\n {4}(?=\S)", body))
        return "\n".join(f"- `{names}`: {text}" for names, _, text in items)
    return _joined(paragraph)


def _learners() -> Iterator[str]:
    yield "# Every built-in learner and response model\n\n[Learners](../learners.md) is the guide.\n"
    yield "| Name | What it is | Parameters' ranges | For a mean | For a bandit | Options | Confidence |"
    yield "| --- | --- | --- | --- | --- | --- | --- |"
    for name in BUILT_IN_LEARNERS:
        learner, module = built_in_learners()[name], import_module(f"conflearn.models.learners.{name}")
        forms = [
            next((form for form in (learner, *learner.other_forms) if kind in form.takes), None)
            for kind in KINDS
        ]
        statistic = next(each for form, each in zip(forms, KINDS.values(), strict=True) if form)
        ranges = [(_ranges(form.parameters) or "None") if form else "It does not apply." for form in forms]
        cells = (
            f"[`{name}`](../../src/conflearn/models/learners/{name}.py)",
            _joined((module.__doc__ or "").partition("\n\n")[0]),
            *ranges[:2],
            ranges[2] if forms[2] else "As for one option",
            ", ".join(f"`{key}`" for key in learner.options),
            "Yes" if Observer.of(learner, statistic).has_confidence else "No",
        )
        yield f"| {' | '.join(cells)} |"
    yield from _response_models()


def _response_models() -> Iterator[str]:
    yield "\n## Response models\n\n[Response models](../fitting.md#response-models) is the guide.\n"
    yield "| Name | Response | Parameters, with the ranges that a fit searches |\n| --- | --- | --- |"
    for name, model in sorted(RESPONSE_MODELS.items(), key=lambda item: MODELLED.index(item[1].response)):
        if model.least_squares:
            ranges = "; ".join(f"`{key}`" for key in model.parameters) + ", by least squares"
        else:
            ranges = _ranges(model.parameters)
        yield f"| [`{name}`](../../src/conflearn/responses/models/{name}.py) | {model.response} | {ranges} |"


def _ranges(parameters: Mapping[str, conflearn.Parameter]) -> str:
    return "; ".join(f"`{name}` {span.low:g} to {span.high:g}" for name, span in parameters.items())


def _tests() -> Iterator[str]:
    yield (
        "# Every analysis and test\n\nAn analysis runs where a dataset meets its needs. Its tests are the "
        "rows of [statistics.tsv](../results.md#statisticstsv). A {field} stands for each of several "
        "models, responses or variants, whose words the table's `description` spells out.\n"
    )
    study = conflearn.load(conflearn.simulate(subjects=2).trials, task=USUAL_TASK, models=["flat"])
    declared = {test for each in chosen(study) for test in each.tests(study)}
    for each in chosen(study):
        if tests := dict(_once(*test, declared) for test in each.templates(study).items()):
            yield f"## {each.name[0].upper()}{each.name[1:]}\n"
            yield f"It needs: {', '.join(each.needs) or 'nothing'}.\n"
            yield "| Test | What it tests |\n| --- | --- |"
            yield from (f"| `{test}` | {text} |" for test, text in tests.items())
            yield ""


def _once(test: str, statement: Statement, declared: set[str]) -> tuple[str, str]:
    """Tests that are run again under a prefix share one row."""
    for place in (place for place, letter in enumerate(test) if letter == "." and statement.setting):
        if test[place + 1 :] in declared and "{" not in test:
            setting = capitalised(statement.setting.partition(", and ")[0])
            return f"{test[:place]}.*", f"{setting}: other tests of this page, run again."
    return test, statement.description
