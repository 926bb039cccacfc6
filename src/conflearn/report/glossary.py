"""What a page's models are, for a reader who has met none of them."""

import re

LEARNERS = {
    "hierarchical": "applies Bayes' rule, and knows that the probabilities, or the mean, change now and "
    "then. When it suspects a change, it sets aside what it had learned. This is the ideal observer.",
    "uncoupled": "is hierarchical, but expects each of the two transition probabilities to change on its "
    "own.",
    "flat": "has no notion of change. It counts or averages the stimuli, and lets old ones fade. Its "
    "parameter `leak` is the length of that memory, so a higher leak means less forgetting.",
    "volatility": "is hierarchical, and also learns how often changes come.",
    "window": "counts only the last few stimuli.",
    "two_state": "applies Bayes' rule to two known states, such as two jars of beads, which may switch.",
    "delta": "moves its estimate toward each stimulus, by a fixed share of its error.",
    "pearce_hall_1980": "is a delta rule that learns faster after large errors.",
    "pearce_hall": "is a delta rule that learns faster when its present error is large.",
    "reduced_bayes": "is a delta rule that learns faster when a surprise suggests a change.",
    "mixture": "weighs three delta rules, of a short, a middling and a long memory.",
    "kalman": "is a Kalman filter, which expects the mean to drift a little at every stimulus. In a bandit, "
    "it may favour or shun the options that it is unsure of.",
    "two_rates": "is a delta rule with one rate for rewards above what it expects, and one for those below.",
    "fictitious": "is a delta rule that also moves the unchosen options, the opposite way.",
    "forgetting": "is a delta rule under which the unchosen options fade back to where they started.",
    "vkf": "is a Kalman filter that also learns how fast things drift.",
    "hgf": "is a hierarchical Gaussian filter, which also learns how fast things drift.",
    "ritz_pid": "moves its estimate by the latest error, the sum of past errors, and the change in the "
    "error.",
    "pid": "moves its log odds by the latest error, the sum of past errors, and the change in the error.",
    "echo": "only repeats the last stimulus, and so shows how much a response model explains by itself.",
    "constant": "learns nothing. Any other must do better.",
}
STATISTICS = {
    "frequency": "how often each stimulus comes, whatever came before",
    "transitions": "which stimulus follows which",
}


def model_explained(name: str) -> str:
    """A sentence, less its subject."""
    if name in LEARNERS:
        return LEARNERS[name].replace("`", "")
    if found := re.fullmatch(r"(.+)_(frequency|transitions|order(\d))", name):
        learned = STATISTICS.get(found[2], f"what follows each run of {found[3]} stimuli")
        return f"is the {found[1]} learner, set to learn {learned}."
    return "is a learner of this study's own."
