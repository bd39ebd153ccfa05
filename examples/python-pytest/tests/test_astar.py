from astar import find_path

import harness


def test_it_finds_a_shortest_path_through_every_level() -> None:
    harness.check(find_path, "levels.yaml")
