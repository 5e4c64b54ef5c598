"""Runs side by side, as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median, quantiles

from contenders import Measurement

# Equal quality: our median modularity is below the peer's by no more than this, or by no more than
# the peer's interquartile range if that is wider.
QUALITY_TOLERANCE = 0.001


@dataclass(frozen=True)
class Series:
    """Every run of one contender on one data set."""

    name: str
    peak_megabytes: float
    runs: list[Measurement]

    def seconds(self, phase: str) -> float:
        return median(run.seconds[phase] for run in self.runs)

    @property
    def qualities(self) -> list[float]:
        return [run.modularity for run in self.runs if run.modularity is not None]


@dataclass(frozen=True)
class Row:
    data: str
    phase: str
    ours: Series
    peer: Series

    @property
    def speedup(self) -> float:
        return self.peer.seconds(self.phase) / self.ours.seconds(self.phase)


def equal_quality(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    lower, _, upper = quantiles(theirs, method="inclusive")
    return median(theirs) - median(ours) <= max(QUALITY_TOLERANCE, upper - lower)


def serial_share(speedup: float, threads: int) -> float:
    """The share that Amdahl's law needs to explain a speed-up (the Karp-Flatt metric)."""
    return (threads / speedup - 1) / (threads - 1)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f}"


def ratio(speedup: float) -> str:
    return f"{speedup:.2f}x" if speedup >= 0.1 or speedup == 0 else f"1/{1 / speedup:,.0f}"


def cells(row: Row, amdahl_threads: int | None) -> dict[str, str]:
    ours, peer = row.ours, row.peer
    shown = {
        "Data": row.data,
        "Phase": row.phase,
        "Against": peer.name,
        "circlet, ms": milliseconds(ours.seconds(row.phase)),
        "Other, ms": milliseconds(peer.seconds(row.phase)),
        "Speed-up": ratio(row.speedup),
    }
    if amdahl_threads:
        shown["Serial share"] = f"{serial_share(row.speedup, amdahl_threads):.0%}"
    elif ours.qualities and peer.qualities:
        shown["circlet, Q"] = f"{median(ours.qualities):.4f}"
        shown["Other, Q"] = f"{median(peer.qualities):.4f}"
        shown["Equal quality"] = "yes" if equal_quality(ours.qualities, peer.qualities) else "NO"
    shown["circlet, MB"] = f"{ours.peak_megabytes:,.0f}"
    shown["Other, MB"] = f"{peer.peak_megabytes:,.0f}"
    return shown


def line(words: Iterable[str]) -> str:
    return f"| {' | '.join(words)} |"


def header(columns: Iterable[str]) -> str:
    names = list(columns)
    return f"{line(names)}\n|{'---|' * len(names)}"


def summary(rows: Sequence[Row]) -> str:
    groups: dict[tuple[str, str], list[float]] = {}
    for row in rows:
        groups.setdefault((row.peer.name, row.phase), []).append(row.speedup)
    return "\n".join(
        f"- Against {peer} ({phase}): {ratio(geometric_mean(speedups))} in the geometric mean, "
        f"{ratio(min(speedups))} at the least."
        for (peer, phase), speedups in groups.items()
    )
