"""What every report must do in a browser."""

import re
from urllib.parse import unquote, urlparse

from verdict_words import false_statements

PHONE, PAPER = {"width": 390, "height": 844}, {"width": 700, "height": 1000}
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
CLIPPED = """selector => [...document.querySelectorAll(selector)]
    .filter(each => !each.checkVisibility() || each.getBoundingClientRect().right > innerWidth + 1)
    .map(each => each.textContent)"""
WITHOUT_LINKS = """() => {
    const copy = document.querySelector('main').cloneNode(true);
    copy.querySelectorAll('a').forEach(each => each.remove());
    return copy.textContent;
}"""


def opened(browser, path, viewport=None, fragment=""):
    """With `faults`, which collects script errors and requests for anything but the page."""
    page = browser.new_page(viewport=viewport or {"width": 1200, "height": 900})
    page.faults = []
    page.on("pageerror", page.faults.append)
    page.on(
        "request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or page.faults.append(sent.url)
    )
    page.goto(path.as_uri() + fragment)
    return page


def check_phone(browser, path):
    page = opened(browser, path, PHONE)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(CLIPPED, ".verdict, figure img, td:not(:empty)") == []
    page.evaluate("scrollTo(0, 3000)")
    assert page.locator("nav").bounding_box()["y"] == 0 and not page.faults


def check_print(browser, path):
    page = opened(browser, path, PAPER)
    page.evaluate("document.querySelectorAll('#print-all').forEach(each => each.checked = true)")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(CLIPPED, ".verdict, figure img, td:not(:empty)") == []
    assert not page.locator("nav").is_visible()


def check_text_and_links(browser, path):
    page = opened(browser, path)
    assert false_statements(page) == []
    page.evaluate(OPEN_ALL + "; document.querySelector('pre').remove()")
    raw = re.findall(
        r".{0,40}(?:\b(?:nan|NaN|None(?! of)|True(?! of)|False(?! alarm)|inf)\b|np\.\w|\{'|\[').{0,20}",
        page.inner_text("main"),
    )
    assert raw == []
    assert re.findall(r".{0,30}[a-z]{2}[.,][A-Z][a-z ].{0,20}", page.inner_text("main")) == []  # a lost space
    for href in set(page.eval_on_selector_all("a", "links => links.map(each => each.getAttribute('href'))")):
        link = urlparse(href)
        if link.scheme == "https":
            continue
        assert (
            (path.parent / unquote(link.path)).exists()
            if link.path
            else page.locator(f"[id='{link.fragment}']").count() == 1
        ), href
    assert re.findall(r"doi[:.]\S+", page.evaluate(WITHOUT_LINKS)) == []
    assert page.locator("h2 + h2, h3 + h2, h3 + h3, tbody:not(:has(tr)), ul:not(:has(li))").count() == 0
