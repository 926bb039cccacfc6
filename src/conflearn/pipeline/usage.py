"""A job's time and memory, in the columns of Snakemake's `benchmark`, which cannot see the worker's jobs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import psutil

MB = 2**20


@contextmanager
def recording_usage(path: Path) -> Iterator[None]:
    """`max_rss` is the peak. The other measures of memory are taken at the end."""
    started, cpu_before = time.monotonic(), time.process_time()
    yield
    seconds, cpu, process = time.monotonic() - started, time.process_time() - cpu_before, psutil.Process()
    memory = process.memory_full_info()
    transfers = process.io_counters() if hasattr(process, "io_counters") else None  # macOS has none
    columns = {
        "s": f"{seconds:.4f}",
        "h:m:s": timedelta(seconds=int(seconds)),
        "max_rss": f"{_peak_memory() / MB:.2f}",
        "max_vms": f"{memory.vms / MB:.2f}",
        "max_uss": f"{memory.uss / MB:.2f}",
        "max_pss": f"{getattr(memory, 'pss', 0) / MB:.2f}",
        "io_in": f"{transfers.read_bytes / MB:.2f}" if transfers else "-",
        "io_out": f"{transfers.write_bytes / MB:.2f}" if transfers else "-",
        "mean_load": f"{100 * cpu / seconds:.2f}",
        "cpu_time": f"{cpu:.2f}",
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\t".join(columns) + "\n" + "\t".join(map(str, columns.values())) + "\n")


def _peak_memory() -> int:
    """In bytes."""
    if psutil.WINDOWS:
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024)
