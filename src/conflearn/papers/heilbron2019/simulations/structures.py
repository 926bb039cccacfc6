"""Which variable depends on which in three tasks. (2019 S2 Fig)"""

import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.config import Config

# For each probability, the changes that govern it.
STRUCTURES = {
    "chain": {"P(A)": "Changes"},
    "coupled": {"P(A|A)": "Changes", "P(B|B)": "Changes"},
    "uncoupled": {"P(A|A)": "Changes 1", "P(B|B)": "Changes 2"},
}


@analysis(
    "structures",
    tables={"structure_{task}": "Which changes govern which probability in the {task} task."},
    task={name: name for name in STRUCTURES},
)
def simulate(config: Config) -> Result:
    return Result(
        tables={
            f"structure_{name}": pd.DataFrame(list(edges.items()), columns=["probability", "changes"])
            for name, edges in STRUCTURES.items()
        }
    )
