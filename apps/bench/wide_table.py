"""An incidence matrix of 100,000 members and 500 circles, as a CSV file of 0 and 1."""

import time
from pathlib import Path

import numpy as np
import pandas as pd
from contenders import Measurement


def write(path: Path) -> None:
    ticks = np.random.default_rng(0).random((100_000, 500)) < 0.02
    table = pd.DataFrame(ticks.astype(np.uint8)).add_prefix("circle ")
    draft = path.with_suffix(".draft")
    table.to_csv(draft, index_label="member")
    draft.rename(path)


def read_with_pandas(path: Path, _seed: int) -> Measurement:
    """Only to a frame: circlet's time also includes indexing the members by circle."""
    start = time.perf_counter()
    table = pd.read_csv(path)
    seconds = time.perf_counter() - start
    del table
    return Measurement({"read": seconds})
