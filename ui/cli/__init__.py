"""The command line. Commands import what they need when they run, so that --help is instant."""

import atexit
import gc
import io
import sys
from importlib import import_module

import typer

from game.refusal import Refusal
from ui.cli.output import complain

# Each command is the function of its name in the module of its name.
COMMANDS = ("play", "watch", "review", "train", "match", "gtp", "demo", "experiment")


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

    @app.callback(invoke_without_command=True)
    def home(context: typer.Context) -> None:
        """Play, watch and train a self-taught engine. With no command, opens the window."""
        if context.invoked_subcommand is None:
            from ui.window.app import open_window

            open_window()

    for name in COMMANDS:
        app.command()(getattr(import_module(f"ui.cli.{name}"), name))
    return app


def main() -> None:
    atexit.register(gc.freeze)  # tidying numba's and torch's objects would add 0.4 s to the exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and paths come in every script, and a pipe on Windows takes only one.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(build_app()(prog_name="kosumi", standalone_mode=False))
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(1)
    except OSError as error:  # such as standard output on a full disk
        complain(str(error).removeprefix(f"[Errno {error.errno}] "))
        sys.exit(1)
    except typer.TyperException as error:
        complain(error.format_message())
        sys.exit(2)
    except typer.Abort, KeyboardInterrupt:
        sys.exit(130)
