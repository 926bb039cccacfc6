"""Which contrasts a plan has put a difference into. Any other has no power, but a rate of false positives."""

from conflearn.datasets.descriptor import Descriptor

# The values of each response's models start with one of these. A learner's own bear on every response.
OF_RESPONSE = {
    "estimate": ("estimate_", "gain_", "noise_"),
    "confidence": ("confidence_", "extremity_", "width_", "noise_"),
    "choice": ("choice_",),
    "stimulus_rt": ("stimulus_rt_", "surprise_", "rt_"),
}


def planted_values(descriptor: Descriptor, factor: str) -> set[str]:
    """The names of the values that differ by a factor, or by a pair such as `diagnosis:regime`."""
    plan = descriptor.simulate
    assert plan
    name, _, condition = factor.partition(":")
    settings = plan.settings_by(name)
    if condition:
        return {key for each in settings for key, value in each.items() if isinstance(value, dict)}
    of_task = {key for key, levels in descriptor.task.by_condition.items() if levels.by == name}
    if plan.conditions and name == plan.conditions.by:
        return plan.conditions.names | plan.interacting | of_task
    return {key for each in settings for key in each} | of_task


def is_planted(test: str, names: set[str]) -> bool:
    """A fitted parameter must itself differ. Another measure needs a value that bears on its response."""
    if test.startswith("fit."):
        return test.split(".")[2] in names
    response = "choice" if test.startswith("bandit.") else test.partition(".")[0]
    if response not in OF_RESPONSE or test.startswith("bandit.confidence"):
        return bool(names)
    of_any = tuple(start for starts in OF_RESPONSE.values() for start in starts)
    return any(name.startswith(OF_RESPONSE[response]) or not name.startswith(of_any) for name in names)
