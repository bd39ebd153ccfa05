"""The scratch copies of one run. All the processes of a solver share one."""

import tempfile
import threading
from collections import defaultdict
from pathlib import Path

from harness.solvers.scratch import Scratch
from harness.solvers.solver import Solver


class Copies:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._shared: dict[tuple[str, str], Scratch] = {}
        self._locks: dict[tuple[str, str], threading.Lock] = defaultdict(threading.Lock)
        self.built: set[Scratch] = set()

    def shared(self, solver: Solver) -> Scratch:
        if not solver.runs_in_a_copy:
            return Scratch()
        with self._locks[key := (solver.name, solver.folder)]:
            if key not in self._shared:
                self._shared[key] = self.private(solver)
            return self._shared[key]

    def private(self, solver: Solver) -> Scratch:
        """For guesses, which may spoil a file that the solver needs."""
        source, declared = solver.source, solver.declared
        text = " ".join([source.text(), *solver.build, declared.setup, declared.call])
        root = Path(tempfile.mkdtemp(dir=self._folder)).resolve()
        # Only Python can be kept from writing through a link.
        links = source.runs_in_worker and not solver.build
        return Scratch.made(root, [*source.folders(), solver.folder], f" {text}", links)
