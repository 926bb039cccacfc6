"""The group fit's numbers, against quadrature, another sampler, and known truths."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from arviz_stats.base import array_stats
from groups import QUICK, coverage, study_of, table_of
from populations import CHOOSERS, RATERS, draw_group, for_nuts
from scipy.optimize import minimize
from scipy.special import expit, logit, logsumexp
from scipy.stats import hmean, norm

import conflearn
from conflearn.fitting import sampler
from conflearn.fitting.convergence import AXES
from conflearn.fitting.evidence import evidence_from, posterior_sample
from conflearn.fitting.importance import OPTIMUM_WEIGHT, Proposal
from conflearn.fitting.mixture import Factors, Normal
from conflearn.fitting.selection import exceedance_of_first, select
from conflearn.fitting.task import GroupTask


@pytest.mark.slow
def test_the_posterior_is_that_of_numpyro_within_monte_carlo_error():
    """nuts.json is the output of tests/benchmarks/nuts.py."""
    nuts = json.loads(Path(__file__).with_name("nuts.json").read_text())
    study = study_of(table_of(*for_nuts()[:2], "choice"))
    (posterior,) = conflearn.fit_group(study, ["delta"], "choice").chosen("delta")
    assert list(posterior.parameters) == list(CHOOSERS) and posterior.converged
    draws = posterior.draws
    population = np.concatenate([draws.states[..., :10], np.exp(draws.states[..., 10:])], axis=-1)
    pairs = [
        (population, draws.state_checks[1], ("mean", "effect", "spread")),
        (draws.points.reshape(*population.shape[:2], -1), draws.subject_checks[1].ravel(), ("subjects",)),
    ]
    for ours, ess, names in pairs:
        mean, sd, their_ess = (
            np.hstack([nuts[name][key] for name in names]) for key in ("mean", "sd", "ess")
        )
        error = np.sqrt(1 / ess + 1 / their_ess)
        scores = (ours.mean(axis=(0, 1)) - mean) / sd / error
        # The errors are themselves estimates, and there are 200 scores, so the greatest can pass 4 by chance.
        assert np.abs(scores).max() < 5 and np.sqrt(np.mean(scores**2)) < 1.5
        # An SD is less certain where a posterior has long tails, so it has an error of its own.
        our_sd, of_sd = ours.std(axis=(0, 1)), array_stats.mcse(ours, method="sd", **AXES)
        assert np.abs(np.log(our_sd / sd) / np.sqrt((of_sd / our_sd) ** 2 + 1 / their_ess)).max() < 5


@pytest.mark.parametrize("dense", [10_000, 0], ids=["fresh particles", "stored samples"])
def test_marginal_likelihoods_and_the_posterior_match_quadrature(dense, monkeypatch):
    """With the rate as the only parameter, the subjects, their mean and their SD all fit on grids."""
    monkeypatch.setattr(sampler, "DENSE", dense)

    @conflearn.response_model("choice")
    def fixed_rule(estimate):
        return expit(8 * (estimate - 0.5))

    stimuli, choices, _ = draw_group(1, CHOOSERS | {"choice_slope": (0, 20, -2.2, 0)}, 8, 60)
    study = study_of(table_of(stimuli, choices, "choice"), {"group_fits": {"least_ess": 2000}}, groups={})
    group = conflearn.fit_group(study, ["delta"], "choice", response_model=fixed_rule)

    z, belief, heights = np.linspace(-14, 14, 1401), 0.5, 0
    for seen, chosen in zip(stimuli.T[..., None], choices.T[..., None], strict=True):
        belief = belief + 1e-4 * 1e4 ** expit(z) * (seen - belief)
        heights = heights + np.log(np.abs(1 - chosen - fixed_rule(belief)))
    mean, sd = (grid.ravel() for grid in np.meshgrid(np.linspace(-3, 5, 161), np.arange(0.02, 4, 0.04)))
    populations = norm.pdf(z[:, None], mean, sd)
    subjects = np.log(np.exp(heights) @ (populations / populations.sum(axis=0)))
    joint = subjects.sum(axis=0) + norm.logpdf(mean, 0, 1.5) + norm.logpdf(sd)
    given_the_others = logsumexp(joint) - logsumexp(joint - subjects, axis=1)

    evidence = group.evidence.set_index("model").log_evidence
    assert evidence["delta"].to_numpy() == pytest.approx(given_the_others, abs=0.15)
    assert evidence["constant"].to_numpy() == pytest.approx(60 * np.log(0.5), abs=1e-3)
    assert set(group.subjects.parameter) == set(group.population.parameter) == {"rate"}
    assert group.diagnostics.r_hat.dtype == group.subjects.value.dtype == float
    assert len(group.recovery()[0]) == 4 and len(group.predictive_checks("constant"))
    states, weights = group.chosen("delta")[0].draws.states, np.exp(joint - logsumexp(joint))
    assert states[..., 0].mean() == pytest.approx(weights @ mean, abs=0.02)
    assert np.exp(states[..., 1]).mean() == pytest.approx(weights @ sd, abs=0.03)


@pytest.mark.slow
def test_intervals_cover_the_true_values():
    """`./run benchmark coverage` does the same with many more studies."""
    subjects, effects, planted = [], [], {"rate": 0.4, "estimate_gain": -0.3}
    for seed in range(12):
        stimuli, ratings, truth = draw_group(seed, RATERS, 16, 50, planted)
        group = conflearn.fit_group(study_of(table_of(stimuli, ratings, "estimate"), QUICK), "delta")
        of_subjects, of_effects = coverage(group.subjects, group.effects, truth, planted)
        subjects, effects = subjects + of_subjects, effects + of_effects
    assert 0.9 <= np.mean(subjects) <= 0.98
    assert 0.9 <= np.mean(effects) < 1


def test_selection_matches_quadrature_and_is_not_sure_of_a_tie():
    rng = np.random.default_rng(0)
    evidence = rng.normal(0, 0.3, (20, 2))
    evidence[:, 0] += 0.05 - np.mean(evidence[:, 0] - evidence[:, 1])
    share = np.linspace(0, 1, 4001)
    density = np.prod(
        np.outer(share, np.exp(evidence[:, 0])) + np.outer(1 - share, np.exp(evidence[:, 1])), axis=1
    )
    risk = density[2000] / (density[2000] + density.mean())
    frequency, protected = select(evidence, rng)
    assert frequency[0] == pytest.approx(share @ density / density.sum(), abs=0.01)
    assert protected[0] == pytest.approx(
        (1 - risk) * density[2000:].sum() / density.sum() + risk / 2, abs=0.01
    )

    with_losers = np.hstack([evidence, evidence - 20])
    assert select(with_losers, rng)[1][0] < 0.7
    assert exceedance_of_first(evidence[:, 0] - evidence[:, 1]) == pytest.approx(
        density[2000:].sum() / density.sum(), abs=0.002
    )


def test_a_subject_with_two_modes_matches_quadrature():
    """The choices show only the size of `turn`, nearly, so it has a mode on either side of 0."""

    @conflearn.response_model("choice", turn=conflearn.Parameter(-3, 3))
    def either_way(estimate, turn):
        return expit((4 * turn**2 + 1.5 * turn) * (estimate - 0.5))

    stimuli, choices, _ = draw_group(2, CHOOSERS, 1, 400)
    study = study_of(table_of(stimuli, choices, "choice"), groups={})
    grid = np.linspace(-8, 8, 801)
    (z_rate, z_turn), belief, log_likelihood = np.meshgrid(grid, grid, sparse=True), 0.5, 0
    for seen, chosen in zip(stimuli[0], choices[0], strict=True):
        belief = belief + 1e-4 * 1e4 ** expit(z_rate) * (seen - belief)
        log_likelihood += np.log(np.abs(1 - chosen - either_way(belief, 6 * expit(z_turn) - 3)) + 1e-12)
    joint = (
        log_likelihood + norm.logpdf(z_rate, 0, np.hypot(1.5, 1)) + norm.logpdf(z_turn, 0, np.hypot(1.5, 1))
    )
    above = np.exp(logsumexp(joint[grid > 0]) - logsumexp(joint))
    assert 0.2 < above < 0.8

    (row,) = conflearn.fit(study, "delta", response_model=either_way, recover=False).itertuples()
    assert row.converged and row.log_evidence == pytest.approx(logsumexp(joint) + 2 * np.log(0.02), abs=0.1)
    posterior = GroupTask.of(study, {"choice": either_way}).fit("delta", study.models["delta"])
    assert np.mean(posterior.draws.points[..., 1] > 0) == pytest.approx(above, abs=0.07)


@pytest.mark.parametrize("seed", range(5))
def test_evidence_is_even_where_only_wide_populations_reach_a_mode(seed):
    """The likelihood is two bell curves, so its integral under each population is known."""
    heights, centres, sds = np.array([1, 300]), np.array([0, -4]), np.array([1, 0.2])
    likelihood = SimpleNamespace(
        size=1, of_subject=lambda _, points: logsumexp(norm.logpdf(points, centres, sds), axis=1, b=heights)
    )
    spreads = np.repeat([0.5, 1, 2], [300, 100, 100])[:, None]
    exact = heights * norm.pdf(centres, 0, np.hypot(sds, spreads))
    shares = exact[300] / exact[300].sum()
    factors = Factors(shares, sds[:, None, None] ** -2.0, (centres / sds**2)[:, None])
    middle = Normal(np.zeros(1), np.ones(1))
    proposal = Proposal(factors.times(middle), middle, factors._replace(weights=np.full(2, OPTIMUM_WEIGHT)))

    rng = np.random.default_rng(seed)
    sample = posterior_sample(likelihood, 0, proposal, Normal(0 * spreads, spreads), 1000, rng, attempts=1)
    found = evidence_from(sample)
    assert found.log_evidence == pytest.approx(np.log(hmean(exact.sum(axis=1))), abs=0.06)
    assert found.pareto_k < 0.7 and found.effective > 0.7 * len(sample.log_weights)


def test_equal_models_are_equally_likely_and_a_clear_winner_wins():
    rng = np.random.default_rng(0)
    assert np.allclose(select(np.zeros((20, 4)), rng), 0.25, atol=0.01)
    assert select(np.tile([0.0, -50.0, -900.0], (200, 1)), rng)[1] == pytest.approx([1, 0, 0], abs=1e-9)


def test_the_search_finds_the_best_whole_number():
    """The likelihood jumps from one length of a window to the next, and the best gain differs for each."""
    table = table_of(*draw_group(4, RATERS | {"estimate_noise": (0.002, 1, -1, 0.2)}, 4, 600)[:2], "estimate")
    study = study_of(table, groups={})
    task, window = GroupTask.of(study, study.response_models), study.with_models(["window"]).models["window"]
    likelihood, lengths = task.likelihood(window), np.arange(2, 41)
    coefficients = logit(likelihood.parameters["length"].share_of(lengths))

    for subject, found in enumerate(task.search("window", window)):

        def loss(others, length, subject=subject):
            point = np.append(length, others)
            return point @ point / (2 * (1.5**2 + 1)) - likelihood.of_subject(subject, point[None])[0]

        near = coefficients[np.argsort(np.abs(coefficients - found[0]))[:5]]
        best = min(minimize(loss, found[1:], (length,), "L-BFGS-B").fun for length in near)
        assert loss(found[1:], found[0]) < best + 0.2


@pytest.mark.parametrize(("kind", "resting"), [("estimate", 0.5), ("estimate", 0.8), ("confidence", 0.5)])
def test_the_search_finds_a_subject_who_often_leaves_the_slider_where_it_starts(kind, resting):
    """Their likelihood peaks sharply there, and a climb from that very place says how high."""
    rng = np.random.default_rng(0)
    ratings = rng.uniform(0.02, 0.98, (1, 100))
    ratings[:, rng.permutation(100)[:25]] = resting
    study = study_of(table_of(rng.random((1, 100)) < 0.5, ratings, kind), groups={})
    task, flat = GroupTask.of(study, study.response_models), study.models["flat"]
    likelihood = task.likelihood(flat)

    def loss(point):
        return point @ point / (2 * (1.5**2 + 1)) - likelihood.of_subject(0, point[None])[0]

    peak = {"estimate_gain": 0.003, "estimate_bias": resting - 0.5, "estimate_noise": 0.003}
    peak |= {"confidence_noise": 0.03, f"{kind}_lapse": 0.29}
    start = [
        logit(own.share_of(peak[name])) if name in peak else 0 for name, own in likelihood.parameters.items()
    ]
    assert loss(task.search("flat", flat)[0]) < minimize(loss, start, method="L-BFGS-B").fun + 0.5
