"""Progress lines for long jobs."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
EVERY_SECONDS = 5


def progress(items: Collection[T], label: str) -> Iterator[T]:
    """Whole lines, not a bar, because several jobs share the terminal."""
    started = shown = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - shown > EVERY_SECONDS:
            shown = time.monotonic()
            left = (shown - started) * (len(items) / max(done, 1) - 1)
            print(f"{label}: {done} of {len(items)}, about {left:.0f} s left", file=sys.stderr, flush=True)
        yield item
