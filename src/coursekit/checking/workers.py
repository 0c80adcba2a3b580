"""Runs pages in other processes, so that a block that never ends, or that kills Python, is stopped and named."""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import IO

from coursekit.checking.record import Record
from coursekit.checking.running import Run, Scope
from coursekit.files import ROOT
from coursekit.reading.spans import Problem
from coursekit.reading.tree import Page

# Seconds for one block or one mark. A page's `time_limit` overrides it.
TIME_LIMIT = 60

# Pages run side by side, one per core. Thread pools that compete for those cores spin, and a block takes minutes.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_ENVIRONMENT = {"MPLBACKEND": "agg", **ONE_THREAD}
# Kept between runs, since importing the libraries costs more than most pages do.
_idle: list["subprocess.Popen[bytes]"] = []


def run(page: Page, scope: Scope = Scope.EVERYTHING) -> Record:
    worker = _take_worker()
    assert worker.stdin
    assert worker.stdout
    limit = page.time_limit or TIME_LIMIT
    step, started = Problem(0, "the page"), time.monotonic()
    try:
        _send(worker.stdin, (page, scope, limit))
        while isinstance(message := pickle.load(worker.stdout), tuple):
            step, started = message
    except BaseException as error:
        _stop(worker)
        if not isinstance(error, EOFError):
            raise
        timed_out = time.monotonic() - started >= limit
        fate = f"did not end within the time limit of {limit:g} s" if timed_out else "ended the Python process"
        return Record(errors=[Problem(step.offset, f"{step.message} {fate}")])
    _idle.append(worker)
    assert isinstance(message, Record)
    return message


def run_all(pages: Iterable[Page], scope: Scope = Scope.EVERYTHING) -> Iterator[Record]:
    """One page per core at a time; the records come in order."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        yield from threads.map(partial(run, scope=scope), pages)


@atexit.register
def stop_all() -> None:
    """The next run imports the library anew."""
    while _idle:
        _stop(_idle.pop())


def _take_worker() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        return _idle.pop()
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT, env=os.environ | _ENVIRONMENT
    )


def _stop(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with worker:
        pass


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    # The pipes move off the standard streams, which a page's code may use.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)

    def announce(limit: float, step: Problem) -> None:
        _send(replies, (step, time.monotonic()))
        # A watchdog outside the interpreter: no `except` and no long C call can hold it up.
        faulthandler.dump_traceback_later(limit, exit=True, file=nowhere)

    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            page, scope, limit = pickle.load(requests)
            record = Run(page, scope, partial(announce, limit)).record()
            faulthandler.cancel_dump_traceback_later()
            _send(replies, record)


if __name__ == "__main__":
    _serve()
