"""Each predictive check in words: its axes, what a page calls it, and how to read it."""

from typing import NamedTuple


class Words(NamedTuple):
    x: str  # an axis; {value} is the response, and {signal} what it takes from the learner
    y: str
    name: str
    reading: str


_SURPRISE = "the stimuli that most surprised the observer, which stand in for changes"
CHECKS = {
    "after_change": Words(
        "Stimuli since a change",
        "{turned}",
        "the course of responses after a change",
        "“Since a change” follows the responses after each true change.",
    ),
    "after_surprise": Words(
        "Stimuli since a surprise",
        "{turned}",
        "the course of responses after a surprise",
        f"“Since a surprise” follows the responses after {_SURPRISE}.",
    ),
    "against_belief": Words(
        "{signal}",
        "{value}",
        "how responses vary with the belief",
        "An axis of the learner's sorts the responses into eight bins by what it believed.",
    ),
    "against_observer": Words(
        "Observer's estimate",
        "{value}",
        "how responses vary with the observer's estimate",
        "The observer's estimate sorts the responses into eight bins.",
    ),
    "against_surprise": Words(
        "Observer's surprise",
        "{value}",
        "how responses vary with the observer's surprise",
        "The observer's surprise sorts the responses into eight bins.",
    ),
    "error_after_change": Words(
        "Stimuli since a change",
        "Distance from the observer",
        "the distance from the observer after a change",
        "“Distance from the observer” shows how soon estimates catch up after a true change.",
    ),
    "error_after_surprise": Words(
        "Stimuli since a surprise",
        "Distance from the observer",
        "the distance from the observer after a surprise",
        f"“Distance from the observer” shows how soon estimates catch up after {_SURPRISE}.",
    ),
    "move_against_jump": Words(
        "Distance between outcomes",
        "Distance between estimates",
        "how far estimates move when outcomes do",
        "The two “distances between” are from one trial to the next.",
    ),
    "around_outcome": Words(
        "Estimate less the outcome",
        "Share of all",
        "the spread of estimates around the last outcome",
        "“Estimate less the outcome” is a histogram of how far each estimate lay from the latest outcome.",
    ),
    "stay_after_reward": Words(
        "Reward",
        "Share of choices repeated",
        "how often a choice is repeated after each reward",
        "“Choices repeated” are those made again on the trial after that reward.",
    ),
    "after_reward": Words(
        "Last reward",
        "{value}",
        "how confidence follows the last reward",
        "“Last reward” is that of the trial before.",
    ),
    "reward_memory": Words(
        "Trials since a reward",
        "More repeats if it was high",
        "how long a reward sways choices",
        "“More repeats” is how much likelier a choice is to come again after a reward above the mean.",
    ),
    "best_after_change": Words(
        "Trials since the best changed",
        "Choices of the best",
        "how soon choices move to a new best option",
        "“The best” is the option with the highest true mean.",
    ),
    "spread": Words(
        "{spread}",
        "Share of all",
        "the spread of responses",
        "“Share of all” is a histogram of the responses.",
    ),
    "repeats": Words(
        "Subjects, in order",
        "Share of repeats",
        "how often a response repeats",
        "“Share of repeats” is how often each subject gave the same response twice running.",
    ),
}
