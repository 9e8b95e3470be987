"""Runs the kills on SQLite, and prints the figures as a Markdown table."""

import sys

import click

from benchmarks.faults.killing import MOST_KILLS, kill_during_writes
from benchmarks.machine import machine
from benchmarks.seeding import scratch_folder


@click.command()
@click.option("--kills", type=click.IntRange(1, MOST_KILLS), default=200, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    """Kill the server with SIGKILL during writes. A fault makes the exit status 1."""
    click.echo(f"{machine()}\n")
    with scratch_folder() as folder:
        report = kill_during_writes(folder, kills, seed)
    click.echo("| What | Count |\n|---|---|")
    for what, count in report.figures().items():
        click.echo(f"| {what} | {count:,} |")
    for fault in report.faults:
        click.echo(f"{fault.kind.value}: {fault.detail}", err=True)
    sys.exit(bool(report.faults))


if __name__ == "__main__":
    main()
