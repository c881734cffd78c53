"""Paths as a report or scale records them. It gets passed around, so they start from its folder, not the root."""

import os
from dataclasses import replace
from pathlib import Path, PurePath

from gradecli.core.run_info import RunInfo


def portable(info: RunInfo, report: Path) -> RunInfo:
    """The run, with every path as seen from the folder that `report` is in."""
    folder = _whole(report).parent
    options = tuple(
        _nearby(word, folder) if before in ("--roster", "--previous", "--accommodations", "--key") else word
        for before, word in zip(("", *info.options), info.options, strict=False)
    )
    model = portable_model(info.model, report)
    return replace(
        info,
        inputs=tuple(_nearby(path, folder) if Path(path).is_absolute() else path for path in info.inputs),
        options=options,
        model=model,
        fitted_scale=info.fitted_scale and info.fitted_scale | {"model": model},
    )


def with_model_located(info: RunInfo, report: Path) -> RunInfo:
    return replace(info, model=located_model(info.model, report))


def located_model(model: str, file: Path) -> str:
    """A model's folder is looked for from the file that names it, and else by its name in the current folder."""
    places = (_whole(file).parent / model, Path(PurePath(model).name)) if model.startswith(".") else ()
    return next((str(_whole(place)) for place in places if place.is_dir()), model)


def _nearby(written: str, folder: Path) -> str:
    """The way to a file that is near the report, or under the current folder as the report is. Else only its name."""
    path, here = _whole(Path(written)), Path.cwd()
    is_near = path.is_relative_to(folder) or folder.is_relative_to(path.parent)
    way = _way(path, folder) if is_near or (path.is_relative_to(here) and folder.is_relative_to(here)) else None
    return way or path.name


def portable_model(model: str, file: Path) -> str:
    """`--marks` has to find it again. The leading dot tells a folder from a bundled model of the same name."""
    if not Path(model).is_absolute():
        return model
    way = _way(Path(model), _whole(file).parent.resolve()) or Path(model).name
    return way if way.startswith("../") else f"./{way}"


def _way(path: Path, folder: Path) -> str | None:
    """None where it would spell out the path from the root, or the user's own name."""
    shared = next((each for each in (folder, *folder.parents) if path.is_relative_to(each)), None)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (unlike pathlib, it copes with an account that has none)
    if shared is None or shared == shared.parent or (path.is_relative_to(home) and shared in home.parents):
        return None
    return Path(os.path.relpath(path, folder)).as_posix()


def _whole(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))
