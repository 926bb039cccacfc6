"""Every setting, with its type and default. config/config.yaml and its schema are written from this."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from conflearn.bundle import BUNDLE
from conflearn.documents import (
    Caseless,
    Count,
    Document,
    GridSize,
    NonNegative,
    Nullable,
    Number,
    Positive,
    Probability,
    Range,
    Rate,
    Several,
    Share,
    Text,
    Whole,
    key,
    merged,
    read_yaml,
    refuse_unknown,
)
from conflearn.errors import InputError
from conflearn.plugins import BUILT_IN_LEARNERS


class ObserverOptions(Document):
    p_change: Nullable[Rate] = key(None, "the assumed probability of a change; null is the task's true one")
    grid: Nullable[GridSize] = key(None, "points of a grid approximation; null is exact inference")
    prior_range: Range[Share] = key((0.0, 1.0), "ends of the uniform prior on each probability")
    lookahead: bool = key(False, "also allow for a change before the next stimulus")
    leak: Positive = key(20.3, "the flat model's time constant, unless it can be fitted to the task")
    prior_count: NonNegative = key(1.0, "what the flat model adds to each count")


class Design(Document):
    blocks: Count = key(4, "a subject")
    stimuli: Whole = key(380, "a block", ge=50, le=2000)
    probability_range: Range[Probability] = key((0.1, 0.9), "from which true probabilities are drawn")
    odds_ratio: Number = key(4.0, "least fold change in odds at a change", ge=1)
    question_interval: Whole = key(15, "mean number of stimuli between questions", ge=2)
    question_jitter: Whole = key(3, "most that an interval differs from that mean", ge=0)
    questions: Count = key(100, "a subject, in the streak design")
    streaks_of_each_kind: Count = key(8, "a subject")
    length_tolerance: NonNegative = key(0.25, "between the mean lengths of the two kinds, in stimuli")
    least_drop: NonNegative = key(0.5, "mean fall in log-precision over the suspicious streaks")
    search_rounds: Count = key(50, "pools of blocks to try for each subject")
    candidates: Whole = key(2000, "random blocks that an optimised design chooses from", ge=20, le=20000)
    kept_share: Probability = key(0.05, "of those")
    most_bend: NonNegative = key(0.2, "the share by which that choice may move any of the task's statistics")


class StreakRules(Document):
    least_length: Whole = key(7, "in stimuli", ge=3)
    after_stimulus: Count = key(15, "so many stimuli of the block must come first")


class MeanAssumptions(Document):
    move_noise: NonNegative = key(0.48, "median error of a small move, in SDs of the outcomes")
    move_growth: NonNegative = key(0.042, "median further error, as a share of the move")
    move_floor: Annotated[Share, Field(gt=0)] = key(
        0.093, "median chance of moving an estimate that is in place"
    )
    move_threshold: Positive = key(0.69, "median distance at which a move becomes likely, in those SDs")
    move_spread: NonNegative = key(0.74, "SD, between subjects, of the logarithm of each of those four")
    move_autocorrelation: Rate = key(0.24, "of the error, from one move to the next")
    rating_correlation: Rate = key(0.33, "mean correlation of confidence, in log odds, with the learner's")
    correlation_spread: NonNegative = key(0.2, "SD, between subjects, of its Fisher transform")
    rating_width: NonNegative = key(0.76, "median SD of a subject's ratings, in log odds")
    rating_autocorrelation: Rate = key(0.58, "mean, between subjects, of that of their noise")
    autocorrelation_spread: NonNegative = key(0.33, "SD, between subjects, of its Fisher transform")


class Assumptions(Document):
    estimate_gain: NonNegative = key(0.642, "median, between subjects, of a factor on the log odds")
    gain_spread: NonNegative = key(0.499, "SD of that factor's logarithm")
    estimate_noise: NonNegative = key(0.884, "SD in log odds")
    noise_spread: NonNegative = key(0.365, "SD, between subjects, of the log of a factor on both noises")
    estimate_autocorrelation: Rate = key(0.0358, "of the noise, from one question to the next")
    confidence_noise: NonNegative = key(5.63, "SD, in units of the signal's SD")
    confidence_weight_spread: NonNegative = key(2.02, "SD, between subjects, of the signal's weight of 1")
    extremity_weight: NonNegative = key(6.1, "mean weight of (own estimate - 0.5)², the U shape")
    extremity_spread: NonNegative = key(2.06, "its SD between subjects")
    confidence_width: NonNegative = key(2.34, "SD of a subject's ratings, in log odds")
    width_spread: NonNegative = key(0.717, "SD, between subjects, of its logarithm")
    confidence_autocorrelation: Rate = key(0.107, "of the noise, from one question to the next")
    confidence_bias_spread: NonNegative = key(0.5, "SD, between subjects, of the mean rating, in log odds")
    choice_slope: NonNegative = key(2.0, "median slope of choices on the log odds")
    choice_spread: NonNegative = key(0.4, "SD, between subjects, of its logarithm, and of the bias")
    surprise_slope: NonNegative = key(0.08, "median slope of log reaction times on surprise")
    surprise_spread: NonNegative = key(0.5, "SD, between subjects, of its logarithm")
    rt_noise: NonNegative = key(0.25, "SD of log reaction times")
    report_threshold: Probability = key(0.6, "median change probability that prompts a report")
    report_lapse: Share = key(0.2, "share of detections that go unreported")
    report_delay: NonNegative = key(3.0, "mean, in stimuli")
    report_jitter: NonNegative = key(2.0, "SD of the reported position")
    spurious_reports: NonNegative = key(0.5, "mean number a block")
    of_a_mean: MeanAssumptions = key(MeanAssumptions(), "in place of the first twelve; see docs/means.md")


class Detection(Document):
    window: Whole = key(5, "a change this near a position, in stimuli, counts as at it", ge=0)
    threshold: Probability = key(0.25, "change probability at which the observer detects one")
    merge_distance: Whole = key(10, "nearer detections are one; 0 keeps every connected patch", ge=0)
    false_alarm_rate: Caseless[Literal["per_trial", "coverage"]] = key("per_trial", "or coverage")


class AnalysisOptions(Document):
    permutations: Whole = key(10000, "draws of each permutation test", ge=10, le=1_000_000)
    least_trials: Whole = key(10, "for a subject's regression", ge=3)
    dense_gap: Count = key(5, "questions closer than this, at the median, are not exchangeable")
    other_windows: Several[Annotated[Whole, Field(ge=0)]] = key((2, 3, 8, 10), "beside detection.window")
    report_latency: Count = key(100, "a report without a position refers to this many stimuli")
    learning_rate_range: Range[Number] = key((-0.6, 1.3), "apparent learning rates outside it are dropped")
    gibbs_sweeps: Whole = key(200, "of the sampler that is compared with exact inference", ge=2)
    gibbs_warm_up: Whole = key(20, "sweeps that are dropped", ge=0)
    comparison_grid: GridSize = key(20, "points of the grid that is compared with exact inference")
    max_map_stimuli: Count = key(2000, "longest block for analyses that need the n × n change map", le=5000)


class Fits(Document):
    ranges: dict[Text, dict[Text, Range[Number]]] = key(
        {}, "of built-in learners, such as {flat: {leak: [2, 50]}}; a descriptor's `ranges` come first"
    )
    grid_points: Whole = key(33, "candidates for a lone parameter", ge=5)
    candidates: Whole = key(128, "for each of several parameters, rounded up to a power of 2", ge=4, le=65536)
    starts: Count = key(8, "of the best of those, from which a fit of several parameters descends")
    recovery_subjects: Whole = key(
        40, "simulated from each fit, for the check of recovery; 0 leaves it out", ge=0
    )

    def __hash__(self) -> int:
        return hash(self.model_dump_json())  # pydantic's own cannot take the mapping

    @field_validator("ranges", mode="before")
    @classmethod
    def _of_built_in_learners(cls, ranges: Any) -> Any:
        return refuse_unknown(ranges, BUILT_IN_LEARNERS)


class GroupFits(Document):
    prior_mean_sd: Positive = key(
        1.5, "of the normal prior on a parameter's mean; 1.5 is about even over its range"
    )
    prior_effect_sd: Positive = key(1.0, "likewise for a group, a condition, or one SD of a covariate")
    prior_spread_sd: Positive = key(1.0, "of the half-normal prior on each SD between subjects")
    chains: Whole = key(4, "that are run side by side", ge=2, le=64)
    particles: Whole = key(2, "for each subject and chain, in each sweep", ge=2, le=1024)
    warm_up: Whole = key(150, "sweeps that tune the sampler, and are not kept", ge=20)
    draws: Whole = key(400, "in each chain, before convergence is first checked", ge=20)
    most_draws: Whole = key(20000, "in each chain; a fit that has not converged by then says so", ge=20)
    least_ess: Positive = key(
        400.0, "effective draws of each mean, effect and SD; a subject's values need a quarter"
    )
    most_rhat: Annotated[Number, Field(gt=1)] = key(1.01, "for any parameter")
    replicates: Whole = key(60, "simulations of the study, for predictive checks", ge=10)


class Example(Document):
    subject: Count = key(1, "counted from 1, in the order of the trial table")
    block: Count = key(1, "likewise")


class Simulations(Document):
    learning_rate_runs: Whole = key(1000, "sequences that learning rates are averaged over", ge=2)
    low_volatility_changes: Count = key(7, "a sequence")
    high_volatility_changes: Count = key(23, "a sequence")
    stable_stimuli: Whole = key(75, "between changes, under low volatility", ge=20)
    sequences: Whole = key(100, "a cell of volatility and step size, to fit and again to measure", ge=2)
    volatilities: Several[Probability] = key((0.005, 0.01, 0.02, 0.05, 0.1), "probabilities of a change")
    step_sizes: Several[Annotated[Number, Field(ge=1)]] = key((1.0, 2.0, 4.0, 6.0, 8.0), "least fold changes")


class Cohorts(Document):
    count: Whole = key(200, "of each design", ge=2)
    per_job: Count = key(100, "results do not depend on it")
    tuning_subjects: Count = key(92, "on whose sequences the models are tuned, once for all cohorts")
    with_subjects: Count = key(20, "cohorts that also get responses, to set beside people's")


class Power(Document):
    cohorts: Count = key(30, "whose subjects make the pool that groups are drawn from")
    per_job: Count = key(15, "results do not depend on it")
    pool: Whole = key(
        400, "subjects who are simulated, in each group, to plan one dataset's design", ge=10, le=10000
    )
    sample_sizes: Several[Annotated[Whole, Field(ge=2)]] = key((6, 12, 18, 23, 32, 48, 64), "of the groups")
    noise_factors: Several[Positive] = key((0.5, 1.0, 2.0), "multiples of the assumed noise")
    recovery_subjects: Whole = key(200, "for each generating model", ge=3)
    own_recovery_subjects: Whole = key(30, "likewise, for one dataset's own design", ge=3)


class Learners(Document):
    tuning_subjects: Count = key(46, "on whose sequences each learner is tuned to a task")
    cohorts: Count = key(30, "whose subjects make the pool that groups are drawn from")
    per_job: Count = key(15, "results do not depend on it")
    recovery_subjects: Whole = key(24, "for each generating learner, design and kind of subject", ge=3)
    recovered: Nullable[Several[Text]] = key(None, "the learners in that recovery; null is all")
    benchmark_jobs: Count = key(5, "among which a dataset's subjects are split; results do not depend on it")


class Include(Document):
    public: bool = key(False, "the public datasets that are not yet at hand, which are then downloaded")
    plan: bool = key(False, "power and recovery for the design of each dataset of your own")
    power: bool = key(False, "that, and the papers' power, recovery and robustness")
    learners: bool = key(False, "every learner, in the papers' tests and fitted to people")
    powell: bool = key(False, "that, with their benchmark also read by its own slow search")


class Config(Document):
    seed: Whole = key(1, "every random draw derives from it", ge=0)
    datasets: Nullable[Several[Text]] = key(None, "names to build; null is every dataset at hand")
    without_group_fit: Nullable[Several[Text]] = key(None, "datasets that go without it, for a quicker build")
    mirror: Nullable[Text] = key(None, "a folder with <name>/<file> copies of the public datasets")
    require_all: bool = key(False, "`check` fails when a dataset that has a baseline is absent")
    include: Include = key(Include(), "in the reports; `./run NAME` sets the key of that name for one run")
    observer: ObserverOptions = key(
        ObserverOptions(), "a paper's own options replace these defaults, and a descriptor's replace any"
    )
    design: Design = key(Design(), "of simulated tasks")
    streaks: StreakRules = key(StreakRules(), "which runs of one stimulus count")
    responses: Assumptions = key(
        Assumptions(), "of simulated subjects; `./run calibrate` gives the first twelve"
    )
    detection: Detection = key(Detection(), "of changes")
    analysis: AnalysisOptions = key(AnalysisOptions(), "of the tests")
    fits: Fits = key(Fits(), "the search for a learner's parameters")
    group_fits: GroupFits = key(GroupFits(), "of all subjects at once; see docs/fitting.md")
    example: Example = key(Example(), "the block that figures show in full")
    simulations: Simulations = key(Simulations(), "of models alone")
    cohorts: Cohorts = key(Cohorts(), "on which claims about models are judged")
    power: Power = key(Power(), "and recovery")
    learners: Learners = key(Learners(), "the target of that name, which compares all of them")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for section, smaller, larger in (
            ("analysis", "gibbs_warm_up", "gibbs_sweeps"),
            ("design", "question_jitter", "question_interval"),
            ("simulations", "low_volatility_changes", "high_volatility_changes"),
        ):
            if getattr(getattr(self, section), smaller) >= getattr(getattr(self, section), larger):
                raise ValueError(f"{section}.{smaller} must be below {section}.{larger}")
        return self

    def sections(self, *names: str) -> dict[str, Any]:
        """As plain values, for a job's parameters."""
        plain = self.model_dump()
        return {name: plain[name] for name in names}

    @classmethod
    def of_sections(cls, sections: Mapping[str, Any]) -> Self:
        """The other sections are absent, so that a job fails if it uses one that its rule does not list."""
        config = cls.model_validate(sections)
        for name in cls.model_fields.keys() - sections.keys():
            del vars(config)[name]
        return config


