"""`grade review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def command(
    report: Annotated[Path, Argument(metavar="REPORT", help="The .xlsx or .jsonl report that grading wrote.")],
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="The port to listen on.  [default: a free one]")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Print the address without opening it.")] = False,
) -> None:
    """Mark a class in your browser, an essay at a time. Only you can open the page, and every change is saved at once.

    \b
    Example: grade review essays.graded.xlsx
    """
    import gc
    import webbrowser
    from threading import Thread

    # A large report is a million objects that last to the end, and each search of them for garbage is a visible pause.
    gc.disable()
    from gradecli.core.printable import printable
    from gradecli.review.marking import Marking
    from gradecli.review.server import Server

    try:
        server = Server(marking := Marking(report), port)
        gc.freeze()
    finally:
        gc.enable()
    echo(server.address)
    started = f"Marking {marking.path.name} at that address. Keep this window open, and press Ctrl-C to stop."
    echo(printable("\n".join([*marking.notices, started])), err=True)
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
    if marking.ledger.actions:
        echo("\nStopped. Your changes are saved but not yet in a report. Run the same command to go on.", err=True)
    else:
        echo(printable(f"\nStopped. Your report is {marking.path.name}."), err=True)
