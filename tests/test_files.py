import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from support import THREE_CASES

from harness.files import lock_for


def test_a_run_leaves_no_lock_file_and_clears_those_of_killed_runs(project):
    project.write("c.yaml", THREE_CASES)
    folder = project.write("temporary/maze-harness-0123.lock", "").parent
    options = "c.yaml", "--solver", "bfs", "--accept", "--format", "csv"
    project.harness("run", *options, env={"TMPDIR": str(folder)})
    assert not list(folder.iterdir())


def test_a_lock_has_one_holder_although_its_file_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    holders = []

    def hold(number):
        (lock := lock_for(tmp_path / "file")).acquire(poll_interval=0.0001)
        holders.append(number)
        time.sleep(0.0002)
        seen = holders.copy()
        holders.remove(number)
        lock.release()
        return seen == [number]

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(hold, range(200)))
    assert not list(tmp_path.iterdir())
