"""Each member's most similar members by Jaccard, with SciPy, as efficiently as we know how."""

import time
from pathlib import Path

import numpy as np
from contenders import Measurement
from numpy.typing import NDArray
from peers import read_memberships
from scipy import sparse


def heaviest(product: sparse.csr_matrix, count: int) -> NDArray[np.int64]:
    """The places in `product.data` of each row's greatest values, greatest first."""
    keys, places = -product.data, []
    for start, end in zip(product.indptr[:-1].tolist(), product.indptr[1:].tolist(), strict=True):
        row = keys[start:end]
        if len(row) > count:
            best = row.argpartition(count)[:count]
            places.append(start + best[row[best].argsort()])
        else:
            places.append(start + row.argsort())
    return np.concatenate(places)


def sparse_product(path: Path, count: int, _seed: int) -> Measurement:
    """The phase "induce" leaves out reading. Unlike circlet, it writes nothing."""
    start = time.perf_counter()
    members, circles = read_memberships(path)
    loaded = time.perf_counter()
    incidence = sparse.csr_matrix((np.ones(len(members), np.int32), (members, circles)))
    incidence.data[:] = 1
    counts = np.diff(incidence.indptr)
    product = incidence @ incidence.T
    either = np.repeat(counts, np.diff(product.indptr)) + counts[product.indices] - product.data
    product.data = product.data / either
    # One more, since each row holds the member too.
    heaviest(product, count + 1)
    end = time.perf_counter()
    return Measurement({"induce": end - loaded, "all": end - start})
