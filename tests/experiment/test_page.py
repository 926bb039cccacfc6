"""The experiment in Chromium, with a scripted subject."""

import numpy as np
import pandas as pd
import pytest
from scripted import check_rows, go_on, meant, play, save, watched

import conflearn
from conflearn.datasets.descriptor import load_descriptor
from conflearn.errors import InputError, MiscodingWarning

MARKUP = "<img src=x onerror=window.ran=1></script>&amp; {a} $& {toString}"
pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")


@pytest.mark.parametrize("subject", [1, 6])
def test_choices_reactions_and_reports_reach_their_rows_on_either_side(build, context, tmp_path, subject):
    groups = {"by": "dx", "values": {"control": {}, 'a, "b"': {"estimate_gain": 0.5}}}
    address = build(
        task={"statistic": "frequency", "p_change": {"by": "regime", "values": {"=1+1": 0, "volatile": 0.1}}},
        simulate={"subjects": 8, "groups": groups, "responses": ["choice", "stimulus_rt", "change_reports"]},
    )
    page = play(context, address + str(subject))
    path = save(page, tmp_path / "data")
    trials = conflearn.load(tmp_path / "data").trials
    check_rows(trials, meant(page), ["choice", "reported_position"])
    assert (trials.stimulus_rt.isna() == (trials.trial % 10 == 0)).all()
    assert (trials.reported_change == trials.trial.isin([9, 27])).all()
    assert set(trials.regime) == {"=1+1", "volatile"} and ",=1+1" not in path.read_text()
    assert (set(trials.dx), set(pd.read_csv(path).a_side)) == {
        1: ({"control"}, {"right"}),
        6: ({'a, "b"'}, {"left"}),
    }[subject]


def test_the_2015_control_trains_on_the_main_task_and_then_asks_confidence_in_steps(build, context, tmp_path):
    address = build(role="meyniel2015_control", simulate={"responses": ["confidence"], "confidence_steps": 4})
    page = play(context, address + "2")
    saved, answers = pd.read_csv(save(page, tmp_path / "data")), meant(page)
    study = conflearn.load(tmp_path / "data")
    check_rows(study.trials, answers, ["confidence"])
    assert not study.has("estimate") and not study.reading.warnings
    assert saved.groupby("block").modality.first().tolist() == ["auditory", "auditory", "visual"]
    training = saved[saved.phase == "training"]
    np.testing.assert_allclose(
        training[["estimate", "confidence"]], answers[answers.block == 0][["estimate", "confidence"]]
    )


def test_the_2019_control_asks_in_training_which_probability_changed(build, context, tmp_path):
    page = play(
        context,
        build(role="heilbron2019_control", task={"changes": "independent"}) + "1",
        changes="One wheel",
    )
    saved = pd.read_csv(save(page, tmp_path / "data"))
    assert saved.dropna(subset="reported_after")[["block", "trial", "reported_after"]].values.tolist() == [
        [0, 9, "B"]
    ]


def test_a_real_click_toward_a_stimulus_is_a_high_chance_of_it(build, context):
    page = play(context, build() + "1", stops_at="screen => screen == 'estimate'")
    assert page.get_by_role("button", name="Continue").is_disabled()
    label = page.locator(
        ".jspsych-html-slider-response-container img[alt='dots leaning left']"
    ).bounding_box()
    track = page.locator("input").bounding_box()
    assert label["x"] > track["x"] + track["width"] / 2
    page.mouse.click(track["x"] + 0.9 * track["width"], track["y"] + track["height"] / 2)
    assert (
        85 < int(page.input_value("input")) < 95 and page.get_by_role("button", name="Continue").is_enabled()
    )


def test_a_slider_has_a_name_and_the_focus_and_obeys_the_keys(build, context, tmp_path):
    page = play(context, build() + "1", stops_at="(screen, seen) => screen == 'estimate' && seen.block == 1")
    slider = page.get_by_role("slider", name="How likely is each one to come next?")
    assert (
        slider.evaluate("each => each == document.activeElement && getComputedStyle(each).outlineStyle")
        == "solid"
    )
    assert "Click or move the slider" in page.inner_text("#hint")
    page.evaluate("window.stopsAt = null")
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert slider.get_attribute("aria-valuetext") == "dots leaning right 47%, dots leaning left 53%"
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-screen=saved]")
    assert pd.read_csv(save(page, tmp_path)).query("block == 1").estimate.dropna().iloc[0] == 0.53


