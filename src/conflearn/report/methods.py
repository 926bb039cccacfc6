"""A Methods paragraph that says what was run on one dataset, with its references."""

from collections.abc import Mapping, Sequence
from typing import Any

import conflearn
from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.datasets.cells import is_number
from conflearn.datasets.descriptor import Descriptor
from conflearn.report.references import SOURCES, SOURCES_FOR_A_MEAN, cited_in
from conflearn.wording import (
    counted,
    joined,
    learner_in_words,
    model_in_words,
    name_in_words,
    number,
    parameter_in_words,
)

SLIDER = "heavy-tailed, autocorrelated noise and lapses"
RESPONSE_MODELS = {
    "identity": "as the learner's estimate, with Gaussian noise",
    "scaled": f"as 0.5 + bias + gain × (the learner's estimate − 0.5), with {SLIDER}",
    "log_odds": f"in log odds, as bias + gain × the learner's log odds, with {SLIDER}",
    "sticky": "as a slider that either stays, or moves a share (its reach) of the way to 0.5 + bias + gain × "
    "(the learner's estimate − 0.5), with heavy-tailed noise and lapses",
    "linear": "as a line in the learner's confidence, with Gaussian noise",
    "bounded": "in log odds, as level + weight × the learner's confidence + extremity × (estimate − 0.5)², "
    f"both z-scored, with {SLIDER}",
    "logistic": "as a logistic function of slope × the learner's log odds + bias",
    "lapsing": "as a logistic function of slope × the learner's log odds + bias + perseveration toward the "
    "last choice, with lapses",
    "softmax": "as a softmax of slope × each option's expected reward + bias + perseveration toward the last "
    "choice, with lapses",
    "leading": "in log odds, as level + weight × the learner's confidence + lead × the chosen option's "
    f"advantage, both z-scored, with {SLIDER}",
    "surprise": "as level + slope × the learner's surprise, with heavy-tailed, autocorrelated noise",
    "log_linear": "as a line in the learner's surprise, with Gaussian noise",
}
OF_A_MEAN = {
    "scaled": f"as a line in the learner's estimate, or on a circle as a shift of it, with {SLIDER}",
    "sticky": "as a slider that either stays, or moves to the learner's estimate with heavy-tailed noise",
    "bounded": f"in log odds, as level + weight × the learner's z-scored confidence, with {SLIDER}",
}
LEARNED = {
    "transitions": "transition probabilities",
    "frequency": "the frequency of each stimulus",
    "mean": "the mean of the outcomes",
}
Tables = Mapping[str, Sequence[Mapping[str, Any]]]


def methods(
    descriptor: Descriptor, config: Config, tables: Tables, group_fit: Tables | None = None
) -> tuple[list[str], list[str]]:
    """Paragraphs, and their references. Each sentence depends on a table that shows its step to have run."""
    summary = {row["item"]: row["value"] for row in tables["quality_summary"]}
    subjects = "simulated subjects" if descriptor.simulated else "subjects"
    credit = f" The data are from {descriptor.credit}" if descriptor.credit else ""
    sample = [
        f"We analysed {summary['Subjects']} {subjects} with conflearn {conflearn.__version__} (seed "
        f"{config.seed}).{credit}",
        descriptor.notes,
        *_exclusion(descriptor, tables),
        *_set_aside(config, summary),
    ]
    tests = [
        _observer(descriptor, summary["Observer"]),
        *_tests(config, tables),
        *_least_squares(tables),
        *_contrasts(descriptor, tables),
    ]
    fits = _fits(config, tables["fits"], group_fit) if group_fit is not None else []
    parts = (sample, tests, *fits, _regressors(descriptor, tables))
    paragraphs = [" ".join(filter(None, sentences)) for sentences in parts if sentences]
    return paragraphs, cited_in(" ".join(paragraphs))


def _source(learner: str, statistic: str) -> str:
    source = (SOURCES | (SOURCES_FOR_A_MEAN if statistic == "mean" else {})).get(learner)
    return f" ({source})" if source else ""


