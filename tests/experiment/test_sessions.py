"""Tabs, reloads, reused links and rebuilt pages: nothing is lost, and nobody's answers are mixed."""

import pandas as pd
import pytest
from scripted import check_rows, go_on, meant, play, save, screen, watched

import conflearn

pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
IN_LAST_BLOCK = "(screen, seen) => screen == 'estimate' && seen.block == 2"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def stored_files(context, address, folder):
    page = watched(context)
    page.goto(address.replace("subject=", "stored"))
    page.wait_for_selector("[data-screen=stored]")
    files = {}
    for button in page.get_by_role("button", name="Save").all():
        with page.expect_download():
            button.click()
        files[page.downloads[-1].suggested_filename] = pd.read_csv(save(page, folder))
    return page, files


def test_a_closed_tab_loses_only_the_present_block(build, context, tmp_path):
    address = build() + "3"
    first = play(context, address, stops_at=IN_LAST_BLOCK)
    first.close()
    with play(context, address, stops_at="screen => screen == 'resume'") as resumed:
        assert resumed.get_attribute("#jspsych-progressbar-inner", "style") == "width: 62.5%;"
    second = play(context, address)
    assert meant(second).block.unique().tolist() == [2]
    saved = pd.read_csv(save(second, tmp_path / "data"))
    check_rows(conflearn.load(tmp_path / "data").trials, meant(first, second), ["estimate"])
    assert saved.groupby("block").block_attempt.first().tolist() == [1, 1, 2]
    again = play(context, address)
    assert not again.answers and not again.downloads
    assert all(url.startswith(("file:", "data:", "blob:")) for url in first.requests + second.requests)


@pytest.mark.parametrize("hears_of_it", [True, False])
def test_a_second_tab_erases_nothing(build, context, tmp_path, hears_of_it):
    address = build()
    if not hears_of_it:  # as in a tab that the browser has frozen
        context.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    second = play(context, address + "1", stops_at="screen => screen == 'welcome'")
    first = play(context, address + "1", stops_at=IN_LAST_BLOCK)
    assert screen(go_on(second)) == "open-elsewhere"
    save(go_on(first), tmp_path / "data")
    check_rows(conflearn.load(tmp_path / "data").trials, meant(first), ["estimate"])


def test_the_tab_that_goes_on_takes_the_session_with_its_finished_blocks(build, context, tmp_path):
    address = build() + "1"
    first = play(context, address, stops_at=IN_LAST_BLOCK)
    second = play(context, address)
    assert screen(first) == "open-elsewhere" and meant(second).block.unique().tolist() == [2]
    save(second, tmp_path / "data")
    check_rows(conflearn.load(tmp_path / "data").trials, meant(first, second), ["estimate"])


def test_a_rebuilt_page_keeps_stored_answers_under_their_own_names(build, context, tmp_path):
    with play(
        context,
        build(simulate={"responses": ["confidence"]}) + "1",
        stops_at="(screen, seen) => seen.block == 2",
    ) as first:
        answers = meant(first)
    page = play(context, build(simulate={"responses": ["estimate"]}) + "1")
    assert screen(page) == "changed"
    page.click("#save")
    saved = pd.read_csv(save(page, tmp_path))
    assert (
        "estimate" not in saved and saved.confidence.dropna().tolist() == answers.confidence.dropna().tolist()
    )


def test_new_wording_lets_a_session_go_on(build, context):
    play(context, build() + "1", stops_at=IN_LAST_BLOCK).close()
    page = play(context, build(experiment={"wording": {"start": "Los"}}, simulate={"subjects": 6}) + "1")
    assert meant(page).block.unique().tolist() == [2]


@pytest.mark.parametrize("stops_at", [IN_LAST_BLOCK, "null"])
def test_a_newcomer_to_a_used_number_consents_and_gets_a_file_of_their_own(
    build, context, tmp_path, stops_at
):
    address = build(experiment={"consent": "May we?"})
    with play(context, address + "2", stops_at=stops_at) as earlier:
        blocks = meant(earlier).block.nunique() - (stops_at != "null")
    newcomer = play(context, address + "2", stops_at="screen => screen == 'consent'", isNewcomer=True)
    assert not newcomer.downloads and meant(go_on(newcomer)).block.nunique() == 3
    _, files = stored_files(context, address, tmp_path / "data")
    assert len(files) == 2 and files["plan_subject-2_simulated.csv"].block.nunique() == blocks
    assert {each.sequence[0] for each in files.values()} == {2}
    assert conflearn.load(tmp_path / "data").trials.subject.nunique() == 2


