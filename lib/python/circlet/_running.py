"""Runs the library so that Ctrl-C works at once, and passes on its warnings."""

import os
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from circlet._native import Stop

Result = TypeVar("Result")
_MOST_NOTES = 5


class ResultWarning(UserWarning):
    """A reason to doubt a result."""


class ReadingWarning(UserWarning):
    """How an input was read, or what was passed over in it."""


def _start_afresh() -> None:
    global _background
    _background = ThreadPoolExecutor(thread_name_prefix="circlet")


_background: ThreadPoolExecutor
_start_afresh()
# A forked child has none of its parent's threads.
os.register_at_fork(after_in_child=_start_afresh)


def interruptibly(work: Callable[[Stop], Result]) -> Result:
    """Returns `work(stop)`.

    Python handles signals only on its main thread, and only between its own instructions. So that
    thread waits while another works. On an interrupt it asks for a stop, and does not wait for it.
    """
    stop = Stop()
    if threading.current_thread() is not threading.main_thread():
        return work(stop)
    try:
        future = _background.submit(work, stop)
        # A signal that another thread receives does not end the wait.
        while not wait([future], timeout=0.02).done:
            pass
    except BaseException:
        stop.request()
        raise
    return future.result()


def warn_of(summary: dict[str, Any], stacklevel: int) -> None:
    """`stacklevel` is as the caller would give it to `warnings.warn`."""
    notes = summary.get("notes", [])
    if len(notes) > _MOST_NOTES:
        notes = [*notes[:_MOST_NOTES], 'there are more notes; summary["notes"] lists them all']
    for note in notes:
        warnings.warn(note, ReadingWarning, stacklevel + 1)
    for warning in summary.get("warnings", []):
        warnings.warn(warning, ResultWarning, stacklevel + 1)