def _cited(fit: Mapping[str, Any]) -> str:
    source = _source(fit["learner"], fit["statistic"]) if fit["model"] == fit["learner"] else ""
    return f"the {model_in_words(fit['model'])}{source}"


def _observer(descriptor: Descriptor, described: str) -> str:
    learner, statistic, *given = described.split(", ")
    settings = list(map(_setting_in_words, given))
    learned = "each option's mean reward" if descriptor.is_bandit else LEARNED[statistic]
    observer = f"{learner_in_words(learner)} observer{_source(learner, statistic)}"
    text = f"Responses were compared with the {observer}, which learned {learned} afresh in each block"
    text += f" ({', '.join(settings)})." if settings else "."
    if (rates := descriptor.task.rates) and "p_change by condition" in described:
        levels = joined(f"{number(rate)} when {rates.by} was {level}" for level, rate in rates.values.items())
        text += f" Its probability of a change was {levels}."
    if descriptor.task.period:
        text += " Distances went the shorter way round, and places were regressed as points in a plane."
    return text


def _setting_in_words(setting: str) -> str:
    """The summary has each as "leak 20.3", as "p_change by condition", or in words."""
    name, _, value = setting.partition(" ")
    if value == "by condition":
        return f"a {parameter_in_words(name)} that went by condition"
    return f"a {parameter_in_words(name)} of {value}" if is_number(value) else setting


