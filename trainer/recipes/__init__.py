"""Recipes: each system as a TOML file over shared parts."""

import tomllib
from pathlib import Path
from typing import Any

from gradecli.core.errors import GradeError

_FOLDER = Path(__file__).parent


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def read_recipe(recipe: str) -> dict[str, Any]:
    """A built-in recipe by name, or a file. One that `extends` another need only give what differs."""
    path = _FOLDER / f"{recipe}.toml" if recipe in recipe_names() else Path(recipe)
    if not path.is_file():
        raise GradeError(f"There is no recipe '{recipe}'. Give a TOML file, or one of {', '.join(recipe_names())}.")
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise GradeError(f"The recipe {path} is not valid TOML: {error}.") from error
    base = stored.pop("extends", None)
    if base is not None and base not in recipe_names():
        raise GradeError(f"The recipe {path} can extend only one of {', '.join(recipe_names())}.")
    merged = read_recipe(base) if base else {}
    for key, value in stored.items():
        merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    version = merged.get("version", 1)
    if type(version) is not int or version < 1:
        raise GradeError(f"The recipe {path} must give its model's version as a whole number, such as 2.")
    return merged | {"name": path.stem, "version": version}


def section(recipe: dict[str, Any], name: str, settings: type[Any]) -> Any:
    """One table of a recipe, as the dataclass that describes it."""
    try:
        return settings(**recipe.get(name, {}))
    except TypeError as error:
        known = ", ".join(settings.__dataclass_fields__)
        raise GradeError(f"The recipe's [{name}] table is wrong: {error}. It takes {known}.") from error
