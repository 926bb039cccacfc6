"""A Methods paragraph that says what was run on one dataset, with its references."""

from collections.abc import Mapping, Sequence
from typing import Any

import conflearn
from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.report.references import SOURCES, SOURCES_FOR_A_MEAN, cited_in
from conflearn.wording import counted, joined, model_in_words, name_in_words, number

RESPONSE_MODELS = {
    "identity": "as the learner's estimate, with Gaussian noise",
    "scaled": "as a line in the learner's estimate, with heavy-tailed, autocorrelated noise and lapses",
    "log_odds": "as a line in the learner's log odds, with heavy-tailed, autocorrelated noise and lapses",
    "sticky": "as a slider that stays where it was, or moves toward a line in the learner's estimate",
    "linear": "as a line in the learner's confidence, with Gaussian noise",
    "bounded": "as a bounded function of the learner's confidence and of the extremity of the estimate",
    "logistic": "as a logistic function of the log odds with a slope and a bias",
    "lapsing": "as a logistic function of the log odds, with a bias, perseveration and lapses",
    "softmax": "as a softmax of the options' expected rewards, with a bias, perseveration and lapses",
    "leading": "as a bounded function of the chosen option's lead and of the learner's confidence",
    "surprise": "as a line in the surprise, on a logarithmic scale and with heavy-tailed noise",
    "log_linear": "as a line in the surprise, on a logarithmic scale and with Gaussian noise",
}
OF_A_MEAN = {
    "sticky": "as a slider that stays where it was, or moves to the learner's estimate with noise",
    "bounded": "as a bounded function of the learner's confidence",
}
LEARNED = {
    "transitions": "transition probabilities",
    "frequency": "the frequency of each stimulus",
    "mean": "the mean of the outcomes",
}
Tables = Mapping[str, Sequence[Mapping[str, Any]]]


def methods(
    descriptor: Descriptor, config: Config, tables: Tables, group_fit: Tables | None = None
) -> tuple[str, list[str]]:
    """Each sentence depends on a table that shows its step to have been run."""
    summary = {row["item"]: row["value"] for row in tables["quality_summary"]}
    subjects = "simulated subjects" if descriptor.simulated else "subjects"
    sentences = [
        f"We analysed {summary['Subjects']} {subjects} with conflearn "
        f"{conflearn.__version__} (seed {config.seed}).",
        _observer(descriptor, summary["Observer"]),
        *_exclusion(descriptor, tables),
        *_set_aside(config, summary),
        *_tests(config, tables),
        *(_fits(config, tables["fits"], group_fit) if group_fit is not None else ()),
        *_least_squares(tables),
        *_contrasts(descriptor, tables),
        *_regressors(descriptor, tables),
    ]
    text = " ".join(sentences)
    return text, cited_in(text)


def _source(learner: str, statistic: str) -> str:
    source = (SOURCES | (SOURCES_FOR_A_MEAN if statistic == "mean" else {})).get(learner)
    return f" ({source})" if source else ""


def _cited(fit: Mapping[str, Any]) -> str:
    source = _source(fit["learner"], fit["statistic"]) if fit["model"] == fit["learner"] else ""
    return f"the {model_in_words(fit['model'])}{source}"


def _observer(descriptor: Descriptor, described: str) -> str:
    learner, statistic, *settings = described.replace("p_change", "a probability of a change of").split(", ")
    settings = [setting.replace("of by condition", "that went by condition") for setting in settings]
    learned = "each option's mean reward" if descriptor.is_bandit else LEARNED[statistic]
    text = f"Responses were compared with the {learner} observer{_source(learner, statistic)}, "
    text += f"which learned {learned} afresh in each block"
    text += f" ({', '.join(settings)})." if settings else "."
    if (rates := descriptor.task.rates) and "p_change by condition" in described:
        levels = joined(f"{number(rate)} when {rates.by} was {level}" for level, rate in rates.values.items())
        text += f" Its probability of a change was {levels}."
    if descriptor.task.period:
        text += " Distances went the shorter way round, and places were regressed as points in a plane."
    return text


def _exclusion(descriptor: Descriptor, tables: Tables) -> list[str]:
    rows, sentences = tables["exclusion"], []
    if named := [row["subject"] for row in rows if row["named"]]:
        sentences.append(f"We excluded {counted(len(named), 'subject')} by name ({joined(named)}).")
    if rows and descriptor.exclude_below is not None:
        sentences.append(
            f"We excluded {counted(sum(row['excluded'] for row in rows) - len(named), 'subject')} whose "
            f"estimates correlated with the observer's at less than {descriptor.exclude_below:g}."
        )
    return sentences


def _set_aside(config: Config, summary: Mapping[str, str]) -> list[str]:
    count = int(summary.get("Subjects with responses set aside", 0))
    if not count:
        return []
    subjects = counted(count, "subject")
    return [
        f"In {subjects}, we set aside responses of a kind that never varied or numbered fewer than "
        f"{config.analysis.least_trials}."
    ]


