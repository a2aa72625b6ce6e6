"""The canvas's calls, made as the page makes them but with no browser."""

from cardloom.project.network.downloads import Downloader
from cardloom.server.studio.calls import Calls
from cardloom.server.studio.canvas.protocol import CanvasView
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.documents import joined
from cardloom.server.studio.studio import Studio
from cardloom.typeset.geometry import Box, Matrix


class CanvasPage:
    def __init__(self, folder):
        studio = Studio(folder, (), Downloader(offline=True))
        studio.workspace.flush()
        self.cards = studio.workspace.last_good.cards
        self.calls = Calls(studio, PageConnection())
        known = studio.workspace.documents.known
        files = [file for file in studio.workspace.texts if file.endswith(".goblin")]
        self.scripts = {file: joined(known[file].rows) for file in files}
        self.card, self.side, self.alone = 0, "front", False

    def view(self, selected=()):
        return CanvasView(self.scripts, self.card, self.side, list(selected), self.alone)

    def scene(self, *selected):
        return self.calls.scene(self.view(selected))

    def id(self, name, nth=0):
        return [layer.id for layer in self.scene().layers if layer.name == name][nth]

    def do(self, gesture, *selected):
        outcome = self.calls.gesture(self.view(selected), gesture)
        self.scripts = self.scripts | outcome.scripts
        return outcome

    def checks(self):
        while (checks := self.calls.check_selection()).done < checks.total:
            pass
        return checks.findings


def corners(scene):
    """Of each shape, in mm."""
    return {
        layer.id: [Matrix(*shape.matrix).point(*each) for each in Box(*shape.box).corners()]
        for layer in scene.layers
        if (shape := layer.shape)
    }
