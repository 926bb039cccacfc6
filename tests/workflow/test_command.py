"""What `conflearn run` hands to Snakemake, and what it prints."""

import logging
import os

import pytest
from projects import ROOT, add_pilot, edit, run, write_yaml
from snakemake_interface_logger_plugins.common import LogEvent

import conflearn
from conflearn.errors import InputError
from conflearn.pipeline import command
from conflearn.tables import read_table
from snakemake_logger_plugin_conflearn.messages import RELAYED
from snakemake_logger_plugin_conflearn.terminal import Terminal

TRIALS = "results/pilot/trials.tsv"
PLAN = {
    "task": {"statistic": "frequency", "p_change": 0.04},
    "simulate": {"subjects": 2, "blocks": 1, "stimuli": 50, "responses": ["estimate"]},
}


def test_a_failure_shows_its_cause_once_and_last_and_a_flag_restores_the_rest(tmp_path):
    add_pilot(tmp_path)
    edit(tmp_path / "data/pilot/pilot.csv", "simulated-2,1,0,", "simulated-2,1,0,middle")
    lines = run(tmp_path, TRIALS, fails=True).splitlines()
    assert len(lines) == 2 and "data/pilot/pilot.csv, row 382, column 'tone'" in lines[-1]
    whole = run(tmp_path, TRIALS, "--full-log", fails=True)
    assert "Building DAG" in whole and "row 382" in whole and "Traceback" not in whole
    assert not list(tmp_path.glob("results/pilot/*"))


def test_a_miscoding_is_told_once_and_before_any_fit(tmp_path):
    add_pilot(tmp_path, stimulus_a="low")
    assert run(tmp_path, "results/pilot/traces.tsv").count("Estimates correlate negatively") == 1
    assert run(tmp_path, TRIALS) == "Nothing to be done: the results are up to date.\n"


def test_a_projects_own_config_holds_from_any_folder_and_in_a_notebook(tmp_path):
    lab = tmp_path / "lab"
    write_yaml(lab / "data/next/dataset.yaml", PLAN)
    write_yaml(lab / "config/config.yaml", {"seed": 7})
    run(tmp_path, "results/next/trials.tsv", "--directory", "lab")
    built = read_table(lab / "results/next/trials.tsv").stimulus.tolist()
    assert built == conflearn.load(lab / "data/next").trials.stimulus.tolist()
    assert built != conflearn.load(lab / "data/next", config={"seed": 1}).trials.stimulus.tolist()
    assert conflearn.simulate(lab / "data/next", config={"power": {"pool": 20}}).config.seed == 7


@pytest.mark.parametrize(("keys", "seed"), [({"genome": "x"}, 1), ({"seed": 3, "conflearn": {"seed": 7}}, 7)])
def test_another_workflows_config_is_not_taken_for_ours(tmp_path, keys, seed):
    write_yaml(tmp_path / "data/next/dataset.yaml", PLAN)
    write_yaml(tmp_path / "config/config.yaml", keys)
    assert conflearn.load(tmp_path / "data/next").config.seed == seed


def test_a_misspelt_key_in_a_projects_config_names_that_file(tmp_path):
    write_yaml(tmp_path / "data/next/dataset.yaml", PLAN)
    write_yaml(tmp_path / "config/config.yaml", {"seed": 7, "fitz": {}})
    with pytest.raises(InputError, match=f"{tmp_path}/config/config.yaml: unknown key 'fitz'"):
        conflearn.load(tmp_path / "data/next")


@pytest.mark.parametrize(
    ("asked", "target"),
    [
        ("power/tables/power.tsv", "power/tables"),
        ("pilot/figures/meyniel2015_fig4a.pdf", "pilot/figures"),
        ("pilot/group_fit/figures/group_fit.png", "pilot/group_fit/figures"),
        ("pilot/regressors/sub-1/func/x.tsv", "pilot/regressors"),
        ("tables/fits.tsv", "tables/fits.tsv"),
    ],
)
def test_a_file_that_comes_with_its_folder_is_a_target(asked, target):
    assert command.parsed([f"results/{asked}"])[1].targets[0] == f"results/{target}"


def test_a_target_joins_the_report_beside_the_users_own_settings():
    _, arguments = command.parsed(["power", "check", "--config", "seed=2"])
    assert arguments.config == ["seed=2", "include={power: true}"]


@pytest.mark.parametrize("flags", [["--profile", "slurm"], ["--profile=slurm"]])
def test_the_slurm_profile_is_found_in_either_spelling(flags):
    assert command.parsed(flags)[1].executor == "slurm" and (ROOT / "profiles/slurm").is_dir()


def test_a_folder_that_cannot_be_written_to_gets_a_plain_message(tmp_path, monkeypatch):
    def refuse(**_):
        raise PermissionError(13, os.strerror(13))

    monkeypatch.setattr(command, "TemporaryFile", refuse)  # root may write anywhere
    with pytest.raises(InputError, match=f"cannot write in {tmp_path}"):
        command.run(["--directory", str(tmp_path)])


def test_progress_is_snakemakes_own_count_of_jobs(monkeypatch, capsys):
    monkeypatch.setenv(RELAYED, "")  # so that it is put back afterwards
    monkeypatch.setattr("snakemake_logger_plugin_conflearn.terminal.EVERY_SECONDS", -1)
    Terminal(None, None).emit(logging.makeLogRecord({"event": LogEvent.PROGRESS, "done": 3, "total": 12}))
    assert capsys.readouterr().err == f"[{'#' * 5:<20}] 3 of 12 jobs\n"
