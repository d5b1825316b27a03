"""Prints each group of benchmarks as a Markdown table."""

import argparse
import compileall
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks import (
    checking,
    classroom,
    command,
    core,
    courses,
    experiments,
    notebook,
    opening,
    page,
    reading,
    site,
    through_page,
)
from benchmarks.timing import Result

GROUPS: list[Callable[[int], Iterable[Result]]] = [
    page.steps,
    page.playback,
    page.clicks,
    opening.first_plot,
    opening.reloads,
    opening.page_switches,
    through_page.page_experiments,
    through_page.page_files,
    page.large_upload,
    notebook.notebook_start,
    notebook.notebook_clicks,
    site.site_start,
    site.site_clicks,
    core.whole_runs,
    core.small_runs,
    core.training,
    core.noisy_training,
    core.verdicts,
    core.repeats,
    core.kernels,
    courses.averaged,
    courses.many_classes,
    courses.ten_folds,
    courses.thousand_runs,
    experiments.fresh_runs,
    experiments.dual_runs,
    experiments.sparse_runs,
    checking.checks,
    reading.reading,
    command.commands,
    command.scale,
    classroom.classroom,
    classroom.class_memory,
]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("only", nargs="*", help="of: " + ", ".join(group.__name__ for group in GROUPS))
parser.add_argument("--seed", type=int, default=2027, help="gives other data")
options = parser.parse_args()
if unknown := set(options.only) - {group.__name__ for group in GROUPS}:
    parser.error(f"no such group: {', '.join(unknown)}")

# As an installation does, and as the peers' libraries have had done.
for package in ("pla_core", "pla_lab"):
    compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)

for group in GROUPS:
    if not options.only or group.__name__ in options.only:
        print(
            f"\n### {group.__name__}\n\n{group.__doc__}\n\n| job | ours | peer | speed-up |\n|---|---|---|---|"
        )
        for row in group(options.seed):
            ratio = f"{row.speed_up:.{2 if row.speed_up < 1 else 1}f}×" if row.speed_up else ""
            print(f"| {row.job} | {row.ours} | {row.peer} | {ratio} |", flush=True)
