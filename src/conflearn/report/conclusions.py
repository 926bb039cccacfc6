"""A paper's few main conclusions, and the three answers that its claims give to each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from conflearn.papers.claims import load_conclusions
from conflearn.papers.paper import Paper
from conflearn.report.independent import ANSWERS
from conflearn.report.judgement import VERDICTS

Row = Mapping[str, Any]


def answers(claims: Sequence[Row]) -> dict[str, Any]:
    """Counts by verdict, in the verdicts' order, and the range of the shares of cohorts."""

    def counted(words: Iterable[str], order: Sequence[str]) -> dict[str, int]:
        counts = Counter(words)
        return {word: counts[word] for word in order if counts[word]}

    models, people = ([row for row in claims if row["basis"] == basis] for basis in ("model", "human"))
    shares = [row["holds_in"] for row in models if row["holds_in"] is not None]
    return {
        "models": counted((row["verdict"] for row in models), VERDICTS),
        "people": counted((row["verdict"] for row in people), VERDICTS),
        "others": counted((row["independent"] for row in people), ANSWERS),
        "shares": shares,
    }


def conclusions(paper: Paper, claims: Sequence[Row]) -> list[dict[str, Any]]:
    found = []
    for words, patterns in load_conclusions(paper).items():
        own = [row for row in claims if any(fnmatchcase(row["id"], each) for each in patterns)]
        found.append({"words": words, "ids": [row["id"] for row in own], **answers(own)})
    return found