def _exclusion(descriptor: Descriptor, tables: Tables) -> list[str]:
    rows, sentences = tables["exclusion"], []
    if named := [row["subject"] for row in rows if row["named"]]:
        sentences.append(f"We excluded {counted(len(named), 'subject')} by name ({joined(named)}).")
    if rows and descriptor.exclude_below is not None:
        count = sum(row["excluded"] for row in rows) - len(named)
        sentences.append(
            "We excluded anyone whose estimates correlated with the observer's at less than "
            f"{descriptor.exclude_below:g}, which was {counted(count, 'subject') if count else 'nobody'}."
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
    if any(row["t"] is not None for row in rows):
        sentences.append(
            "Effects were estimated within each subject and tested across subjects with t-tests, two-tailed "
            "unless marked, and without correction for their number."
        )
    if any(row["p_error"] is not None for row in rows):
        sentences.append(f"Permutation tests used {config.analysis.permutations:,} draws.")
    return sentences


def _least_squares(tables: Tables) -> list[str]:
    if not any(
        row["test"].startswith(("mse.", "cv.")) and row["p"] is not None for row in tables["statistics"]
    ):
        return []
    sentences = ["Tests of the learners' squared errors used fits by least squares, with a global search."]
    if any(row["cv_mse"] is not None for row in tables["least_squares"]):
        sentences.append("Held-out errors come from leaving out one block at a time and fitting again.")
    return sentences


def _fits(config: Config, fits: Sequence[Mapping[str, Any]], tables: Tables) -> list[list[str]]:
    """A paragraph on the models, and one on how they were fitted. `tables` are those of the group fit."""
    fits, settings = [row for row in fits if row["learner"] != "constant"], config.group_fits
    if not fits:
        return []
    responses = dict.fromkeys(
        f"{FITTED[row['response']].capitalize()} {'was' if row['response'] == 'confidence' else 'were'} "
        f"modelled {_response_model(row)}."
        for row in fits
    )
    factors = dict.fromkeys(name for row in tables["effects"] for name in row["factor"].split(":"))
    means = f", with means that were linear in {joined(map(name_in_words, factors))}" if factors else ""
    effects = f" and of {settings.prior_effect_sd:g} for effects" if factors else ""
    has_groups = any(row["between"].startswith("spread ") for row in tables["diagnostics"])
    model = [
        f"We fitted {joined(dict.fromkeys(map(_cited, fits)))}, and a learner that learns nothing.",
        *responses,
        _ranges(tables["population"]),
        "A parameter's unbounded scale is the log odds of its place in its range, or in the logarithm of its "
        f"range for those marked log. On that scale, subjects' values were normal{means}.",
        f"Priors were normal around 0, with an SD of {settings.prior_mean_sd:g} for means{effects}, and "
        f"half-normal with an SD of {settings.prior_spread_sd:g} for the SDs between subjects"
        f"{', of which each group had its own' * has_groups}.",
    ]
    return [model, [*_sampling(config, tables), *_comparison(config, tables)]]


def _ranges(population: Sequence[Mapping[str, Any]]) -> str:
    ranges: dict[str, dict[str, None]] = {}
    for row in population:
        ends = f"{number(row['least'])} to {number(row['most'])}{' (log)' * bool(row['log'])}"
        ranges.setdefault(parameter_in_words(row["parameter"]), {})[ends] = None
    listed = "; ".join(f"{name}, {' or '.join(ends)}" for name, ends in ranges.items())
    return f"The parameters' ranges were: {listed}." if ranges else ""


def _sampling(config: Config, tables: Tables) -> list[str]:
    if not (diagnostics := tables["diagnostics"]):
        return []
    draws = dict.fromkeys(f"{pick(row['draws'] for row in diagnostics):,}" for pick in (min, max))
    rhat = max(row["r_hat"] or 0 for row in diagnostics)
    effective = min(row["ess_bulk"] or 0 for row in diagnostics)
    verdict = "" if all(row["converged"] for row in tables["comparison"]) else "; not every fit converged"
    return [
        f"We sampled {config.group_fits.chains} chains by particle Metropolis within Gibbs (Gunawan et al., "
        f"2020), and kept {' to '.join(draws)} draws a fit in all, after {config.group_fits.warm_up} a chain "
        f"for tuning. The worst R-hat (Vehtari et al., 2021) was {rhat:.3f}, and the least effective sample "
        f"{effective:.0f}{verdict}."
    ]


def _comparison(config: Config, tables: Tables) -> list[str]:
    subjects = dict.fromkeys(f"{pick(row['n'] for row in tables['comparison']):,}" for pick in (min, max))
    checks = {
        "predictive_checks": (
            f"set the responses beside {config.group_fits.replicates} simulations of the study"
        ),
        "group_model_recovery": "fitted subjects simulated from the posterior on the same trials (recovery)",
        "reliability": "fitted two sets of each subject's responses apart (reliability)",
    }
    done = [words for table, words in checks.items() if tables[table]]
    return [
        f"Learners were compared in {' to '.join(subjects)} subjects, by each one's marginal likelihood "
        "given the others, with random-effects selection (Rigoux et al., 2014).",
        f"To check the leading learner, we {joined(done)}." if done else "",
    ]


def _response_model(fit: Mapping[str, Any]) -> str:
    name = fit["response_model"]
    is_own = name in (fit["own_models"] or "").split()
    words = RESPONSE_MODELS | (OF_A_MEAN if fit["statistic"] == "mean" else {})
    return f"by a function of our own ({name_in_words(name)})" if is_own else words[name]


def _contrasts(descriptor: Descriptor, tables: Tables) -> list[str]:
    ways = {
        "Welch": "between groups with Welch's test",
        "paired": "between conditions with paired t-tests",
        "regression": "against covariates by linear regression",
        "Welch, on paired differences": "for group by condition with Welch's test on the paired differences",
        "regression, of paired differences": "for covariate by condition by regressing the paired "
        "differences",
        "adjusted regression": f"by regression that adjusted for {joined(descriptor.adjust_for)}, with "
        "heteroscedasticity-consistent (HC3) errors",
    }
    tested = [row for row in tables["contrasts"] if row["p"] is not None]
    used = [ways[method] for method in dict.fromkeys(row["method"] for row in tested)]
    measures = counted(len({row["test"] for row in tested}), "measure")
    if not used:
        return []
    sentences = [f"We compared {measures} {joined(used)}, and adjusted p within each factor (Holm, 1979)."]
    if any("logarithm" in (row["note"] or "") for row in tested):
        sentences.append("A parameter that was fitted on a logarithmic scale was compared on that scale.")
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
