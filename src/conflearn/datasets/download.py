"""Fetch a raw file, and keep it only if its checksum holds."""

import shutil
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from conflearn.datasets.files import verify_checksum
from conflearn.errors import InputError

TIMEOUT_SECONDS = 60


def fetch(origin: str | Path, sha256: str | None, target: Path) -> None:
    """Download a URL or copy a path."""
    partial = target.with_name(f".{target.name}.partial")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        source = origin.open("rb") if isinstance(origin, Path) else urlopen(origin, timeout=TIMEOUT_SECONDS)
        with source, partial.open("wb") as file:
            shutil.copyfileobj(source, file)
        if sha256:
            verify_checksum(partial, sha256, origin)
        partial.replace(target)
    except (OSError, HTTPException) as error:
        raise InputError(f"{origin}: cannot be fetched ({error}); copy the file to {target}") from None
    finally:
        partial.unlink(missing_ok=True)
