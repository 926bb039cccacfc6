"""How a script fails: briefly for a fault in the input, with a traceback for anything else."""

import gc
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from conflearn.errors import InputError, MiscodingWarning

PREFIX = "conflearn: "


@contextmanager
def logged(log: str) -> Iterator[Callable[[object], None]]:
    """Yields a function for messages that the user should see when the run ends."""
    gc.freeze()  # the collector need not scan the libraries again and again
    with Path(log).open("w", encoding="utf-8") as file:

        def tell(message: object) -> None:
            print(f"{PREFIX}{message}", file=file)

        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", MiscodingWarning)  # scripts tell of these themselves
                yield tell
        except InputError as error:
            tell(error)
            sys.exit(1)
        except Exception:
            traceback.print_exc(file=file)
            raise


def messages(logs: Path, since: float) -> list[str]:
    """What this run's jobs had to tell the user."""
    texts = [
        path.read_text(encoding="utf-8")
        for path in sorted(logs.rglob("*.log"))
        if path.stat().st_mtime >= since
    ]
    return [text.rstrip() for text in texts if text.startswith(PREFIX)]
