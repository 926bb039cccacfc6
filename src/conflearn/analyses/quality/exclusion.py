"""Who is excluded, and why?"""

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import quantity
from conflearn.fitting.exclusion import exclusion_table
from conflearn.stats.group import Measurement
from conflearn.study import Study


@analysis(
    "exclusion",
    needs=["exclusion"],
    tests={"exclusion.count": quantity("the number of subjects who were excluded")},
    tables={"exclusion": "Each subject's correlation with the observer, and whether they are excluded."},
)
def count_excluded(study: Study) -> Result:
    table = exclusion_table(study.before_exclusion or study)
    rules = {"subjects whom the descriptor names": table["named"]} if table["named"].any() else {}
    if (threshold := study.descriptor.exclude_below) is not None:
        rules[f"subjects with r below {threshold}"] = table["excluded"] & ~table["named"]
    note = "; ".join(f"{rule}: {', '.join(table['subject'][rows]) or 'none'}" for rule, rows in rules.items())
    count = Measurement("exclusion.count", table["excluded"].sum(), n=len(table), note=note)
    return Result([count], {"exclusion": table})
