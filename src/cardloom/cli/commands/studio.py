from __future__ import annotations

import click

from cardloom.cli.options import ProjectArgument, project_argument, serving_options
from cardloom.cli.report import say


@click.command()
@project_argument
@serving_options
def command(project: ProjectArgument, port: int, no_browser: bool) -> None:
    """Edit the script and the sheet beside the cards, in your browser.

    In a folder with no project, it offers to start one from your spreadsheet or a template.
    """
    from cardloom.server.studio.address import studio_server
    from cardloom.server.studio.app import studio_app
    from cardloom.server.studio.studio import Studio

    studio = Studio(project.path, project.allow_folders, project.downloader(), project.variant)
    app = studio_app(studio)
    server = studio_server(studio.root, port)
    say("The studio is at this address. Leave this running; press Ctrl-C to stop.")
    server.run(app, browser=not no_browser)
