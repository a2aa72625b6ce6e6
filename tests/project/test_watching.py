import threading
from contextlib import closing

from cardloom.project.files.watching import changes
from tests.support import write


def test_a_new_folder_is_a_change_though_its_files_came_before_its_watch(tmp_path):
    project = write(tmp_path / "game", {"deck.goblin": ""})
    notes = write(tmp_path / "elsewhere", {"notes.csv": "card,note\n"})
    give_up = threading.Event()
    timer = threading.Timer(20, give_up.set)
    timer.start()
    with closing(changes([project], give_up)) as saves:
        next(saves)
        notes.rename(project / "playtest")
        found = next(saves, "no change")
    timer.cancel()
    assert found is None
