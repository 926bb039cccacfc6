"""Play an experiment in Chromium with the scripted subject of experiment/subject.js."""

import json
import runpy
import threading
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

SCRIPT = (Path(__file__).parent / "experiment/subject.js").read_text()
RIGHT_ANSWERS = ["That depends on the last", "Probably", "A little toward", "At any time", "No"]
LAST_SCREENS = ("saved", "sent", "not_sent", "declined", "failed_check", "changed", "open-elsewhere")
ENDINGS = ", ".join(["body[data-stopped]", *(f"body[data-screen={name}]" for name in LAST_SCREENS)])


def watched(context):
    """A page with its `faults`, its `requests`, its `downloads`, and the `answers` that a script logs."""
    page = context.new_page()
    page.faults, page.requests, page.downloads, page.answers = [], [], [], []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("request", lambda request: page.requests.append(request.url))
    page.on("download", lambda download: page.downloads.append(download))
    page.on("console", lambda line: line.text.startswith("{") and page.answers.append(json.loads(line.text)))
    return page


def play(
    context, address, a_labels=("dots leaning left", "A"), changes="Both wheels", stops_at="null", **ways
):
    """Until the end, or until the JavaScript function `stops_at(screen, seen)` is true.

    `ways` may be `isNewcomer` or `isInattentive`.
    """
    page = watched(context)
    known = (
        f"const A_LABELS = {json.dumps(a_labels)}, RIGHT_ANSWERS = {json.dumps([*RIGHT_ANSWERS, changes])};"
    )
    stops = f'window.stopsAt = sessionStorage.getItem("goes on") ? null : {stops_at};'
    page.add_init_script(f"{known} Object.assign(window, {json.dumps(ways)}); {stops} {SCRIPT}")
    page.goto(address)
    return ended(page)


def ended(page):
    page.wait_for_selector(ENDINGS, timeout=120_000)
    assert not page.faults
    return page


def go_on(page, stops_at="null"):
    """From the screen at which the script stopped."""
    page.evaluate(
        f"""window.stopsAt = {stops_at}; delete document.body.dataset.stopped;
        document.body.dataset.screen = document.body.dataset.screen"""
    )
    return ended(page)


def reloaded(page):
    """And played to its end."""
    page.evaluate("sessionStorage.setItem('goes on', 1)")
    page.reload()
    return ended(page)


def screen(page):
    return page.get_attribute("body", "data-screen")


@contextmanager
def serving(server):
    """Gives its address."""
    with server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def example_server(site, data):
    make_server = runpy.run_path(Path(__file__).parents[1] / "docs/examples/receive.py")["make_server"]
    return make_server(str(site), data, 0)


def meant(*pages):
    """What the subject saw and answered, with one row a stimulus."""
    answers = pd.DataFrame([answer for page in pages for answer in page.answers])
    return answers.groupby(["block", "trial"]).last().reset_index()


def save(page, folder):
    """The file that the page gives at its end."""
    if not page.downloads:
        page.wait_for_event("download")
    path = folder / page.downloads[-1].suggested_filename
    page.downloads[-1].save_as(path)
    return path


def check_rows(trials, answers, columns):
    answers = answers[answers.block > 0]
    assert list(zip(trials.block.astype(int), trials.trial, strict=True)) == list(
        zip(answers.block, answers.trial, strict=True)
    )
    for name in ("stimulus", *columns):
        assert answers[name].notna().any()
        ours, theirs = (table[name].astype(object).fillna(-1).tolist() for table in (trials, answers))
        assert ours == pytest.approx(theirs), name
