"""One file, judged as its author would: with at most a `promise` and a `problem` given."""

import json
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from harness.errors import HarnessFault, InputError
from harness.project.choices import Choices
from harness.session import Session

_SHORT_TIMEOUT, _ROUNDS_OF_ADVICE = 2, 3
Label = dict[str, Any]


def outcome_of(label: Label, code: bytes) -> tuple[str, str]:
    is_sound = label["label"] == "sound"
    verdict, words, advice = _judged(label, code, {}, wants_advice=not is_sound)
    if verdict == "refused":
        return "refusal", words
    if is_sound or verdict == "passed":
        return {(True, "failed"): "false alarm", (False, "passed"): "false pass"}.get(
            (is_sound, verdict), "true verdict"
        ), words
    followed: dict[str, Any] = {}
    for _ in range(_ROUNDS_OF_ADVICE):
        if advice:
            followed |= advice
            verdict, after, advice = _judged(label, code, followed, wants_advice=True)
            if verdict == "passed":
                return "pass after advice", after
    return "true verdict", words


def outcome_of_slip(label: Label, code: bytes, slip: Label) -> tuple[str, str]:
    lines = code.splitlines(keepends=True)
    place = slip["line"] - 1
    lines[place] = lines[place].replace(slip["old"].encode(), slip["new"].encode(), 1)
    assert b"".join(lines) != code
    verdict, words, _ = _judged(label, b"".join(lines), {}, wants_advice=False)
    words = f"{slip['kind']}, line {slip['line']}: {words}"
    if verdict != "passed":
        return "caught" if verdict == "failed" else "refused", words
    stated = {"length": "counts cells", "reversed": "from the goal"}.get(slip["kind"])
    is_stated = stated and (stated in words or "no path was checked" in words)
    return "forgiven aloud" if is_stated and "problem" not in label else "missed", words


def _judged(
    label: Label, code: bytes, more: dict[str, Any], wants_advice: bool
) -> tuple[str, str, dict[str, Any]]:
    """The verdict, what was said of it, and the lines that its advice would add."""
    given = {key: label[key] for key in ("promise", "problem") if key in label}
    with TemporaryDirectory() as folder, chdir(folder):
        Path(label["file"]).write_bytes(code)
        if "allows" in label:  # its own task, as a problem that says only which mazes there are
            Path("task.yaml").write_text(json.dumps(label["allows"]))
            given["problem"] = "task.yaml"
        is_sound = label["label"] == "sound" and sha256(code).hexdigest() == label["sha256"]
        timeout = None if is_sound else _SHORT_TIMEOUT  # only so that hangs cost less
        choices = Choices(declarations=given | more, timeout=timeout, jobs=1)
        with Session(choices, say=lambda note: None) as session:
            try:
                solvers = session.solvers([label["file"]])
                report = session.report(session.run(session.cases(solvers=solvers), solvers))
            except (InputError, HarnessFault) as error:
                return "refused", " ".join(str(error).partition("Say how")[0].split())[-400:], {}
            failures = report.gate.failures
            advice = session.advise(report.run) if wants_advice else []
    lines = {k: yaml.load(v, yaml.BaseLoader) for each in advice for k, v in each.values.items()}
    first = [f"{change.row.case}: {change.why}" for change in failures[:1]]
    words = " | ".join([*(s.fit for s in solvers), report.headline(), *first])
    return "failed" if failures else "passed", words, lines
