"""How often other people's solvers get a true verdict from `run --solver FILE`.

labels.jsonl says where each file is published, what is true of it, and which slips to plant in it.
FITTING_CORPUS names a folder that holds each as `ID/FILE`. FITTING_ONLY is a pattern for
`SET/ID`, such as `unseen/` or `/py-`.
"""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.fitting.trial import outcome_of, outcome_of_slip

LABELS = Path(__file__).with_name("labels.jsonl")


def measure() -> Iterator[tuple[str, float, str]]:
    if not (folder := os.environ.get("FITTING_CORPUS")):
        print("  skipped: FITTING_CORPUS does not name a folder of the files in labels.jsonl")
        return
    labels = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()]
    wanted = re.compile(os.environ.get("FITTING_ONLY", ""))
    for name in "seen", "unseen":
        chosen = [x for x in labels if x["set"] == name and wanted.search(f"{name}/{x['id']}")]
        if chosen:
            yield from _measured(name, [(x, _code_of(x, Path(folder))) for x in chosen])


def _code_of(label: dict[str, Any], folder: Path) -> bytes:
    code = (folder / label["id"] / label["file"]).read_bytes()
    if hashlib.sha256(code).hexdigest() != label["sha256"]:
        raise ValueError(f"{label['id']} is not the file that was labelled")
    return code


def _measured(name: str, files: list[tuple[dict[str, Any], bytes]]) -> Iterator[Any]:
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(outcome_of, *zip(*files, strict=True)))
        # A slip shows nothing in a file that does not pass without it.
        slips = [
            (label, code, slip)
            for (label, code), (outcome, _) in zip(files, outcomes, strict=True)
            for slip in label.get("slips", ())
            if outcome == "true verdict" and not os.environ.get("FITTING_NO_SLIPS")
        ]
        slipped = list(pool.map(outcome_of_slip, *zip(*slips, strict=True))) if slips else []
    for (label, *_), (outcome, words) in zip([*files, *slips], [*outcomes, *slipped], strict=True):
        if outcome not in ("true verdict", "caught") or os.environ.get("FITTING_VERBOSE"):
            print(f"    {label['id']}: {outcome}: {words}")
    counts = Counter(outcome for outcome, _ in outcomes + slipped)
    share = 100 * counts["true verdict"] / len(files)
    yield f"{name}: true verdicts, as a percentage of {len(files)} files", share, ">= 90"
    for outcome in "refusal", "false alarm", "false pass", "pass after advice":
        yield f"{name}: {outcome}", counts[outcome], "0" * ("pass" in outcome)
    for outcome in "caught", "refused", "forgiven aloud", "missed":
        yield (
            f"{name}: of {len(slips)} slips, {outcome}",
            counts[outcome],
            "0" * (outcome == "missed"),
        )
