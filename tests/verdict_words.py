"""Reads a built page, and checks each verdict word against the numbers that are printed beside it.

It knows the rules as docs/verdicts.md states them, and imports nothing from the package.
"""

import operator
import re

NUMBER = r"[−-]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e[−+-]?\d+)?"
TEXTS = "nodes => nodes.map(each => each.textContent)"
OF_CLAIMS = """claims => claims.map(claim =>
    [...claim.querySelectorAll('header .verdict, .reason, .other .verdict')]
        .map(each => each.textContent).join(' | '))"""
OF_PARTS = """parts => parts.map(part => [
    part.querySelector('p').textContent,
    ...[...part.querySelectorAll('.effect:not(.axis) svg:not(.published)')]
        .map(row => row.getAttribute('class') + ' ' + row.nextElementSibling.textContent),
].join(' | '))"""
OF_CELLS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent).join(' | '))"
UP = r"correlated positively|rose with|was above|was higher|significant and positive"
DOWN = r"correlated negatively|fell with|was below|was lower|significant and negative"
NULL = r"did not \w+ significantly|not significant"
RELATIONS = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
}


def false_statements(page):
    return [
        (check.__name__, text)
        for check, texts in statements(page).items()
        for text in texts
        if check(text) is False
    ]


def statements(page):
    """For each check, the texts that it is for. A check gives None for a text that it has no view on."""

    def texts(selector, script=TEXTS):
        return [" ".join(text.split()) for text in page.eval_on_selector_all(selector, script)]

    copied = page.eval_on_selector_all("[data-copy]", "nodes => nodes.map(each => each.dataset.copy)")
    claims, parts = texts(".claim", OF_CLAIMS), texts(".part", OF_PARTS)
    return {
        result_of_a_test: copied,
        credible_interval: copied + texts("h3 ~ p"),
        winner: texts(".said"),
        winner_in_a_table: texts("tr.comparison", OF_CELLS),
        in_other_people: texts(".other"),
        interval_against_a_number: texts(".other, .part small"),
        place_among_cohorts: claims,
        criterion: claims,
        firmness: claims,
        answer_over_datasets: claims,
        answer_to_a_part: parts,
    }


def numbers(pattern, text):
    found = re.search(pattern.replace("#", f"({NUMBER})"), text)
    return found and [float(each.replace("−", "-").replace(",", "")) for each in found.groups()]


def is_significant(text):
    """None where the p is rounded to .050. An adjusted p comes last."""
    relation, p = re.findall(r"\bp ([<=>]) (\.\d+)", text)[-1]
    return None if p == ".050" else relation != ">" and float(p) < 0.05


def result_of_a_test(text):
    if not re.search(r"\bp [<=>] \.", text) or is_significant(text) is None:
        return None
    finding = re.split(r", (?:mean \w+|r|M|b|χ²\(.*?\)) =(?![^(]*\))", text)[0]
    if re.search(NULL, finding):
        return not is_significant(text)
    t = numbers(r"\bt\([\d.,]+\) = #", text) or numbers(r"\b(?:mean \w+|M) = #", text)
    return is_significant(text) and (not t or bool(re.search(UP if t[0] > 0 else DOWN, finding)))


def credible_interval(text):
    found = re.search(r"is (above|below|not clearly other than) 0: .*", text)
    if not found:
        return None
    low, high = numbers(r"CrI \[#, #\]", found[0])
    return found[1] == ("above" if low > 0 else "below" if high < 0 else "not clearly other than")


def winner(text):
    found = numbers(r"the commonest is (?:over |under )?#", text)
    return (found[0] >= 0.95 or " beats " not in text) if found else None


def winner_in_a_table(text):
    _, outcome, _, probability = text.split(" |")
    if not probability:
        return "unsettled" in outcome
    return numbers("#", probability)[0] >= 0.95 or not outcome.endswith("model wins clearly.")