def _tests(config: Config, tables: Tables) -> list[str]:
    rows = [row for row in tables["statistics"] if row["p"] is not None and row["about"] == "people"]
    sentences = []
    if rows:
        sentences.append(
            "Effects were estimated within each subject and tested across subjects with t-tests, two-tailed "
            "unless marked, and without correction for their number."
        )
    if any(row["p_error"] is not None for row in rows):
        sentences.append(f"Permutation tests used {config.analysis.permutations:,} draws.")
    return sentences


def _least_squares(tables: Tables) -> list[str]:
    if not tables["least_squares"]:
        return []
    sentences = ["Tests of the learners' squared errors used fits by least squares, with a global search."]
    if any(row["cv_mse"] is not None for row in tables["least_squares"]):
        sentences.append("Held-out errors come from leaving out one block at a time and fitting again.")
    return sentences


def _fits(config: Config, fits: Sequence[Mapping[str, Any]], tables: Tables) -> list[str]:
    """`tables` are those of the group fit."""
    fits, settings = [row for row in fits if row["learner"] != "constant"], config.group_fits
    if not fits:
        return []
    learners = dict.fromkeys(map(_cited, fits))
    responses = dict.fromkeys(f"{FITTED[row['response']]}, {_response_model(row)}" for row in fits)
    factors = dict.fromkeys(name for row in tables["effects"] for name in row["factor"].split(":"))
    means = f", with means that were linear in {joined(factors)}" if factors else ""
    sentences = [
        f"We fitted {joined(learners)} to the subjects' {'; and '.join(responses)}.",
        f"The log odds of each parameter's share of its range were normal across subjects{means}.",
        f"Priors were normal around 0, with an SD of {settings.prior_mean_sd:g} for means and "
        f"{settings.prior_effect_sd:g} for effects, and half-normal with an SD of "
        f"{settings.prior_spread_sd:g} for the SDs between subjects, of which each group had its own.",
        "Each subject's own values were the most probable ones under that prior alone.",
    ]
    if diagnostics := tables["diagnostics"]:
        rhat = max(row["r_hat"] or 0 for row in diagnostics)
        effective = min(row["ess_bulk"] or 0 for row in diagnostics)
        verdict = "" if all(row["converged"] for row in tables["comparison"]) else "; not every fit converged"
        sentences.append(
            f"We sampled {settings.chains} chains by particle Metropolis within Gibbs (Gunawan et al., "
            f"2020). The worst R-hat (Vehtari et al., 2021) was {rhat:.3f}, and the least effective sample "
            f"{effective:.0f}{verdict}."
        )
    sentences.append(
        "Learners were compared, beside one that learns nothing, by each subject's marginal likelihood given "
        "the other subjects, with random-effects selection (Rigoux et al., 2014)."
    )
    if config.fits.recovery_subjects:
        sentences.append("Recovery was checked on subjects simulated from the posterior, on the same trials.")
    return sentences


def _response_model(fit: Mapping[str, Any]) -> str:
    name = fit["response_model"]
    is_own = name in (fit["own_models"] or "").split()
    words = RESPONSE_MODELS | (OF_A_MEAN if fit["statistic"] == "mean" else {})
    return f"under our own response model ({name})" if is_own else words[name]


def _contrasts(descriptor: Descriptor, tables: Tables) -> list[str]:
    ways = {
        "Welch": "between groups with Welch's test",
        "paired": "between conditions with paired t-tests",
        "regression": "against covariates by linear regression",
        "Welch, on paired differences": "for group by condition with Welch's test on the paired differences",
        "regression, of paired differences": "for covariate by condition by regressing the paired differences",
        "adjusted regression": f"by regression that adjusted for {joined(descriptor.adjust_for)}, with "
        "heteroscedasticity-consistent (HC3) errors",
    }
    used = [ways[method] for method in dict.fromkeys(row["method"] for row in tables["contrasts"])]
    measures = counted(len({row["test"] for row in tables["contrasts"]}), "measure")
    if not used:
        return []
    sentences = [f"We compared {measures} {joined(used)}, and adjusted p within each factor (Holm, 1979)."]
    if any("logarithm" in (row["note"] or "") for row in tables["contrasts"]):
        sentences.append("Fitted rates, time constants and noise were compared on their logarithms.")
    return sentences


def _regressors(descriptor: Descriptor, tables: Tables) -> list[str]:
    if not (descriptor.columns.get("onset") and tables["variance_inflation"]):
        return []
    asked, rows = descriptor.regressors, tables["variance_inflation"]
    model = f"the {model_in_words(asked.model)}" if asked.model else "that observer"
    parameters = {
        "task": "with the parameters that suit the task",
        "fitted": "with each subject's fitted parameters",
        "posterior": "as means over each subject's posterior",
    }[asked.parameters]
    names = joined(name_in_words(row["regressor"]) for row in rows)
    sentences = [f"Trial-by-trial regressors for {names} came from {model}, {parameters}."]
    if asked.modelled:
        most = max(row["variance_inflation"] or 1 for row in rows)
        sentences.append(f"Their greatest variance inflation, before convolution, was {number(most)}.")
    return sentences
