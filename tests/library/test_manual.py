"""The manual's examples run, and its links lead somewhere."""

import re
import sys

import pytest
from projects import ROOT, call

PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("*/README.md")]


@pytest.mark.slow
def test_the_gallery_runs_and_draws_the_pictures_that_it_shows(tmp_path):
    page = (ROOT / "docs/gallery.md").read_text()
    code = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    code += "print(group.comparison.set_index('model').protected_exceedance.idxmax())"
    assert "delta" in call([sys.executable, "-c", code], tmp_path, MPLBACKEND="agg").splitlines()
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(re.findall(r"images/(\w+.png)", page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_has_its_file_and_its_heading():
    links = [
        (page, *link)
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)[)"]', page.read_text())
    ]
    targets = [(page.parent / path if path else page, anchor) for page, path, anchor in links]
    broken = [
        (path, anchor)
        for path, anchor in targets
        if not path.exists() or anchor and anchor not in anchors(path)
    ]
    assert len(links) > 100 and broken == []