def in_other_people(text):
    outcome, (t,), significant = text.split()[0], numbers(r"t\([\d.,]+\) = #", text), is_significant(text)
    published = re.search(r"the paper found (a positive|a negative|no) effect", text)[1]
    if significant is None:
        return None
    if published == "no":
        allowed = "contradicted" if significant else "supported" if " excludes " in text else "inconclusive"
    elif not significant:
        allowed = "inconclusive"
    else:
        allowed = "supported" if (t > 0) == (published == "a positive") else "contradicted"
    theory = numbers(r"give a t from # to #", text)
    inside = numbers(
        r"The estimate, #, is significant, but lies inside the published interval: #, from # to #", text
    )
    is_excused = (theory and theory[0] <= t <= theory[1]) or (inside and inside[2] <= inside[0] <= inside[3])
    return outcome == ("inconclusive" if allowed == "contradicted" and is_excused else allowed)


def interval_against_a_number(text):
    found = numbers(r"The interval of [^,]*, # to #, (?:in|ex)cludes [^,]*, #", text)
    if not found or found[2] in found[:2]:
        return None
    return (found[0] <= found[2] <= found[1]) == (" includes " in text)


def place_among_cohorts(text):
    found = numbers(r"The published \w+, #, lies [\w ]+ the central 99% of the cohorts \(# to #", text)
    if not found or found[0] in found[1:]:
        return None
    is_inside = found[1] < found[0] < found[2]
    return is_inside == ("lies inside" in text) and text.startswith("reproduced") != ("lies outside" in text)


def criterion(text):
    def holds(value, limits):
        found = re.findall(rf"({'|'.join(RELATIONS)}) ({NUMBER})", limits)
        return all(RELATIONS[relation](value, numbers("#", limit)[0]) for relation, limit in found)

    needed = re.search(rf"is ({NUMBER}), where it must be (.*?)\.(?: |$)", text)
    if not needed:
        return None
    looser = re.search(rf"The direction is as published, since [^.]*?, ({NUMBER}), is (.*?)\.(?: |$)", text)
    is_met = holds(numbers("#", needed[1])[0], needed[2])
    has_direction = bool(looser) and holds(numbers("#", looser[1])[0], looser[2])
    return text.startswith(
        "reproduced" if is_met else "same direction" if has_direction else "not reproduced"
    )


def firmness(text):
    shares = re.findall(rf"in ({NUMBER})% of the cohorts\.", text)
    if not shares or not text.startswith(("reproduced firmly", "reproduced but fragile")):
        return None
    return (float(shares[-1]) >= 80) == text.startswith("reproduced firmly")


def overall(outcomes):
    kinds = {outcome.split()[0] for outcome in outcomes}
    if "supported" in kinds:
        return "supported" if len(kinds) == 1 else "mixed"
    return "contradicted" if "contradicted" in kinds else "inconclusive"


def answer_over_datasets(text):
    _, *rest = text.split(" | ")
    if len(rest) < 3:
        return None
    answer, _, *outcomes = rest
    is_specific = answer != "supported" or "supported" in outcomes
    return answer.split()[0] == overall(outcomes) and is_specific


def answer_to_a_part(text):
    said, *rows = text.split(" | ")
    if "No dataset at hand" in said:
        return said.startswith("not tested") and not rows
    if "It is " not in said:
        return None
    for outcome in ("supported", "inconclusive", "contradicted"):
        count = numbers(rf"{outcome} in # test", said) or [0]
        if count[0] != sum(row.startswith(outcome) for row in rows):
            return False
    ends = [numbers(r"\(# to #\)", row) for row in rows if row.startswith("supported")]
    if "The paper found no effect" not in said and any(low < 0 for low, _ in ends):
        return False
    answer = {"supported": "holds", "contradicted": "fails"}.get(overall(rows), "cannot tell")
    return said.startswith("cannot tell" if "mostly give that support too" in said else answer)
