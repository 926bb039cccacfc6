"""The hierarchical observer's exact beliefs about changes, for each block of a study."""

from collections.abc import Iterator, Sequence

import numpy as np

from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.changes.detections import merge_fragments, patches_at, samples_since
from conflearn.study import Study, once_per_design


def block_posteriors(
    study: Study, blocks: Sequence[slice] | None = None
) -> Iterator[tuple[slice, ChunkPosterior]]:
    """One at a time: each holds an n × n array."""
    observer, statistic = study.models["hierarchical"], study.descriptor.task.statistic
    for block in study.blocks if blocks is None else blocks:
        own = observer.scheduled(study.table.iloc[block]) if "noise" in observer.by_condition else observer
        options = {
            name: own.options[name] for name in ("p_change", "prior_range", "noise") if name in own.options
        }
        yield block, ChunkPosterior.infer(study.stimuli[block], statistic, **options)


def block_posterior(study: Study, block: slice) -> ChunkPosterior:
    return next(block_posteriors(study, [block]))[1]


@once_per_design
def _known_patches(study: Study) -> dict[float, list[np.ndarray]]:
    """It fills as thresholds are asked for, so that several can share one pass over the change maps."""
    return {}


def patches(study: Study, thresholds: tuple[float, ...]) -> dict[float, list[np.ndarray]]:
    """For each threshold and block, when and where each patch of the change map begins."""
    known = _known_patches(study)
    new: dict[float, list[np.ndarray]] = {threshold: [] for threshold in thresholds if threshold not in known}
    for _, posterior in block_posteriors(study) if new else ():
        change_map = posterior.change_map(study.config.detection.window)
        for threshold, found in patches_at(change_map, new).items():
            new[threshold].append(found)
    known.update(new)
    return {threshold: known[threshold] for threshold in thresholds}


def log_samples(study: Study, detections: list[np.ndarray]) -> np.ndarray:
    """ln(1 + observations of the relevant transition since the latest detected change), at questions."""
    statistic = study.descriptor.task.statistic
    counts = [
        samples_since(study.stimuli[b], statistic, found)
        for b, found in zip(study.blocks, detections, strict=True)
    ]
    return np.log1p(np.concatenate(counts)[study.asked])


@once_per_design
def observer_log_samples(study: Study) -> np.ndarray:
    """A change of a mean shows at once, and is detected where it is likelier than not."""
    if not study.outcome.is_probability:
        place = np.arange(len(study.table))
        is_start = study.trace(study.models["hierarchical"]).change_probability > 0.5
        return np.log1p(place + 1 - np.maximum.accumulate(place * (is_start | study.first)))[study.asked]
    threshold, distance = study.config.detection.threshold, study.config.detection.merge_distance
    return log_samples(
        study, [merge_fragments(found, distance) for found in patches(study, (threshold,))[threshold]]
    )


@once_per_design
def chunk_length_variance(study: Study) -> np.ndarray:
    return np.concatenate([posterior.length_moments()[1] for _, posterior in block_posteriors(study)])
