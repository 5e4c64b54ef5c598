"""Communities from circles, cascades and graphs: fast, parallel, and the same on every run.

    found = circlet.detect(frame, member="user", circle="item")
    found = circlet.cluster(adjacency, algorithm="leiden", seed=7)

Keywords are the options of the `circlet` command, with `_` for `-`.
"""

from circlet._jobs import cluster, compare, detect, evaluate, induce, modularity, sweep
from circlet._native import __version__
from circlet._results import Communities
from circlet._running import ReadingWarning, ResultWarning
from circlet._tables import Estimate, Table

__all__ = [
    "Communities",
    "Estimate",
    "ReadingWarning",
    "ResultWarning",
    "Table",
    "__version__",
    "cluster",
    "compare",
    "detect",
    "evaluate",
    "induce",
    "modularity",
    "sweep",
]
