from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.drawing import screen
from harness.drawing.scene import NUMBERS_KEY, Scene
from harness.errors import InputError
from harness.files import replacing, shown, writing
from harness.formats.load import BUILTIN
from harness.model.case import Case
from harness.project.selection import filter_cases
from harness.running.evidence import Wanted
from harness.session import Session
from harness.solvers.solver import Solver
from harness.wording import one_line

_MOST_STEPS, _MOST_REPLAYS, _CANDIDATES = 300_000, 50, 10
_PICTURES = (".svg", ".png", ".gif")


def show(
    case: Annotated[
        str, typer.Argument(metavar="CASE", help="A case's name, FILE::NAME, or a file.")
    ],
    solver: opt.Solvers = None,
    animate: Annotated[bool, typer.Option("--animate", help="Play the walk.")] = False,
    numbers: Annotated[bool, typer.Option("--numbers", help=f"{NUMBERS_KEY}.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A picture: .svg, .png, or .gif to move.")
    ] = None,
    config: opt.Config = None,
    patterns: opt.Patterns = None,
    tags: opt.Tags = None,
    promise: opt.Promise = None,
    problem: opt.Problem = None,
    declare: opt.Declare = None,
    rules: opt.Rules = opt.NO_RULES,
    timeout: opt.Timeout = None,
    oracle: opt.Oracle = "auto",
) -> None:
    """Draw a case, and each solver's walk through it."""
    if declare and not solver:
        raise InputError("`--declare` applies to the solver given with `--solver`. Add one.")
    with open_session(locals(), jobs=1, on_stderr=True) as session:
        solvers = [session.solver(name) for name in dict.fromkeys(solver or [])]
        if out and len(solvers) > 1:
            raise InputError("A picture shows one solver.\nName one, or leave out `--out`.")
        found = _named(case, lambda sources: session.cases(sources, patterns, tags, solvers))
        series = _one_series(found, case)
        if out:
            _check_picture(out, series[0], animate)
        scenes = _scenes(session, series, solvers)

    names = [case.rpartition("::")[2], *(patterns or [])]
    scenes = [
        scene for scene in scenes if scene.case.earlier and scene.case.name in names
    ] or scenes
    if out:
        scenes = [next(filter(_has_failed, scenes), scenes[-1])]
        _write_picture(scenes[0], out, numbers)
    for scene in scenes:
        console.say(scene.title, "bold")
        if scene.case.description and scene is scenes[0]:
            console.say(scene.case.description.strip())
        failed = _has_failed(scene)
        console.say(f"{'FAIL ' if failed else ''}{scene.outcome}", "bold red" if failed else "")
        if out:
            console.say(f"Wrote {shown(out)}.")
            return
        if animate and scene.steps:
            screen.play(scene, numbers)
        screen.print_still(scene, numbers)


def _has_failed(scene: Scene) -> bool:
    return bool(scene.result and scene.result.passed is False)


def _named(typed: str, load: Callable[[Sequence[str]], list[Case]]) -> list[Case]:
    """A file comes first, then a name in the current case list, then a folder or a glob."""
    source, _, name = typed.partition("::")
    if not (source.partition("/")[0] == BUILTIN or Path(source).is_file()):
        listed = load([])
        try:
            return filter_cases(listed, [typed], [])
        except InputError:
            if not (set(source) & set("./\\") or source in map(str, Path().iterdir())):
                raise
    return filter_cases(load([source]), [name] if name else [], [])


def _one_series(cases: list[Case], typed: str) -> list[Case]:
    if len(cases) == len(cases[-1].earlier) + 1:
        return cases
    cases = [case for case in cases if not case.earlier]
    names = [one_line(f"  {case.suite}::{case.name}") for case in cases[:_CANDIDATES]]
    if len(cases) > _CANDIDATES:
        names.append(f"  and {len(cases) - _CANDIDATES:,} more")
    remedy = "Name one of them, or choose it with `-k NAME`."
    raise InputError(f"`{typed}` is {len(cases):,} cases, and `show` draws one.", *names, remedy)


def _scenes(session: Session, cases: Sequence[Case], solvers: Sequence[Solver]) -> list[Scene]:
    if not solvers:
        oracle = session.oracle_for([case.maze for case in cases])
        return [Scene(case, oracle.shortest_path(case.maze)) for case in cases]
    report = session.report(session.run(cases, solvers))
    rows = report.run.results
    session.gather(report, Wanted(rows, [(row, _MOST_STEPS) for row in rows[:_MOST_REPLAYS]]))
    return list(map(report.scene, rows))


def _check_picture(out: Path, case: Case, animate: bool) -> None:
    suffix = out.suffix.lower()
    if suffix not in _PICTURES:
        raise InputError(f"{shown(out)}: a picture's name ends in .svg, .png or .gif.")
    if animate and suffix != ".gif":
        raise InputError(f"{shown(out)}: only a GIF moves.\nName a .gif, or leave out `--animate`.")
    if out.is_file() and _holds_a_maze(out, case):
        raise InputError(f"{shown(out)}: this file holds a maze.\nChoose another `--out`.")


def _holds_a_maze(file: Path, case: Case) -> bool:
    """The case's own file, or one that would serve as a map."""
    from harness.formats.images import may_be_a_map

    if Path(case.file).is_file() and file.samefile(case.file):
        return True
    if file.suffix.lower() == ".svg":  # which a case would read as rows of text
        return file.read_bytes().lstrip()[:1] not in (b"<", b"")
    return may_be_a_map(file)


def _write_picture(scene: Scene, out: Path, numbers: bool) -> None:
    from harness.drawing import layout, raster, svg

    suffix = out.suffix.lower()
    encode = {".svg": svg.svg_bytes, ".png": raster.png_bytes, ".gif": raster.gif_bytes}[suffix]
    picture = encode(layout.Picture(scene, numbers, moving=suffix == ".gif"))
    with writing(out), replacing(out) as draft:
        draft.write_bytes(picture)
