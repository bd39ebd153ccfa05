import pytest
from support import BFS, THREE_CASES


@pytest.fixture
def mine(project):
    project.write("harness.yaml", "cases: c.yaml\nsolvers: {mine: mine.py:solve}")
    project.write("c.yaml", THREE_CASES)
    project.write("mine.py", BFS)
    return project
