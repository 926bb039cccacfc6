import shutil

import pytest
from projects import write_yaml

from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.documents import merged
from conflearn.experiment import site
from conflearn.experiment.jspsych import install_jspsych
from conflearn.papers.procedures import with_procedure
from conflearn.planning.designs import planned_design

PLAN = {
    "task": {"statistic": "transitions", "p_change": 0.05},
    "simulate": {
        "subjects": 4,
        "blocks": 2,
        "stimuli": 30,
        "question_interval": 5,
        "responses": ["estimate"],
    },
    "experiment": {"stimulus_ms": 5, "gap_ms": 1, "training": {"stimuli": 20}},
}


@pytest.fixture(scope="session")
def jspsych(tmp_path_factory):
    install_jspsych(folder := tmp_path_factory.mktemp("jspsych"))
    return folder


@pytest.fixture
def build(tmp_path, jspsych, monkeypatch):
    """Gives the page's address, up to the subject's number."""
    monkeypatch.setattr(
        site, "install_jspsych", lambda folder: shutil.copytree(jspsych, folder, dirs_exist_ok=True)
    )

    def build(**keys):
        write_yaml(tmp_path / "plan/dataset.yaml", merged(PLAN, keys))
        descriptor, config = (
            with_procedure(load_descriptor(tmp_path / "plan/dataset.yaml")),
            load_config(None),
        )
        design = planned_design(descriptor, config, descriptor.simulate.subjects)
        site.write_experiment(tmp_path / "site", design, descriptor, config)
        (tmp_path / "data").mkdir(exist_ok=True)
        shutil.copy(tmp_path / "site/dataset.yaml", tmp_path / "data")
        return f"{(tmp_path / 'site/index.html').as_uri()}?subject="

    return build


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        yield context
