"""What the survey sets the readers against. Each only parses: none of them indexes any ids."""

import gzip
import json
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import igraph
import networkit as nk
import pandas
from scipy import io


def unpack_tar(path: Path) -> list[bytes]:
    with tarfile.open(path, "r|gz") as archive:
        return [file.read() for entry in archive if (file := archive.extractfile(entry))]


def unpack_zip(path: Path) -> list[bytes]:
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name) for name in archive.namelist()]


READERS: dict[str, Callable[[Path], object]] = {
    "bytes.split": lambda path: path.read_bytes().replace(b",", b" ").split(),
    "read_bytes": lambda path: [file.read_bytes() for file in path.iterdir()],
    "gzip": lambda path: gzip.decompress(path.read_bytes()),
    "tarfile": unpack_tar,
    "zipfile": unpack_zip,
    "json": lambda path: json.loads(path.read_bytes()),
    "pandas": lambda path: pandas.read_csv(path, sep="," if path.suffix == ".csv" else r"\s+"),
    "igraph": lambda path: igraph.Graph.Read(str(path)),
    "NetworKit": lambda path: nk.readGraph(str(path), nk.Format.METIS),
    "SciPy": io.mmread,
}
