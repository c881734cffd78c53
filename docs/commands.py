"""Writes commands.md from the real help: python docs/commands.py"""

from pathlib import Path

from typer.main import get_command

from gradecli.cli import build_app
from gradecli.core.commands import COMMANDS


def reference() -> str:
    parts = ["# Commands\n\nThis is each command's `--help`. `python docs/commands.py` writes it.\n"]
    for name in ("score", *COMMANDS):
        typed, command = "grade" if name == "score" else f"grade {name}", get_command(build_app(name))
        context = command.make_context(typed, [], resilient_parsing=True, terminal_width=100)
        parts.append(f"## {typed}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(reference(), encoding="utf-8")