def test_the_experimenter_can_erase_a_stored_file(build, context, tmp_path):
    address = build()
    play(context, address + "1").close()
    page, _ = stored_files(context, address, tmp_path)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Erase").click()
    assert page.evaluate("localStorage.length") == 0


def test_a_hidden_page_shows_no_further_stimulus_and_the_file_says_so(build, context, tmp_path):
    at_seventh = "(screen, seen) => screen == 'stimulus' && seen.block == 1 && seen.trial == 6"
    hide = (
        f"(screen, seen) => {{ if (({at_seventh})(screen, seen)) ({HIDE})(true); return screen == 'paused' }}"
    )
    page = play(context, build() + "1", stops_at=hide)
    page.wait_for_timeout(300)
    assert meant(page).query("block == 1").trial.max() == 7
    last = {"A": "dots leaning left", "B": "dots leaning right"}[meant(page).stimulus.iloc[-1]]
    assert page.get_attribute("#jspsych-content img", "alt") == last
    page.evaluate(HIDE, False)
    page.get_by_text("Continue").click()
    page.wait_for_selector("[data-screen=saved]")
    paused = pd.read_csv(save(page, tmp_path / "data")).dropna(subset="hidden_ms")
    assert paused[["block", "trial"]].values.tolist() == [[1, 7]] and paused.hidden_ms.item() >= 300
    study = conflearn.load(tmp_path / "data")
    check_rows(study.trials, meant(page), ["estimate"])
    assert any("paused for subject(s) '1'" in note for note in study.reading.notes)


def test_a_break_offers_to_stop_and_the_subject_can_come_back(build, context, tmp_path):
    address = build(experiment={"completion": {"finished": "DONE"}}) + "1"
    first = play(context, address, stops_at="(screen, seen) => screen == 'opening' && seen.block == 1")
    first.get_by_text("Stop here and save").click()
    assert len(pd.read_csv(save(first, tmp_path / "data"))) == 50 and "DONE" not in first.inner_text("main")
    assert "1 (2 of 3 blocks)" in conflearn.load(tmp_path / "data").reading.notes[0]
    second = play(context, address)
    second.wait_for_timeout(100)
    second.downloads[-1].save_as(tmp_path / "data/plan_subject-1_simulated (1).csv")
    study = conflearn.load(tmp_path / "data")
    check_rows(study.trials, meant(first, second), ["estimate"])
    assert "'plan_subject-1_simulated.csv'" in study.reading.notes[0]


def test_a_full_store_stops_the_study_before_it_starts(build, context):
    address = build()
    fill = "for (let n = 2 ** 22; n > 99; n /= 2) try { localStorage[n] = ' '.repeat(n) } catch {}"
    page = watched(context)
    page.add_init_script(fill)
    page.goto(address + "1")
    assert "cannot keep your progress" in page.inner_text("main") and not page.faults


def test_sequences_never_run_out_and_one_that_is_dealt_gives_no_group(build, context, tmp_path):
    address = build(simulate={"groups": {"by": "dx", "values": {"control": {}, "patient": {}}}})
    links = ["6", "&PROLIFIC_PID=a&dx=Patient", "&PROLIFIC_PID=b&dx=patient", "&PROLIFIC_PID=c"]
    rows = [pd.read_csv(save(play(context, address + link), tmp_path / "data")).iloc[0] for link in links]
    assert (rows[0].subject, rows[0].sequence) == (6, 2)
    assert [row.dx for row in rows[:3]] == ["patient"] * 3 and {row.sequence for row in rows[:3]} <= {2, 4}
    assert pd.isna(rows[3].dx) and conflearn.load(tmp_path / "data").trials.subject.nunique() == 4


def test_without_a_host_ids_are_spread_over_the_sequences(build, context):
    page = play(context, build() + "1", stops_at="screen => screen == 'welcome'")
    deal = "ids => Promise.all(ids.map(id => dealSequence({id, group: null})))"
    ids = [f"{number:024x}" for number in range(400)]
    dealt = page.evaluate(deal, ids)
    assert pd.Series(dealt).value_counts().reindex([1, 2, 3, 4]).between(70, 130).all()
    assert page.evaluate(deal, ids[::-1]) == dealt[::-1]
