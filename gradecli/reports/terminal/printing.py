"""Tables and lines for the terminal, in which users' text stays text."""

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from gradecli.core.printable import printable
from gradecli.reports.next_steps import Step


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def new_table(title: str, *headers: str) -> Table:
    """A header that starts with `>` is set to the right."""
    table = Table(
        title=plain(title, "bold"), title_justify="left", box=box.ROUNDED, border_style="dim", min_width=len(title)
    )
    for header in headers:
        right = header.startswith(">")
        table.add_column(plain(header.removeprefix(">")), justify="right" if right else "left", overflow="fold")
    return table


def show(console: Console, part: RenderableType, *, wrap: bool = True) -> None:
    """Print, with a question mark for what the stream cannot encode, as in output redirected on Windows."""
    if console.encoding.startswith("utf"):
        console.print(part, soft_wrap=not wrap)
        return
    with console.capture() as captured:
        console.print(part, soft_wrap=not wrap)
    console.file.write(captured.get().encode(console.encoding, "replace").decode(console.encoding))


def show_step(console: Console, step: Step) -> None:
    show(console, Text.assemble(("Next: ", "bold"), plain(step.advice)))
    if step.command:
        # On one line however long, so that it can be pasted.
        show(console, plain(f"  {step.command}", "bold cyan"), wrap=False)
