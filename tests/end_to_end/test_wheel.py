import zipfile

from hatchling.builders.wheel import WheelBuilder
from support import ROOT


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_carries_all_that_a_run_needs(project):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(project.path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    env = {"PYTHONPATH": str(project.path / "site")}
    where = project.python("-c", "import harness; print(harness.__file__)", env=env).stdout
    assert where.startswith(env["PYTHONPATH"])
    assert "Passed: 8 solvers" in project.harness("run", env=env).stdout
    assert (project.path / "reports/report.html").exists()
    assert files_in(project.path / "site/harness") >= files_in(ROOT / "harness")
