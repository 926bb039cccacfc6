"""The replication report that the checkout has built, in Chromium."""

import pytest
from pages import check_phone, check_print, check_text_and_links, opened

from conflearn.tables import read_table

SHOWN = "claims => claims.map(each => each.id)"


@pytest.fixture
def page(browser, built):
    page = opened(browser, built / "report.html")
    yield page
    assert not page.faults


@pytest.mark.parametrize("check", [check_phone, check_print, check_text_and_links])
@pytest.mark.parametrize("folder", ["", "mulders2023", "sim2019"])
def test_every_page(browser, built, folder, check):
    check(browser, built / folder / "report.html")


def test_it_opens_with_the_papers_and_is_short_and_light(page, built):
    assert "The sense of confidence" in page.locator("h3").first.inner_text()
    assert page.evaluate("document.documentElement.scrollHeight") < 15_000
    assert (built / "report.html").stat().st_size < 4e6


def test_the_filters_show_what_the_table_holds(page, built):
    verdicts = read_table(built / "replication.tsv")
    page.select_option("[name=verdict]", "not reproduced")
    assert page.eval_on_selector_all(".claim:visible", SHOWN) == list(
        verdicts.id[verdicts.verdict == "not reproduced"]
    )
    page.fill("[name=words]", "LEAK best true")
    assert (
        "h19.fit.generative_leak" in (few := page.eval_on_selector_all(".claim:visible", SHOWN))
        and len(few) < 4
    )
    page.get_by_text("Show all").click()
    assert page.locator(".claim:visible").count() == len(verdicts)


def test_a_conclusion_leads_to_its_claims(page):
    link = page.locator("a[data-claims]").first
    link.click()
    assert page.eval_on_selector_all(".claim:visible", SHOWN) == link.get_attribute("data-claims").split()


def test_a_claims_link_opens_it_and_its_numbers_share_a_unit(browser, built):
    page = opened(browser, built / "report.html", fragment="#h19.similarity.estimates")
    claim = page.locator(".claim:target")
    assert 0 < claim.bounding_box()["y"] < 200
    assert "share of cells with a correlation above 0.9 is" in claim.inner_text()


def test_the_keyboard_reaches_the_text_and_enlarges_a_figure(page):
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Skip to the text"
    button = page.locator("button.enlarge").first
    button.focus()
    page.keyboard.press("Enter")
    assert page.locator("dialog img").bounding_box()["width"] > button.bounding_box()["width"]
    page.keyboard.press("Escape")
    assert not page.locator("dialog").is_visible() and page.locator("button.enlarge:focus").count() == 1
