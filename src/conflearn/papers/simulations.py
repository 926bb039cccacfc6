"""Run each paper's simulations of models alone. They are declared as analyses, and take the config."""

from conflearn import plugins
from conflearn.analyses.declaration import Analysis, Result
from conflearn.config import Config
from conflearn.papers.paper import Paper
from conflearn.papers.registry import PAPERS, with_observer_of


def simulations_of(paper: Paper) -> list[Analysis]:
    if not (paper.folder / "simulations").is_dir():
        return []
    return list(plugins.built_in(Analysis, f"{paper.package}.simulations").values())


def simulate_models(config: Config, setting: str | None = None) -> Result:
    """As stated, or under one of a paper's other settings."""
    return Result.joined(
        simulation(with_observer_of(paper, config).but(**paper.settings.get(setting or "", {})))
        for paper in PAPERS.values()
        if setting in (None, *paper.settings)
        for simulation in simulations_of(paper)
    )
