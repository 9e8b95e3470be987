"""The `baashek` command: its options, its subcommands, and errors in plain words."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
from flask import Flask

from hosting import __version__, ports, settings
from hosting.advice import advising
from hosting.announce import household_link, phone_address
from hosting.data_folder import data_folder
from hosting.running import is_served
from hosting.serve import serve
from models.backups import restoring
from models.backups.making import BadBackup, back_up
from models.database.files import DATABASE_NAME, has_content, was_used
from models.database.opening import Database, StoreUnavailable, open_database
from models.households.households import all_households, player_names

EVERY_ADDRESS = "0.0.0.0"


@dataclass
class Setup:
    create_app: Callable[[Path], Flask]
    data: Path | None = None

    @property
    def folder(self) -> Path:
        return data_folder(self.data)

    @contextmanager
    def open_existing(self) -> Iterator[Database]:
        """A mistyped folder must not pass for one without games."""
        url, folder = settings.database_url(), self.folder
        if url is None:
            self.require_used()
        with advising(folder, url), closing(open_database(folder, url)) as database:
            yield database

    def require_used(self) -> None:
        if not (has_content(self.folder / DATABASE_NAME) or was_used(self.folder)):
            raise click.ClickException(f"There are no games in {self.folder}.")

    def require_stopped(self) -> None:
        if is_served(self.folder):
            raise click.ClickException("Baashek is running; stop it first, then try again.")


def _choose_data(context: click.Context, _option: click.Parameter, data: Path | None) -> None:
    context.obj.data = data or context.obj.data


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    expose_value=False,
    callback=_choose_data,
    help="The folder that keeps the games.  [default: BAASHEK_DATA, or your data folder]",
)
file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", default=EVERY_ADDRESS, show_default=True, help="The address to serve on.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port.  [default: 8000]")
@data_option
@click.version_option(__version__, prog_name="Baashek")
@click.pass_context
def baashek(context: click.Context, host: str, port: int | None) -> None:
    """Keep the score at rummy. With no command, serve it to the phones on this network."""
    if context.invoked_subcommand is None:
        setup: Setup = context.obj
        serve(setup.create_app(setup.folder), setup.folder, host, port)


@baashek.command()
@click.option(
    "--address", metavar="URL", help="Where phones reach the app, if not on this network."
)
@data_option
@click.pass_obj
def households(setup: Setup, address: str | None) -> None:
    """List every household's link and its players."""
    address = address or phone_address(EVERY_ADDRESS, ports.usual_port(setup.folder))
    with setup.open_existing() as database:
        for household in all_households(database):
            names = ", ".join(player_names(database, household.id)) or "no players yet"
            home = "(home) " if household.home else ""
            click.echo(f"{household_link(address, household.key)}  {home}{names}")


@baashek.command()
@file_argument
@data_option
@click.pass_obj
def backup(setup: Setup, file: Path) -> None:
    """Write every household's games to FILE."""
    with setup.open_existing() as database:
        back_up(database, file)
    click.echo(f"Backed up to {file}.")


@baashek.command()
@file_argument
@click.option("--with-unreadable", is_flag=True, help="Even if some of its games cannot be read.")
@data_option
@click.pass_obj
def restore(setup: Setup, file: Path, with_unreadable: bool) -> None:
    """Replace all the games with those in FILE."""
    setup.require_stopped()
    url = settings.database_url()
    kept, knew_links = restoring.restore(file, setup.folder, url, with_unreadable=with_unreadable)
    click.echo(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))
    if not knew_links:
        click.echo(
            "The latest links could not be read, so old links work again: those that were replaced"
            " since the newest backup. Replace them again under Invite, or Menu → Household."
        )


@baashek.command("start-afresh")
@data_option
@click.pass_obj
def start_afresh(setup: Setup) -> None:
    """Set the games and their backups aside, and begin with none."""
    if settings.database_url():
        raise click.ClickException("On PostgreSQL, set DATABASE_URL to an empty database instead.")
    setup.require_used()
    setup.require_stopped()
    aside = restoring.start_afresh(setup.folder)
    click.echo(f"Baashek will start with no games. The old files are kept in {aside}.")


def run(create_app: Callable[[Path], Flask]) -> None:
    # The modules are never garbage, and searching them would pause requests and slow the exit.
    gc.freeze()
    # A name in another script must not fail where output is piped in a narrow encoding.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        baashek(obj=Setup(create_app))
    except (StoreUnavailable, BadBackup, settings.BadSetting) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
