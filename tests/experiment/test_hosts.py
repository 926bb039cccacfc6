"""Sending files and dealing sequences, with the example server and with stand-ins on this machine."""

from threading import Event
from urllib.error import HTTPError
from urllib.request import urlopen

import pandas as pd
import pytest
from scripted import check_rows, ended, example_server, go_on, meant, play, reloaded, save, screen, serving
from stand_ins import Handler, datapipe, jatos, server_of

import conflearn
from conflearn.experiment.jatos import write_jzip

pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
IN_LAST_BLOCK = "(screen, seen) => screen == 'estimate' && seen.block == 2"
STORED = "Object.values(localStorage).join('')"


@pytest.fixture
def served(tmp_path):
    with serving(example_server(tmp_path / "site", tmp_path / "data")) as address:
        yield address


def test_files_go_after_each_block_and_then_leave_the_browser(build, context, served, tmp_path):
    build(experiment={"send_to": "save"})
    page = play(context, f"{served}/?subject=1")
    assert sum("/save?file=" in url for url in page.requests) == 3 and screen(page) == "sent"
    check_rows(conflearn.load(tmp_path / "data").trials, meant(page), ["estimate"])
    assert len(page.evaluate(STORED)) < 100
    again = play(context, f"{served}/?subject=1")
    assert screen(again) == "sent" and not again.answers and again.locator("#save").count() == 0


def test_two_people_with_one_number_are_both_kept(build, browser, served, tmp_path):
    build(experiment={"send_to": "save"})
    for attention in (False, True):
        assert screen(play(browser.new_context(), f"{served}/?subject=1", isInattentive=attention)) == "sent"
    for path, value in zip(sorted(tmp_path.glob("data/*.csv")), (0.2, 0.4), strict=True):
        pd.read_csv(path).eval(f"estimate = estimate * {value}").to_csv(path, index=False)
    with pytest.raises(ValueError, match="If they are of two people, set `split_subject_runs: true`"):
        conflearn.load(tmp_path / "data")
    assert conflearn.load(tmp_path / "data", split_subject_runs=True).trials.subject.nunique() == 2


def test_the_server_deals_in_turn_without_end_and_gives_out_no_data(build, context, served, tmp_path):
    build(experiment={"send_to": "save", "id_from": "worker"})
    for person in "abcde":
        play(context, f"{served}/?worker={person}").close()
    files = pd.concat(pd.read_csv(path, nrows=1) for path in tmp_path.glob("data/*.csv"))
    assert files.sort_values("recruit_id").sequence.tolist() == [1, 2, 3, 4, 1]
    (tmp_path / "site/plan_subject-1.csv").touch()
    for path in ("plan_subject-1.csv", "assets/../plan_subject-1.csv"):
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{served}/{path}")


class Redirecting(Handler):
    def do_POST(self):
        self.answer(302, Location="/login", Access_Control_Allow_Origin="*")

    def do_GET(self):
        self.answer(200, b"Please log in", Access_Control_Allow_Origin="*")


def test_a_redirect_is_no_receipt(build, context, tmp_path):
    with serving(server_of(Redirecting)) as address:
        page = play(context, build(experiment={"send_to": address}) + "&PROLIFIC_PID=a")
    assert screen(page) == "not_sent"
    page.click("#save")
    assert len(pd.read_csv(save(page, tmp_path))) == 80


def test_the_example_server_confirms_to_a_page_from_another_origin(build, context, served, tmp_path):
    page = play(context, build(experiment={"send_to": f"{served}/save"}) + "1")
    assert screen(page) == "sent" and len(list(tmp_path.glob("data/*.csv"))) == 1


class Mute(Handler):
    """It takes the file, and lets no other origin read its answer."""

    def do_POST(self):
        self.server.received.append(self.body())
        self.answer(204)


def test_a_receipt_that_cannot_be_read_is_not_called_a_failure(build, context):
    with serving(server := server_of(Mute, received=[])) as address:
        page = play(context, build(experiment={"send_to": address}) + "1")
    assert server.received[-1].count(b"\n") == 81 and "could not confirm" in page.inner_text("main")


class Hanging(Handler):
    def do_POST(self):
        self.server.released.wait()


