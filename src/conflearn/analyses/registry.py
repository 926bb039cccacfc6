"""Every analysis with what it needs. A new one is a module and a line here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from conflearn.analyses import (
    accuracy,
    change_uncertainty,
    comparison,
    control,
    error,
    example,
    exclusion,
    factors,
    first_order,
    individuals,
    learning_rate,
    other_metrics,
    quality,
    reaction_times,
    relevance,
    report_evidence,
    reports,
    residuals,
    streak_example,
    streak_models,
    streaks,
    structure,
    threshold,
    tracking,
    u_shape,
)
from conflearn.analyses.needs import lacking
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import prefixed


@dataclass(frozen=True)
class Analysis:
    run: Callable[[Study], Result]
    needs: str  # keys of NEEDS, separated by commas

    def lacking(self, study: Study) -> str | None:
        return lacking(study, filter(None, self.needs.split(", ")))


def run_named(study: Study, names: Iterable[str]) -> Result:
    """Those of the named analyses that the study allows."""
    return Result.joined(ANALYSES[name].run(study) for name in names if not ANALYSES[name].lacking(study))


def _repeat_with_other_metrics(study: Study) -> Result:
    names = (
        "confidence",
        "U shape",
        "U shape on the observer's estimate",
        "accuracy between subjects",
        "four factors",
    )
    statistics = []
    for metric, values in other_metrics.metric_columns(study).items():
        statistics += prefixed(
            f"metric.{metric}", run_named(study.with_columns(observer_confidence=values), names).statistics
        )
    # Tests that do not involve the observer's confidence would only repeat themselves.
    involved = (
        "confidence.weight",
        "beyond_u_shape",
        "joint_confidence",
        "joint_extremity",
        "between_subjects",
        "beyond_factors",
    )
    return Result([row for row in statistics if row.test.endswith(involved)])


def _repeat_without_exclusion(study: Study) -> Result:
    names = ("estimates", "confidence", "model comparison, fitted", "streaks")
    return Result(prefixed("all_subjects", run_named(study.before_exclusion or study, names).statistics))


ANALYSES = {
    "quality": Analysis(quality.check_quality, ""),
    "exclusion": Analysis(exclusion.count_excluded, "exclusion"),
    "example block": Analysis(example.example_block, "responses or reports, example"),
    "example beliefs": Analysis(example.example_beliefs, "responses or reports, example, change map"),
    "estimates": Analysis(partial(tracking.track_observer, response="estimate"), "estimates"),
    "confidence": Analysis(partial(tracking.track_observer, response="confidence"), "confidence"),
    "generative probabilities": Analysis(tracking.track_generative, "estimates, generative"),
    "individual slopes": Analysis(individuals.individual_slopes, "estimates"),
    "residuals": Analysis(residuals.describe_residuals, "responses"),
    "modalities": Analysis(tracking.compare_modalities, "responses, modalities"),
    "learning rate": Analysis(
        learning_rate.explain_learning_rate, "volatility, estimates, consecutive estimates, frequency"
    ),
    "change reports": Analysis(reports.score_reports, "volatility, reports, changes"),
    "evidence at change reports": Analysis(
        report_evidence.evidence_at_reports, "volatility, report positions, changes, change map"
    ),
    "detection threshold": Analysis(threshold.search_threshold, "volatility, changes, change map"),
    "error": Analysis(error.subject_error, "confidence, estimates, generative"),
    "error, observer": Analysis(error.observer_error, "questions, generative"),
    "U shape": Analysis(u_shape.own_u_shape, "confidence, estimates"),
    "U shape in individuals": Analysis(individuals.individual_u_shapes, "confidence, estimates"),
    "U shape on the observer's estimate": Analysis(
        partial(u_shape.ideal_u_shape, response="confidence"), "confidence"
    ),
    "U shape, observer": Analysis(
        partial(u_shape.ideal_u_shape, response="observer_confidence"), "questions"
    ),
    "accuracy between subjects": Analysis(accuracy.accuracy_between_subjects, "confidence, estimates"),
    "accuracy within subjects": Analysis(accuracy.accuracy_within_subjects, "confidence, estimates"),
    "four factors": Analysis(
        partial(factors.explain_by_factors, response="confidence"), "confidence, change map"
    ),
    "four factors, observer": Analysis(
        partial(factors.explain_by_factors, response="observer_confidence"), "questions, change map"
    ),
    "samples since a report": Analysis(factors.samples_since_reports, "confidence, report positions"),
    "change uncertainty": Analysis(
        partial(change_uncertainty.explain_by_change_uncertainty, response="confidence"),
        "volatility, confidence, change map",
    ),
    "change uncertainty, observer": Analysis(
        partial(change_uncertainty.explain_by_change_uncertainty, response="observer_confidence"),
        "volatility, questions, change map",
    ),
    "other metrics": Analysis(_repeat_with_other_metrics, "confidence, change map"),
    "other metrics against log-precision": Analysis(other_metrics.compare_metrics, "confidence, change map"),
    "other metrics, observer": Analysis(other_metrics.correlate_metrics, "questions, change map"),
    "first-order metrics": Analysis(first_order.subject_first_order, "confidence"),
    "first-order metrics, observer": Analysis(first_order.observer_first_order, "questions"),
    "relevant transition": Analysis(relevance.subject_relevance, "confidence, transitions"),
    "relevant transition, observer": Analysis(relevance.observer_relevance, "questions, transitions"),
    "reaction times": Analysis(reaction_times.explain_reaction_times, "responses, reaction times"),
    "fit to the generative probabilities": Analysis(comparison.fit_generative, "volatility, generative"),
    "model comparison": Analysis(comparison.compare_task_optimal, "volatility, responses"),
    "model comparison, fitted": Analysis(comparison.compare_fitted, "responses, fits"),
    "task structure": Analysis(structure.identify_structure, "volatility, transitions"),
    "independent probabilities": Analysis(
        structure.correlate_generative, "volatility, transitions, generative, changes"
    ),
    "streaks": Analysis(streaks.subject_streaks, "volatility, responses, transitions, streaks"),
    "streaks, graded": Analysis(streaks.graded_streaks, "volatility, confidence, transitions, streaks"),
    "streaks, models": Analysis(streak_models.model_streaks, "volatility, transitions, streaks"),
    "streaks, other priors": Analysis(
        streak_models.streaks_under_other_priors, "volatility, transitions, streaks, change map"
    ),
    "streaks, fitted models": Analysis(
        streak_models.fitted_model_streaks, "volatility, responses, transitions, streaks, fits"
    ),
    "example streaks": Analysis(
        streak_example.example_streaks, "volatility, responses, transitions, streaks, change map"
    ),
    "control against main": Analysis(
        control.compare_with_control, "control, volatility, confidence, transitions, streaks"
    ),
    "without exclusion": Analysis(_repeat_without_exclusion, "exclusion"),
}


def coverage(study: Study) -> pd.DataFrame:
    """Each analysis, with the reason if it is left out."""
    return pd.DataFrame(
        {"analysis": list(ANALYSES), "left_out": [each.lacking(study) for each in ANALYSES.values()]}
    )
