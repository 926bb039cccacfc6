"""What every script does around its work: keep a log, fail plainly, and note the user's code that it runs."""

import errno
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any

from conflearn.errors import InputError
from conflearn.pipeline.user_code import following_user_code
from snakemake_logger_plugin_conflearn.messages import tell

DISK_FAULTS = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC)


@contextmanager
def logged(snakemake: Any) -> Iterator[Callable[[object], None]]:
    """Yields a function for messages that the user should see. Only a fault of ours gets a traceback."""
    sys.path.append(str(Path.cwd()))  # a user's model may import from their project, as in a notebook
    code = snakemake.params.get("code")
    with Path(snakemake.log[0]).open("w", encoding="utf-8") as log, redirect_stderr(log):
        try:
            with following_user_code(code["job"], code["edits"]) if code else nullcontext():
                yield partial(tell, log)
            return
        except InputError as error:
            tell(log, error)
        except Exception as error:
            is_disk_fault = isinstance(error, OSError) and error.errno in DISK_FAULTS
            tell(log, error if is_disk_fault else traceback.format_exc())
    sys.exit(1)


@contextmanager
def telling_of(kind: type[Warning], tell: Callable[[object], None]) -> Iterator[None]:
    """Warnings of this kind become messages. Others stay in the log."""
    with warnings.catch_warnings(record=True) as caught:
        yield
    for warning in caught:
        if issubclass(warning.category, kind):
            tell(warning.message)
        else:
            warnings.showwarning(warning.message, warning.category, warning.filename, warning.lineno)
