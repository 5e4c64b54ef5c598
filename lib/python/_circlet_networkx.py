"""What networkx asks of each backend when it is imported. It lies outside the package, so that
importing networkx does not load circlet and NumPy."""

from typing import Any


def backend_info() -> dict[str, Any]:
    names = ("louvain_communities", "louvain_partitions", "leiden_communities", "leiden_partitions")
    return {
        "backend_name": "circlet",
        "project": "circlet",
        "package": "circlet",
        "short_summary": "Parallel Louvain and Leiden, with one result for any number of threads.",
        "functions": {name: {} for name in names},
    }
