"""Draw the paper's own results on the streak test, beside a study's."""

from matplotlib.axes import Axes

from conflearn.papers.claims import load_claims
from conflearn.plots.style import INK
from conflearn.wording import fixed

CLAIMS = {claim.id: claim for claim in load_claims()}
BESIDE = (-0.37, 0.37)  # the two strips of a group


def draw_published(ax: Axes, x: float) -> None:
    """The main task's mean change in confidence over each kind of streak, with its standard error."""
    claims = [CLAIMS[f"h19.streaks.{kind}"] for kind in ("suspicious", "non_suspicious")]
    means, errors = ([float(getattr(claim, name)) for claim in claims] for name in ("value", "sem"))
    ax.errorbar(
        [x + shift for shift in BESIDE],
        means,
        errors,
        fmt="D",
        color=INK,
        markersize=3.5,
        linewidth=0.8,
        label="Published",
        gid="published",
    )
    ax.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=3,
        markerscale=1.3,
        columnspacing=0.5,
        handletextpad=0,
        borderaxespad=0,
    )


def published_effect(name: str) -> str:
    """Of a claim on the difference between the two kinds."""
    claim = CLAIMS[name]
    if claim.value:
        return f"Published: {fixed(float(claim.value))} (SE {claim.sem})"
    return "Published: no effect" if claim.kind == "no effect" else "Published: an effect"


def note_below(ax: Axes, notes: list[str]) -> None:
    """Add a line to each tick's label."""
    labels = [f"{label.get_text()}\n{note}" for label, note in zip(ax.get_xticklabels(), notes, strict=True)]
    ax.set_xticks(range(len(labels)), labels)