def test_a_hanging_server_does_not_hold_up_the_file(build, context, tmp_path):
    with serving(server := server_of(Hanging, released=Event())) as address:
        page = play(
            context, build(experiment={"send_to": address}) + "1", stops_at="screen => screen == 'sending'"
        )
        page.click("#save")
        assert len(pd.read_csv(save(page, tmp_path))) == 80 and screen(page) == "sending"
        server.released.set()


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_failed_upload_is_tried_again_on_return(build, context, served, tmp_path, has_finished):
    build(experiment={"send_to": "save"})
    context.route("**/save?*", lambda route: route.abort())
    play(context, f"{served}/?subject=1", stops_at="null" if has_finished else IN_LAST_BLOCK).close()
    assert not list(tmp_path.glob("data/*.csv"))
    context.unroute_all()
    with context.expect_event("response", lambda answer: "/save?" in answer.url):
        play(context, f"{served}/?subject=1", stops_at="screen => screen == 'returning'")
    assert len(pd.read_csv(tmp_path / "data/plan_subject-1_simulated.csv")) == (80 if has_finished else 50)


def test_the_page_goes_to_the_completion_address_only_once_the_file_has_arrived(build, context, served):
    build(experiment={"send_to": "save", "completion": {"finished": f"{served}/done?cc=AB"}})
    page = play(context, f"{served}/?PROLIFIC_PID=a", stops_at=IN_LAST_BLOCK)
    context.set_offline(True)
    assert screen(go_on(page)) == "not_sent" and page.get_attribute("a", "href") == f"{served}/done?cc=AB"
    context.set_offline(False)
    page.wait_for_url("**/done?cc=AB")


def test_jatos_imports_the_study_deals_in_turn_and_survives_a_reload(build, browser, tmp_path):
    build(experiment={"send_to": "jatos", "consent": "May we?", "completion": {"finished": "DONE"}})
    (tmp_path / "site/plan_subject-9.csv").touch()
    write_jzip(tmp_path / "study.jzip", tmp_path / "site/index.html", "plan")
    with serving(server := jatos(tmp_path / "study.jzip", tmp_path / "data")) as address:
        link, at_consent = f"{address}/publix/link?PROLIFIC_PID=", "screen => screen == 'consent'"
        # Both have the batch's session before either takes a turn.
        first, second = (play(browser.new_context(), link + name, stops_at=at_consent) for name in "ab")
        reloaded(go_on(first, IN_LAST_BLOCK))
        go_on(second, IN_LAST_BLOCK).close()
        back = play(second.context, link + "b")
        assert first.inner_text("code") == back.inner_text("code") == "DONE"
        back.wait_for_load_state("networkidle")
    assert "plan_subject-9.csv" not in server.assets
    assert [run["state"] for run in server.runs] == ["FINISHED", "STARTED", "FINISHED"]
    files = pd.concat(pd.read_csv(path, nrows=1) for path in tmp_path.glob("data/**/*.csv"))
    assert sorted(zip(files.recruit_id, files.sequence, strict=True)) == [
        ("a", 1),
        ("a", 1),
        ("b", 2),
        ("b", 2),
    ]
    trials = conflearn.load(tmp_path / "data").trials
    for name, pages in {"a": [first], "b": [second, back]}.items():
        subject = str(files.subject[files.recruit_id == name].iloc[0])
        check_rows(trials[trials.subject == subject], meant(*pages), ["estimate"])


def test_jatos_shows_its_end_page_only_to_a_subject_who_has_finished(build, context, tmp_path):
    build(experiment={"send_to": "jatos", "consent": "May we?"})
    write_jzip(tmp_path / "study.jzip", tmp_path / "site/index.html", "plan")
    with serving(server := jatos(tmp_path / "study.jzip", tmp_path / "data")) as address:
        play(context, f"{address}/publix/link?subject=2").get_by_text("The end page").wait_for()
        page = play(context, f"{address}/publix/link?subject=3", stops_at="screen => screen == 'consent'")
        with page.expect_response("**/end?*"):
            page.get_by_text("I do not agree").click()
    assert screen(ended(page)) == "declined" and [run["state"] for run in server.runs] == ["FINISHED", "FAIL"]
    assert [path.name for path in tmp_path.glob("data/**/*.csv")] == ["plan_subject-2_simulated.csv"]


def test_datapipe_gets_each_block_under_a_new_name(build, context, tmp_path):
    with serving(server := datapipe(tmp_path / "data")) as address:
        keys = {"send_to": "datapipe", "datapipe_id": "abc123", "datapipe_url": f"{address}/api/data/"}
        server.loses_receipts = True
        page = play(context, build(experiment=keys) + "&PROLIFIC_PID=a")
        assert screen(page) == "not_sent" and "DATA_PERSIST_ERROR" in page.inner_text("main")
        assert screen(reloaded(page)) == "sent"
    assert len(list(tmp_path.glob("data/*_part-?_simulated.csv"))) == 3
    check_rows(conflearn.load(tmp_path / "data").trials, meant(page), ["estimate"])
