"""Ctrl-C during a call into C++."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

from carom import _core

T = TypeVar("T")


def interruptible(work: Callable[[_core.Cancel], T]) -> T:
    """Call `work`, and cancel it if a signal's handler raises meanwhile.

    Handlers run only on the main thread, and only between its bytecodes, so that thread waits
    while another does the work.
    """
    cancel = _core.Cancel()
    if threading.current_thread() is not threading.main_thread():
        return work(cancel)

    outcome: Future[T] = Future()

    def attempt() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work(cancel))
            except BaseException as error:
                outcome.set_exception(error)

    try:
        threading.Thread(target=attempt, name="carom").start()
        while not _finished(outcome):
            pass
    except BaseException:
        cancel.set()
        outcome.cancel()
        # Even a second Ctrl-C must not hand back a world that the work still changes.
        while not outcome.done():
            with suppress(BaseException):
                _finished(outcome)
        raise
    return outcome.result()


def _finished(outcome: Future[T]) -> bool:
    """Wait briefly: a signal that reaches another thread does not wake this one."""
    return bool(wait([outcome], 0.05).done)
