"""All that a subject reads: the project's own words for the design, or the lab's."""

import re
from pathlib import Path
from typing import Any

from conflearn.datasets.descriptor import Descriptor
from conflearn.documents import read_yaml
from conflearn.errors import InputError, did_you_mean
from conflearn.experiment.schedule import asked_anywhere, phases

DEFAULTS = Path(__file__).with_name("wording.yaml")


def wording_of(descriptor: Descriptor) -> dict[str, Any]:
    """The `instructions`, the `checks` of understanding, and every other text by its name."""
    experiment, task, defaults = descriptor.experiment, descriptor.task, read_yaml(DEFAULTS)
    texts = defaults["texts"]
    if unknown := [name for name in experiment.wording if name not in texts]:
        raise InputError(
            f"{descriptor.path}: unknown key 'experiment.wording.{unknown[0]}'"
            f"{did_you_mean(unknown[0], texts)} (docs/experiment.md says where they are listed)"
        )
    texts |= experiment.wording
    asked = asked_anywhere(descriptor)
    topics = [task.statistic.name, _changes(descriptor), *asked]
    pages = [[texts["about_stimuli"]], *([texts[f"about_{topic}"]] for topic in topics[:2])]
    pages.append([*(texts[f"about_{name}"] for name in asked), texts["about_answers"]])
    checks = [defaults["checks"][topic] for topic in topics if topic in defaults["checks"]]
    checks = checks if experiment.checks is None else [each.model_dump() for each in experiment.checks]
    instructions = map("\n\n".join, pages) if experiment.instructions is None else experiment.instructions
    return {
        "texts": texts,
        "instructions": [*instructions, *filter(None, [_terms(descriptor, texts, bool(checks))])],
        "checks": checks,
        "consent": experiment.consent,
    }


def _terms(descriptor: Descriptor, texts: dict[str, str], has_checks: bool) -> str:
    """A last page, on what bears on a subject's payment. It follows a lab's own pages too."""
    experiment, asks, said = descriptor.experiment, phases(descriptor)["main"].asks, []
    if bonus := experiment.bonus:
        if not {"estimate", "choice"} & set(asks):
            raise InputError(f"{descriptor.path}: `experiment.bonus` needs estimates or choices to score")
        said.append(texts["about_bonus"].replace("{bonus}", f"{bonus.most:.2f} {bonus.currency}"))
        said += [texts["about_bonus_confidence"]] if "confidence" in asks else []
    if experiment.attention_checks:
        said.append(texts["about_attention"])
    if has_checks and experiment.most_check_attempts:
        said.append(texts["about_attempts"].replace("{attempts}", str(experiment.most_check_attempts)))
    return "\n\n".join(said)


def as_read(text: str, descriptor: Descriptor) -> str:
    """With words in place of the pictures and the keys that the page puts in it."""
    experiment = descriptor.experiment
    keys = dict(zip(("left_key", "right_key"), experiment.keys, strict=True))
    keys["report_key"] = experiment.report_key
    shown = {"a": "A", "b": "B", "left": "the left stimulus", "right": "the right stimulus"}
    values = {name: f"[{words}]" for name, words in shown.items()}
    values |= {name: key.removeprefix("arrow").upper() for name, key in keys.items()}
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)


def _changes(descriptor: Descriptor) -> str:
    task = descriptor.task
    if not task.p_change:
        return "no_changes"
    if not task.statistic.order:
        return "changes"
    return "independent_changes" if task.independent else "coupled_changes"
