"""What a release stored opens whole in this one. Nothing in `data/project-*` may be edited."""

import re
import shutil
from functools import partial

import pandas as pd
import pytest
from support import ROOT


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/data/project-*")), ids=lambda p: p.name)
def test_a_stored_project_gives_its_stored_rows(project, stored):
    shutil.copytree(stored, project.path, dirs_exist_ok=True)
    for results in "results.csv", "results.json", "baseline.csv":
        shutil.copy(f"reports/{results}", f"old-{results}")
    shown = project.harness("run", "--format", "csv,json").stdout
    assert re.search(r"\nAgainst baseline.csv: \d+ known failures.\n", shown)
    project.pytest()
    project.harness("run", "--accept", "--format", "csv,json")
    for results in "results.csv", "results.json", "baseline.csv":
        read = pd.read_json if results.endswith("json") else partial(pd.read_csv, dtype=str)
        old = read(f"old-{results}")
        assert read(f"reports/{results}")[old.columns].equals(old)
        project.harness("compare", f"old-{results}", "reports/results.csv")
    if (summary := stored / "reports/summary.csv").exists():
        old = project.results(summary)
        assert project.results("reports/summary.csv")[old.columns].equals(old)
