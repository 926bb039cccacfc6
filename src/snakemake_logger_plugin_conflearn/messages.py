"""What a job has to tell the user. It goes into the job's log, from which `conflearn run` passes it on."""

import os
import re
import sys
from pathlib import Path
from typing import TextIO

PREFIX = "conflearn: "
RELAYED = "CONFLEARN_RELAYS_MESSAGES"  # set for the jobs of a run whose terminal reads their logs
INDENT = "  "  # of a message's further lines


def tell(log: TextIO, message: object) -> None:
    text = f"{PREFIX}{message}".rstrip().replace("\n", f"\n{INDENT}")
    print(text, file=log, flush=True)
    if RELAYED not in os.environ:
        print(text, file=sys.__stderr__, flush=True)


def told_in(log: Path) -> list[str]:
    text = log.read_text(encoding="utf-8") if log.is_file() else ""
    return re.findall(rf"^{PREFIX}.*(?:\n{INDENT}.*)*", text, re.MULTILINE)
