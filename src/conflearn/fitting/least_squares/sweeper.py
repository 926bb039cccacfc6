"""A learner's outputs and errors at many points of its space."""

from collections.abc import Sequence

import numpy as np

from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.space import Space
from conflearn.models.observer import Observer

CACHED = 80_000  # outputs of one sweep that fit in a processor's cache
WIDEST, NARROWEST = 16, 4  # settings that a vectorised loop takes at once; a remainder goes one by one


class Sweeper:
    def __init__(
        self,
        observer: Observer,
        space: Space,
        stimuli: np.ndarray,
        first: np.ndarray,
        ratings: Sequence[Estimates],
    ) -> None:
        self._space, self._ratings = space, ratings
        self._sweep = observer.sweep(stimuli, first, [(loss.quantity, loss.learner_rows) for loss in ratings])
        self._at_once = max(CACHED // len(stimuli) // WIDEST, 1) * WIDEST
        self._is_vectorised = observer.learner.sweep is not None

    def outputs(self, point: np.ndarray) -> np.ndarray:
        """At the questions of the first kind of rating."""
        output = self._sweep(self._space.settings(point[None]))[0]
        assert output is not None
        return output[..., 0]

    def sums(self, points: np.ndarray, trains: np.ndarray | None = None) -> list[np.ndarray]:
        """For each kind of rating, [point, block, sum]; NaN where the learner gives no output."""
        count = len(points)
        if self._is_vectorised and count > 1:
            padded = np.arange(count + -count % NARROWEST) % count
            points, trains = points[padded], None if trains is None else trains[padded]
        settings, parts = self._space.settings(points), []
        for start in range(0, len(points), self._at_once):
            batch = slice(start, start + self._at_once)
            outputs = self._sweep({name: values[batch] for name, values in settings.items()})
            training = None if trains is None else trains[batch]
            parts.append(
                [
                    np.full((1, 1, 1), np.nan) if output is None else given.sums(output, training)
                    for given, output in zip(self._ratings, outputs, strict=True)
                ]
            )
        return [np.concatenate(batches)[:count] for batches in zip(*parts, strict=True)]
