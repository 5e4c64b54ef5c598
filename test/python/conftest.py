"""These tests need the installed package, and the `circlet` command on the PATH."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse


@pytest.fixture(scope="session")
def datasets():
    return Path(__file__).resolve().parents[2] / "datasets"


@pytest.fixture
def command(tmp_path):
    """Runs the command, with each frame saved as a CSV file, and gives its table as text."""

    def run(*arguments):
        words = []
        for number, each in enumerate(arguments):
            if isinstance(each, pd.DataFrame):
                each.to_csv(path := tmp_path / f"input{number}.csv", index=False)
                each = path
            words.append(str(each))
        output = subprocess.run(["circlet", *words], check=True, stdout=subprocess.PIPE).stdout
        return pd.read_csv(io.BytesIO(output), sep="\t", dtype=str, keep_default_na=False)

    return run


@pytest.fixture
def likes():
    """Weak structure, so that any change in the members' order or the seed changes the result."""
    random = np.random.default_rng(1)
    members = random.integers(400, size=2400)
    circles = np.where(random.random(2400) < 0.4, members % 8 * 20, 0) + random.integers(
        60, size=2400
    )
    return pd.DataFrame({"member": members, "circle": circles}).drop_duplicates(ignore_index=True)


@pytest.fixture
def edges():
    """With loops, and pairs that are listed again."""
    random = np.random.default_rng(2)
    ends = random.integers(300, size=(1500, 2))
    weights = random.integers(1, 9, size=1500) / 4
    return pd.DataFrame({"source": ends[:, 0], "target": ends[:, 1], "weight": weights})


@pytest.fixture
def adjacency(edges):
    proper = edges[edges.source != edges.target]
    half = sparse.csr_array((proper.weight, (proper.source, proper.target)), shape=(303, 303))
    return half + half.T
