"""Many small YAML cases, whole process, beside a plain script."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.process import run_harness, run_python


def measure() -> Iterator[tuple[str, float, str]]:
    with TemporaryDirectory() as folder:

        def ours(count: int, *more: str) -> tuple[float, float]:
            options = "--solver", "array-stack", "--format", "csv", *more
            return run_harness(folder, "run", f"{count}.yaml", *options)

        for count in 100_000, 1_000_000:
            options = "--size", "6x6", "--count", count, "--out", f"{count}.yaml"
            run_harness(folder, "generate", "random", *options)
        ours(100_000)  # fills Numba's cache
        plain, _ = run_python(folder, "-P", peers.__file__, "100000.yaml")
        seconds, megabytes = ours(100_000)
        yield (
            f"100,000 cases: plain script ({plain:.1f} s) / run ({seconds:.1f} s)",
            plain / seconds,
            ">= 3",
        )
        yield "the same with --jobs 1", plain / ours(100_000, "--jobs", "1")[0], ""
        yield "100,000 cases: peak megabytes, all processes", megabytes, "< 1024"
        million, megabytes = ours(1_000_000)
        yield f"1,000,000 cases ({megabytes:,.0f} MB) / 100,000 cases", million / seconds, "<= 10"

        run_harness(
            folder, "generate", "loops", "--size", "2001x2001", "--count", 1, "--out", "big.yaml"
        )
        seconds, megabytes = run_harness(folder, "run", "big.yaml", "--solver", "array-stack")
        yield f"a 2,001x2,001 maze ({seconds:.1f} s): peak megabytes", megabytes, "< 1024"
