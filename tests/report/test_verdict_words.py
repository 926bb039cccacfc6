"""On every page that the checkout has built, each verdict word agrees with the numbers beside it."""

import pytest
import verdict_words as words
from pages import opened


def test_no_page_has_a_word_that_its_numbers_deny(browser, built, shared):
    shared("data")
    judged = dict.fromkeys(words.statements(opened(browser, built / "report.html")), 0)
    for path in [built / "report.html", *sorted(built.glob("*/report.html"))]:
        page = opened(browser, path)
        assert words.false_statements(page) == [], path
        for check, texts in words.statements(page).items():
            judged[check] += sum(check(text) is not None for text in texts)
        page.close()
    assert all(judged.values()), judged  # a rewording must not leave a check with nothing to read


@pytest.mark.parametrize(
    ("check", "text"),
    [
        (words.result_of_a_test, "Confidence rose with it, mean weight = 0.1, t(9) = 2.10, p = .065."),
        (words.result_of_a_test, "Confidence fell with it, mean weight = 0.1, t(9) = 4.10, p = .003."),
        (words.result_of_a_test, "It was higher in A, b = 1, t(9) = 3.00, p = .015, Holm-adjusted p = .300."),
        (words.credible_interval, "The difference is above 0: 0.2, 95% CrI [−0.1, 0.5]."),
        (words.winner, "The flat model beats it, and the probability that it is the commonest is .857."),
        (words.winner_in_a_table, "A, estimates | The flat model wins clearly. | 3 | .857"),
        (
            words.in_other_people,
            "supported A: t(26) = 6.20, p < .001, where the paper found a negative effect.",
        ),
        (
            words.interval_against_a_number,
            "The interval of the value, −0.008 to 0.015, includes the published one, 0.028.",
        ),
        (
            words.place_among_cohorts,
            "reproduced firmly | The published t, 20, lies inside the central 99% of the cohorts (12 to 15).",
        ),
        (words.criterion, "same direction | The log ratio is −1.49, where it must be at least 1.5."),
        (words.firmness, "reproduced firmly | The test finds no effect in 49.5% of the cohorts."),
        (words.answer_over_datasets, "needs data | supported | Why. | supported | inconclusive"),
        (
            words.answer_to_a_part,
            "holds It is so. It is inconclusive in 1 test. | inconclusive d = 0 (−1 to 1)",
        ),
    ],
)
def test_each_check_catches_a_false_statement(check, text):
    assert check(text) is False


def test_a_leading_learner_is_never_copied_without_its_failed_checks(browser, built):
    page = opened(browser, built / "mulders2023/report.html")
    departures = page.inner_text("main").count("depart from the responses in the")
    copied = page.eval_on_selector_all("#brief [data-copy]", "nodes => nodes.map(each => each.dataset.copy)")
    assert sum("depart from the responses in" in text for text in copied) == departures > 0
