"""The terminal of `conflearn run`. Snakemake finds `--logger conflearn` by this package's name.

Every Snakemake imports it at the start, before a Snakefile has chosen its copy of conflearn. So nothing here
may import conflearn until a run ends.
"""

from snakemake_logger_plugin_conflearn.terminal import Terminal as LogHandler

__all__ = ["LogHandler"]