def test_tab_and_enter_keep_a_report_of_a_change(build, context, tmp_path):
    address = build(simulate={"responses": ["estimate", "change_reports"]})
    page = play(context, address + "1", stops_at="screen => screen == 'report'")
    page.evaluate("window.stopsAt = null")
    for key in ("ArrowRight", "ArrowRight", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("[data-screen=saved]")
    assert pd.read_csv(save(page, tmp_path)).loc[8, ["reported_change", "reported_lag"]].tolist() == [1, 2]


def test_a_double_click_turns_one_page_and_answers_one_check(build, context):
    page = play(context, build() + "1", stops_at="screen => screen == 'instructions'")
    page.evaluate("window.stopsAt = () => true")
    page.get_by_text("Continue").click()
    page.get_by_text("Back").wait_for()
    assert page.locator("button:enabled").count() == 0  # wherever the second click lands
    go_on(page, "screen => screen == 'check'").locator("button").first.dblclick()
    assert "What happens at a change?" in page.inner_text("body")


def answer_the_first_check_wrongly(page):
    page.evaluate("window.stopsAt = screen => screen == 'check-failed'")
    page.get_by_text("The two wheels take turns").click()


def test_a_failed_check_names_the_question_and_leads_back_to_the_instructions(build, context):
    page = play(context, build() + "1", stops_at="screen => screen == 'check'")
    answer_the_first_check_wrongly(page)
    page.wait_for_selector("[data-screen=check-failed]")
    text = page.inner_text("#jspsych-content")
    assert "Which wheel draws the next stimulus?" in text and "What happens" not in text
    page.evaluate("window.stopsAt = () => true")
    page.get_by_text("Continue").click()
    page.get_by_text("two stimuli come one at a time").wait_for()
    page.get_by_text("Continue").click()
    page.get_by_text("Back").click()
    assert "two stimuli come one at a time" in page.inner_text("body")


def test_a_reload_gives_no_further_attempt_and_each_ending_has_its_code(build, context):
    codes = {"finished": "DONE", "declined": "NO", "failed_check": "<FAIL>"}
    address = build(experiment={"completion": codes, "consent": "May we?"}).replace(
        "subject=", "PROLIFIC_PID="
    )
    for expected in ("check-failed", "failed_check"):
        with play(context, address + "a", stops_at="screen => screen == 'check'") as page:
            answer_the_first_check_wrongly(page)
            page.wait_for_selector(f"[data-screen={expected}]")
    assert play(context, address + "a").inner_text("code") == "<FAIL>"
    assert play(context, address + "b").inner_text("code") == "DONE"
    page = play(context, address + "c", stops_at="screen => screen == 'consent'")
    page.get_by_text("I do not agree").click()
    assert page.inner_text("code") == "NO"


def test_the_time_the_keyboard_and_the_sound_come_before_consent(build, browser):
    keys = {"consent": "May we?", "modalities": ["visual", "auditory"]}
    address = build(experiment=keys, simulate={"responses": ["choice"]}) + "1"
    page = watched(
        browser.new_context(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800})
    )
    page.goto(address)
    text = page.locator("#jspsych-content", has_text="minutes").inner_text()
    assert "about 9 minutes" in text and "keyboard" in text and "sound" in text
    page.get_by_text("Continue").tap()
    page.wait_for_selector("[data-screen=key-check]")
    assert page.locator("button").count() == 0
    page.keyboard.press("f")
    page.get_by_text("J", exact=True).wait_for()
    page.keyboard.press("j")
    page.get_by_role("button", name="1").tap()  # there are always several
    page.get_by_text("That was not the number").wait_for()
    assert page.evaluate("localStorage.length") == 0


