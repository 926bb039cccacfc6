"""A changing mean: the exact observer's speed, and the tests' and fits' behaviour in simulated subjects."""

from functools import partial

import numpy as np
from benchmarks.kernels import CONFIG, best, observe
from benchmarks.workflow import MIRROR
from helicopter import CIRCLE, LINE, autocorrelated, numpy_filter, sequence

import conflearn
from conflearn.analyses.declaration import measure_allowed
from conflearn.analyses.registry import giving
from conflearn.datasets.design import Task
from conflearn.fitting.truth import task_optimal
from conflearn.models.means.exact import Problem
from conflearn.papers.claims import load_claims, terms_of
from conflearn.report.evidence import healthy_part
from conflearn.seeds import stream

STUDIES = 200


def speed():
    for name, task in (("line", LINE), ("circle", CIRCLE)):
        short, middling, long = (sequence(task, n, stream(CONFIG.seed, n))[0] for n in (380, 10**5, 10**6))
        outcome = Task(**task).statistic.outcome
        problem = Problem.of(short, np.arange(380) == 0, outcome, task["p_change"], task["noise"])
        given = (
            task["p_change"],
            task["noise"],
            outcome.width * problem.points,
            problem.prior,
            outcome.period,
        )
        works = partial(observe, short, **task), partial(numpy_filter, short, *given)
        ours, plain = 1e3 * best(*works, number=20, repeat=15)
        baseline = f"{plain:.1f} ms, NumPy on the same {len(problem.points)} points"
        yield f"A mean on a {name}, 380 outcomes", f"{ours:.2f} ms", baseline, f"{plain / ours:.0f}× faster"
        times = best(partial(observe, long, **task), partial(observe, middling, **task))
        yield (
            "The same, 1,000,000",
            f"{times[0]:.2f} s",
            f"{times[1]:.3f} s for 100,000",
            f"{times[0] / times[1]:.1f}×",
        )


def vaghi():
    return conflearn.load("vaghi2017", config={"mirror": str(MIRROR), "analysis": {"permutations": 199}})


def null_rates(real, studies):
    """How often each test of the ratings is significant, if they drift as people's do but follow nothing.

    Confidence and the logarithms of the times are noise. The estimates stay the real subjects' own.
    """
    conceptual = [claim for claim in load_claims() if claim.conceptual]
    named = {
        term.test
        for claim in conceptual
        for term in terms_of(f"{claim.tests} {claim.stand_ins.replace('|', ' ')}")
    }
    tests = {
        test
        for test in named | {"confidence.beyond_hits_and_errors", "confidence.coupling"}
        if "estimate." not in test
    } - {"mse.confidence.fitted.hierarchical_minus_flat"}  # on dense ratings, its `.excess` judges the claim
    analyses, found = giving(real, tests), {}
    for number in range(studies):
        rng = real.rng("null", number)
        memory = np.tanh(rng.normal(0.6, 0.33, len(real.subjects)))[real.subject_codes]
        noise = {
            name: autocorrelated(real.first, memory, rng)
            for name in ("confidence", "estimate_rt", "confidence_rt")
        }
        study = real.with_columns(
            **{name: np.where(real.asked, each, np.nan) for name, each in noise.items()}
        )
        for row in measure_allowed(study, analyses):
            if row.test in tests and not np.isnan(row.p):
                found.setdefault(row.test, []).append(row.p < 0.05)
    return {test: np.mean(flags) for test, flags in found.items()}


def nulls():
    for test, rate in null_rates(healthy_part(vaghi()), STUDIES).items():
        yield f"`{test}`, in {STUDIES} simulated studies without it", f"{rate:.1%}", "5%", ""


def identified(real, model, subjects):
    """The comparison of estimates, in subjects who use this learner at its best on the same trials."""
    tuned = task_optimal(real, model)
    values = {name: tuned.options[name] for name in tuned.learner.parameters}
    study = conflearn.simulate(real, model, values, subjects=subjects)
    return conflearn.fit_group(study, ["hierarchical", "flat", "delta"], "estimate", factors=[])


def identification():
    real = vaghi()
    for model in ("hierarchical", "flat", "delta"):
        group = identified(real, model, 25)
        row = group.comparison.set_index("model").loc[model]
        found = f"`{row.outcome}`, for `{group.best()}`"
        yield f"25 subjects simulated from `{model}`", found, f"best in {row.best_in}", ""
