"""Tables and figures, and how they are shown."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

from circlet._series import Array, Series, to_array, to_frame

_SHOWN_ROWS = 20


class Estimate(float):
    """A figure that was estimated. In 19 cases of 20, the truth is within `margin` of it.

    The keyword `exact=True` asks for exact figures instead, whatever they cost.
    """

    margin: float

    def __new__(cls, value: float, margin: float) -> "Estimate":
        estimate = super().__new__(cls, value)
        estimate.margin = margin
        return estimate

    def __reduce__(self) -> tuple[type["Estimate"], tuple[float, float]]:
        return Estimate, (float(self), self.margin)

    def __repr__(self) -> str:
        return f"about {float(self):.6g} ± {self.margin:.2g}"


def mark_estimates(figures: dict[str, Any], margins: Mapping[str, Any]) -> None:
    """Makes an `Estimate` of each of the figures that has a margin."""
    for key, margin in margins.items():
        head, _, rest = key.partition("/")
        figure = figures.get(head)
        if isinstance(figure, dict):
            mark_estimates(figure, {rest: margin} if rest else margin)
        elif isinstance(figure, int | float) and isinstance(margin, int | float):
            figures[head] = Estimate(figure, margin)


def shown(value: Any) -> str:
    if isinstance(value, Estimate):
        return repr(value)
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def html_table(columns: Mapping[str, Sequence[Any] | Array], caption: str) -> str:
    """The first few rows."""

    def row(tag: str, cells: Any) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(shown(cell))}</{tag}>' for cell in cells)}</tr>"

    rows = zip(*(column[:_SHOWN_ROWS] for column in columns.values()), strict=True)
    body = "".join(row("td", cells) for cells in rows)
    # Without the class, Jupyter would typeset what lies between two dollar signs in the ids.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p>'
        f"<table><thead>{row('th', columns)}</thead><tbody>{body}</tbody></table></div>"
    )


class Table(dict[str, Array]):
    """A dict from each heading to a NumPy array.

    Attributes:
        summary: The settings, the figures of the whole and the warnings, as in the command's
            `--summary`. Its key "estimated", if there is one, says what is not exact.
    """

    def __init__(
        self, columns: Mapping[str, Series], summary: dict[str, Any], polars: bool = False
    ) -> None:
        super().__init__({name: to_array(values) for name, values in columns.items()})
        self.summary = summary
        self._polars = polars

    def to_frame(self) -> Any:
        """The table as a DataFrame: of Polars if the data was one, and otherwise of pandas."""
        return to_frame(dict(self), self._polars)

    def _caption(self) -> str:
        count = len(next(iter(self.values()), ()))
        caption = f"{count:,} row{'s' * (count != 1)}"
        if count > _SHOWN_ROWS:
            caption += f", of which the first {_SHOWN_ROWS} are shown"
        if estimated := self.summary.get("estimated"):
            caption += f"; estimated, not exact: {', '.join(estimated)}"
        return caption

    def __repr__(self) -> str:
        cells = [[name, *map(shown, values[:_SHOWN_ROWS])] for name, values in self.items()]
        padded = ([cell.ljust(max(map(len, column))) for cell in column] for column in cells)
        lines = ("  ".join(row).rstrip() for row in zip(*padded, strict=True))
        return "\n".join([*lines, f"({self._caption()})"])

    def _repr_html_(self) -> str:
        return html_table(self, self._caption())
