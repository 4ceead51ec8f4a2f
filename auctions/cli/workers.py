"""From `--jobs` and `--scheduler` to workers."""

import os
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import click

from .console import say

if TYPE_CHECKING:
    from ..workers import Workers


def start_workers(
    jobs: int | None, scheduler: str | None, tasks: int
) -> "AbstractContextManager[Workers]":
    """With neither option, a process for each core."""
    from ..workers import cluster, pool

    if jobs and scheduler:
        raise click.UsageError("a Dask cluster has its own workers: leave out --jobs")
    return (
        cluster(scheduler, say) if scheduler else pool(min(jobs or os.cpu_count() or 1, tasks or 1))
    )
