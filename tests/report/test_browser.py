"""The replication report that the checkout has built, in Chromium."""

import pytest
from pages import PHONE, check_phone, check_print, check_text_and_links, opened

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


def test_the_first_screen_of_a_phone_says_what_holds_fails_and_is_untested(browser, built):
    page = opened(browser, built / "report.html", PHONE)
    box = page.locator("[data-answer='not tested']").bounding_box()
    assert box["y"] + box["height"] < PHONE["height"]
    assert "the 2019 paper's main test" in page.inner_text("#abstract")


def test_the_first_screen_of_a_desktop_holds_the_whole_abstract(page):
    box = page.locator("#abstract").bounding_box()
    assert box["y"] + box["height"] < page.viewport_size["height"]
    in_abstract = page.eval_on_selector_all("#abstract a", "links => links.map(each => each.textContent)")
    in_figure = page.eval_on_selector_all(".part > p > a", "links => links.map(each => each.textContent)")
    assert {words.lower() for words in in_abstract} == {words.lower() for words in in_figure}


def test_it_is_short_and_light(page, built):
    added = page.locator("#learners, #power").count()  # by the targets of those names
    assert page.evaluate("document.documentElement.scrollHeight") < 15_000 + 2_500 * added
    assert (built / "report.html").stat().st_size < 4e6 + 1e6 * added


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
    chosen = link.get_attribute("data-claims").split()
    assert page.eval_on_selector_all(".claim:visible", SHOWN) == chosen
    assert link.get_attribute("data-name") in page.inner_text("output")

    page.fill("[name=words]", "confidence")
    assert set(page.eval_on_selector_all(".claim:visible", SHOWN)) <= set(chosen)
    page.emulate_media(media="print")
    assert link.get_attribute("data-name") in page.inner_text("output") and page.is_visible("output")


def test_the_focus_follows_a_link_within_the_page(page):
    page.get_by_role("link", name="Search", exact=True).focus()
    page.keyboard.press("Enter")
    for _ in range(4):  # past the links to three files
        page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("name") == "words"


def test_back_closes_an_enlarged_figure_and_stays_on_the_page(page):
    page.locator("button.enlarge").first.click()
    assert page.is_visible("dialog")
    page.go_back()
    page.wait_for_selector("dialog", state="hidden")
    assert page.url.endswith("report.html")


def test_every_link_to_a_figure_leads_to_one_that_is_drawn(page):
    targets = page.eval_on_selector_all(".reason a", "links => links.map(each => each.hash.slice(1))")
    assert len(targets) > 20
    assert all(page.locator(f"figure[id='{target}'] img").count() == 1 for target in set(targets))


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


@pytest.mark.parametrize(
    ("question", "found", "other"),
    [
        ("Fig. 4", "m15.estimate.observer", "m15.factors.residual"),
        ("Fig S3", "h19.streaks.uncoupled_model", "m15.estimate.observer"),
        ("reaction time", "h19.rt.confidence", "m15.estimate.observer"),
        ("Gallistel", "m15.jumps.permutation", "h19.streaks.interaction"),
        ("mulders2023", "h19.relevance.irrelevant", "m15.jumps.permutation"),
        ("2019", "h19.streaks.interaction", "m15.estimate.observer"),
        ("Do people notice changes?", "m15.jumps.permutation", "h19.fit.generative_leak"),
    ],
)
def test_search_finds_a_figure_a_paper_or_a_question(page, question, found, other):
    page.fill("[name=words]", question)
    shown = page.eval_on_selector_all(".claim:visible", SHOWN)
    assert found in shown and other not in shown


def test_back_restores_the_place_and_the_filter(page):
    page.fill("[name=words]", "Fig. 4")
    link = page.locator(".claim:visible a[href*=_fig4]").first
    link.scroll_into_view_if_needed()
    place, shown = page.evaluate("scrollY"), page.eval_on_selector_all(".claim:visible", SHOWN)
    link.click()
    page.locator("figure a[data-claims]:visible").first.click()
    assert page.input_value("[name=words]") == ""
    page.go_back()
    page.go_back()
    assert page.input_value("[name=words]") == "Fig. 4"
    assert page.eval_on_selector_all(".claim:visible", SHOWN) == shown
    assert page.evaluate("scrollY") == pytest.approx(place, abs=2)


def test_an_enlarged_figure_scrolls_by_keyboard(browser, built):
    page = opened(browser, built / "report.html", PHONE)
    page.locator("button.enlarge").first.click()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('dialog div').scrollLeft > 0", timeout=5000)
    assert page.locator("dialog").is_visible()


@pytest.mark.parametrize("folder", ["", "mulders2023"])
def test_a_report_prints_as_an_article_and_in_full_on_request(browser, built, folder):
    page = opened(browser, built / folder / "report.html")
    article = page.pdf().count(b"/Type /Page\n")
    page.check("#print-all")
    assert 3 < article < 15 < page.pdf().count(b"/Type /Page\n")
