"""Prints each measurement beside its target, as a Markdown table."""

import sys

import click

from benchmarks.figures import HEADING
from benchmarks.machine import machine
from benchmarks.measurements import MEASUREMENTS


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASUREMENTS)))
def main(names: tuple[str, ...]) -> None:
    """Run the measurements that are named, or all of them. A miss makes the exit status 1."""
    click.echo(f"{machine()}\n\n{HEADING}")
    missed = False
    for name in names or MEASUREMENTS:
        for figure in MEASUREMENTS[name]():
            click.echo(figure.row)
            missed |= figure.met is False
    sys.exit(missed)


if __name__ == "__main__":
    main()