def test_inattention_and_haste_are_flagged(build, context, tmp_path):
    address = build(simulate={"responses": ["choice"]})
    save(play(context, address + "1", isInattentive=True), tmp_path / "data")
    attentive = pd.read_csv(path := save(play(context, address + "2"), tmp_path / "data"))
    assert attentive.dropna(subset="attention_passed").block.tolist() == [1, 2]
    attentive.assign(choice_rt=np.arange(400, 480)).to_csv(path, index=False)
    with pytest.warns(MiscodingWarning) as caught:
        conflearn.load(tmp_path / "data")
    told = " ".join(str(each.message) for each in caught)
    assert "failed attention checks: 1 (2 of 2)." in told and "Subject(s) '1' answered too fast" in told
    assert "rt_unit" not in told


@pytest.mark.parametrize(
    "given", ["", "0", "1.5", "../study", "<b>1</b>", "&PROLIFIC_PID={{%25PID%25}}", "&PROLIFIC_PID==1"]
)
def test_a_wrong_link_invites_no_guess(build, context, given):
    page = watched(context)
    page.goto(build() + given)
    assert "exactly as you were given it" in page.inner_text("main") and not page.faults
    assert not any(character.isdigit() for character in page.inner_text("main"))


def test_the_labs_text_stays_text_and_declining_keeps_nothing(build, context):
    texts = {"title": MARKUP, "agree": MARKUP, "progress": MARKUP}
    address = build(
        experiment={"consent": f"{MARKUP}\n\nSecond.", "wording": texts, "visual": [MARKUP, "<b>"]}
    )
    page = play(context, address + "1", stops_at="screen => screen == 'consent'")
    assert page.locator("p.prose").first.inner_text() == page.title() == MARKUP
    page.get_by_text("I do not agree").click()
    assert "nothing was saved" in page.inner_text("main")
    assert page.evaluate("[window.ran, localStorage.length]") == [None, 0] and not page.faults
    page = play(context, address + "1", stops_at="screen => screen == 'instructions'")
    assert page.inner_text("#jspsych-progressbar-container") == MARKUP
    assert (
        page.locator(".symbol").all_inner_texts() == [MARKUP, "<b>"] and page.evaluate("window.ran") is None
    )


def test_a_labs_own_image_and_tones_are_used(build, context, tmp_path):
    (tmp_path / "plan").mkdir()
    (tmp_path / "plan/ring.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>')
    own = {
        "visual": ["ring.svg", "X"],
        "auditory": ["400 Hz", "700 Hz"],
        "modalities": ["auditory", "visual"],
    }
    page = play(context, build(experiment=own) + "1", a_labels=["ring", "400 Hz"])
    save(page, tmp_path / "data")
    check_rows(conflearn.load(tmp_path / "data").trials, meant(page), ["estimate"])


def test_a_rehearsal_never_counts_among_people(build, context, tmp_path):
    address = build()
    assert load_descriptor(tmp_path / "data/dataset.yaml").source == "human"
    rehearsal = save(play(context, address + "1"), tmp_path / "data")
    assert conflearn.load(tmp_path / "data").descriptor.simulated
    context.add_init_script("Object.defineProperty(navigator, 'webdriver', {value: false})")
    assert save(play(context, address + "2&rehearsal"), tmp_path).name == "plan_subject-2_simulated.csv"
    save(play(context, address + "2"), tmp_path / "data")
    with pytest.raises(InputError, match="is of a simulated subject, and other files are of people"):
        conflearn.load(tmp_path / "data")
    rehearsal.unlink()
    assert load_descriptor(tmp_path / "data/dataset.yaml").source == "human"


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        ({"wording": {"estimat": "?"}}, "experiment.wording.estimat.*estimate"),
        ({"visual": ["a.png", "b.png"]}, "a.png is not there"),
        ({"modalities": "auditory", "auditory": ["beep", "boop"]}, "has 'beep'"),
        ({"keys": ["f", "space"]}, "must all differ"),
        ({"visual": ["X", "X"]}, "must differ"),
        ({"send_to": "datapipe"}, "`datapipe_id` go together"),
        ({"completion": {"finished": "example.org/done"}}, "must be a code, or an address"),
    ],
)
def test_a_bad_setting_is_named(build, experiment, message):
    with pytest.raises(InputError, match=message):
        build(experiment=experiment)
