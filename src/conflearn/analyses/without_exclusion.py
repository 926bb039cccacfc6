"""Do the main results hold with nobody excluded?"""

from conflearn.analyses.comparison import fitted
from conflearn.analyses.declaration import Result, analysis, measure_allowed, repeated
from conflearn.analyses.statements import Statement
from conflearn.analyses.streaks import subjects
from conflearn.analyses.tracking import observer
from conflearn.stats.group import prefixed
from conflearn.study import Study

# Each with one of its tests, and with what a protocol calls it.
REPEATED = {
    observer.track_estimates: ("estimate.slope", "how estimates follow the observer"),
    observer.track_confidence: ("confidence.slope", "how confidence follows the observer"),
    fitted.compare_fitted: ("cv.estimate.hierarchical", "which fitted model has the least squared error"),
    subjects.subject_streaks: ("streak.subjects.confidence.difference", "what streaks do to confidence"),
}


def _declared(study: Study) -> dict[str, Statement]:
    tests = {test: sentence for each in REPEATED for test, sentence in each.statements(study).items()}
    return repeated("all_subjects", "with nobody excluded", tests)


@analysis("without exclusion", needs=["exclusion"], tests=_declared)
def repeat_without_exclusion(study: Study) -> Result:
    return Result(prefixed("all_subjects", measure_allowed(study.before_exclusion or study, REPEATED)))
