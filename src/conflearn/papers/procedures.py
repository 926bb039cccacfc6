"""How each paper ran its tasks, for a study that repeats one."""

from collections.abc import Mapping
from typing import Any

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.procedure import Experiment
from conflearn.documents import merged, read_yaml
from conflearn.papers.registry import paper_of
from conflearn.task.designs import as_planned


def _published(descriptor: Descriptor) -> Mapping[str, Any]:
    """From the procedures.yaml of its role's paper."""
    paper = paper_of(descriptor)
    if not (paper and (path := paper.folder / "procedures.yaml").exists()):
        return {}
    return read_yaml(path).get(descriptor.role, {})


def with_procedure(descriptor: Descriptor) -> Descriptor:
    """The paper's procedure stands in for whatever the descriptor's `experiment` does not say."""
    keys = merged(
        _published(descriptor).get("experiment", {}), descriptor.experiment.model_dump(exclude_unset=True)
    )
    return descriptor.but(experiment=Experiment.checked(keys, descriptor.path, "docs/keys.md"))


def departures(descriptor: Descriptor, config: Config) -> list[str]:
    """Where this plan differs from the published study, and then where any study in a browser does."""
    published, plan = _published(descriptor), descriptor.simulate
    if not (published and plan):
        return []
    design, task = as_planned(config, descriptor).design, descriptor.task
    planned = {
        "design": "the lab's own sequences" if descriptor.file else plan.design,
        "blocks": design.blocks,
        "stimuli": design.stimuli,
        "responses": ", ".join(name for name in sorted(plan.responses) if name != "reaction_times"),
        "confidence_steps": plan.confidence_steps or "none",
        "statistic": task.statistic,
        "changes": task.changes,
        "p_change": f"1/{1 / task.p_change:.3g}" if task.p_change else 0,
    }
    found = [
        f"This plan's setting for “{name}” is {planned[name]}, where the paper's was {value}."
        for name, value in published["design"].items()
        if str(planned[name]) != value
    ]
    for name in sorted(
        descriptor.experiment.model_fields_set & {"training", "modalities", "visual", "auditory"}
    ):
        found.append(f"This plan sets “{name}” itself, in place of the paper's.")
    if descriptor.experiment.attention_checks:
        found.append("The attention checks are an addition.")
    return [*found, *published["departures"]]