WHAT_TO_BUILD = {"datasets", "without_group_fit", "mirror", "require_all", "include"}
ConfigSource = Config | Mapping[str, Any] | str | PathLike | None
OWN_CONFIG = Path("config/config.yaml")  # in a project's folder
# Keys under `fits` in stored configs, each with the learners, the parameter and the default range.
STORED_RANGES = {
    "p_change_range": (("hierarchical", "uncoupled"), "p_change", (0.0001, 0.9)),
    "leak_range": (("flat",), "leak", (1.0, 1000.0)),
}


def load_config(overrides: ConfigSource = None, project: Path | None = None) -> Config:
    """The defaults, under any config that the project's folder has, under a mapping or a file."""
    if isinstance(overrides, Config):
        return overrides
    own = _of_project(project / OWN_CONFIG) if project else {}
    keys = merged(merged(_keys(BUNDLE / OWN_CONFIG), own), _keys(overrides or {}))
    return Config.checked(keys, "config", "config/config.yaml")


def _keys(source: Mapping[str, Any] | str | PathLike) -> Mapping[str, Any]:
    keys = read_yaml(Path(source)) or {} if isinstance(source, str | PathLike) else source
    if not isinstance(keys, Mapping):
        raise InputError(f"config: {source} holds no `key: value` lines")
    return _migrated(keys)


def _of_project(path: Path) -> Mapping[str, Any]:
    """The file may belong to another workflow, which keeps any settings of ours under `conflearn`."""
    keys = _keys(path) if path.is_file() else {}
    if "conflearn" in keys:
        return _keys(keys["conflearn"] or {})
    if keys.keys().isdisjoint(Config.model_fields):
        return {}
    Config.checked(keys, path, "conflearn's own config/config.yaml")
    return keys


def _migrated(keys: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(keys.get("fits"), Mapping):
        return keys
    fits = dict(keys["fits"])
    ranges: dict[str, Any] = {}
    for stored, (learners, parameter, _) in STORED_RANGES.items():
        if stored in fits:
            ranges |= dict.fromkeys(learners, {parameter: fits.pop(stored)})
    return {**keys, "fits": merged(fits, {"ranges": ranges}) if ranges else fits}
