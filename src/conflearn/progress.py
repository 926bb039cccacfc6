"""Progress lines for long jobs."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
EVERY_SECONDS = 10


def progress(items: Collection[T], label: str) -> Iterator[T]:
    """Whole lines, not a bar, because several jobs share the terminal."""
    shown = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - shown > EVERY_SECONDS:
            print(f"{label}: {done} of {len(items)}", file=sys.stderr, flush=True)
            shown = time.monotonic()
        yield item
