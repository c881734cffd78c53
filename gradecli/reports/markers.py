"""What the terminal and the workbook say of several markers."""

from collections.abc import Iterator

from gradecli.core import wording
from gradecli.core.run_info import MarkerFigures, RunInfo

TITLE = "The markers"
_UNLINKED = (
    "The markers share too few essays, so they are compared on work that the model rates alike. That cannot tell a "
    "severe marker from students who are weak in ways that the model misses. To be sure, have all of them mark the "
    "same five or more essays."
)
_BASIS = "Severity is against the average of all their marks, with its 95% interval."


def marker_rows(info: RunInfo) -> Iterator[tuple[str, MarkerFigures, str]]:
    """A criterion's title, a marker's figures for it, and those in words."""
    criteria = {criterion.name: criterion for criterion in info.rubric.criteria}
    for each in info.markers:
        criterion = criteria[each.criterion]
        unit = " of a level" if criterion.scale.named else ""
        yield criterion.title, each, " ".join(filter(None, [_severity(each, unit), *_agreement(each)]))


def marker_caption(info: RunInfo) -> str:
    return _BASIS if all(each.is_linked for each in info.markers) else f"{_BASIS} {_UNLINKED}"


def _severity(figures: MarkerFigures, unit: str) -> str:
    size, way = abs(figures.severity), "lower" if figures.severity > 0 else "higher"
    amount = f"{size:.1f}{unit} {way} (give or take {figures.margin:.1f})"
    if size <= figures.margin or not figures.is_allowed_for:
        return f"No clear difference in severity: {amount}."
    kind = "severe" if figures.severity > 0 else "lenient"
    return f"More {kind}: marks {amount}." if figures.is_linked else f"Seems more {kind}: marks {amount}."


def _agreement(figures: MarkerFigures) -> Iterator[str]:
    if figures.shared:
        shared = wording.counted(figures.shared, "shared mark")
        yield f"The same as another marker on {figures.same} of {shared}, {figures.distance:g} apart on average."
    if figures.correlation is not None:
        yield f"Correlation with the model: {figures.correlation:.2f}."
