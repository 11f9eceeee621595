"""`matnet export`: write a saved run in another form."""

import click

from matnet.cli.options import data_option
from matnet.cli.progress import progress_bar
from matnet.exports import formats
from matnet.storage import files
from matnet.storage.run_file import open_run


@click.command()
@click.argument("run_file", metavar="RUN.json")
@click.argument("out")
@data_option
def export(run_file: str, out: str, data: str | None) -> None:
    """Write OUT: a NumPy script (.py), the weights (.csv), ONNX (.onnx), or a replay (.html)."""
    ending, saved = formats.format_of(out), open_run(run_file)
    files.check_writable(out)
    if ending != formats.REPLAY:
        formats.export(saved, out)
        return
    from matnet.exports.replay import contents

    with progress_bar():
        run = saved.resume(data, curve=True)
    click.echo(contents(run), err=True)
    with progress_bar():
        formats.export(run, out)
