"""The worker's contract. Events put the threads in order, so no test depends on timing."""

import math
import threading

import pytest
import shiboken6

from algorithms.progress import checkpoint
from gui.worker import Worker, jobs_held
from tests.driver import wait_until


class Gate:
    """A place where a job waits until the test lets it go on."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def wait(self):
        self.reached.set()
        assert self.opened.wait(20)

    def hold(self, worker, job):
        """Submit the job, and return once it stands at the gate."""
        worker.submit(job)
        assert self.reached.wait(20)


@pytest.fixture
def gate():
    return Gate()


@pytest.fixture
def heard():
    return []


@pytest.fixture
def worker(application, heard, monkeypatch):
    monkeypatch.setattr("gui.worker._GRACE_SECONDS", math.inf)
    worker = Worker()
    worker.produced.connect(heard.append)
    worker.failed.connect(lambda error: heard.append(repr(error)))
    worker.settled.connect(lambda: heard.append("settled"))
    return worker


def settle(worker, gate):
    gate.opened.set()
    wait_until(lambda: not worker.busy, seconds=20)


def test_a_job_runs_on_another_thread_and_is_heard_on_this_one(worker, gate, heard):
    threads = []
    worker.produced.connect(lambda _: threads.append(threading.get_ident()))
    worker.submit(lambda: [threading.get_ident()])
    assert worker.busy
    settle(worker, gate)
    assert threads == [threading.get_ident()] and heard[0] not in threads


def test_results_and_an_error_come_in_order(worker, gate, heard):
    def job():
        yield from (1, 2)
        raise KeyError("x")

    worker.submit(job)
    settle(worker, gate)
    assert heard == [1, 2, "KeyError('x')", "settled"]


def test_of_the_waiting_jobs_only_the_newest_runs(worker, gate, heard):
    ran = []
    gate.hold(worker, lambda: gate.wait() or [])
    for name in "abc":
        worker.submit(lambda name=name: ran.append(name) or [name])
    settle(worker, gate)
    assert ran == ["c"] and heard == ["c", "settled"]


@pytest.mark.parametrize(("grace", "delivered"), [(math.inf, ["first"]), (0, [])])
def test_a_superseded_job_has_a_while_for_one_result(
    worker, gate, heard, monkeypatch, grace, delivered
):
    def old():
        gate.wait()
        checkpoint()
        yield from ("first", "second")

    monkeypatch.setattr("gui.worker._GRACE_SECONDS", grace)
    gate.hold(worker, old)
    worker.submit(lambda: ["new"])
    settle(worker, gate)
    assert heard == [*delivered, "new", "settled"]


def test_a_superseded_job_that_has_a_result_stops_at_its_next_checkpoint(worker, gate, heard):
    def old():
        yield "preview"
        gate.wait()
        checkpoint()
        yield "exact"

    gate.hold(worker, old)
    worker.submit(lambda: ["new"])
    settle(worker, gate)
    assert heard == ["preview", "new", "settled"]


def test_discarding_stops_the_running_job_and_skips_the_waiting_one(worker, gate, heard):
    def job():
        checkpoint(0.25)
        gate.wait()
        checkpoint()
        ran.append("running")
        yield

    ran = []
    gate.hold(worker, job)
    assert worker.progress == 0.25
    worker.submit(lambda: ran.append("waiting") or [])
    worker.discard()
    settle(worker, gate)
    assert not ran and heard == ["settled"]


def test_discarding_drops_what_is_on_its_way_but_no_later_job(worker, gate, heard):
    def job():
        yield "sent already"
        gate.wait()
        raise KeyError("x")

    gate.hold(worker, job)
    worker.discard()
    worker.submit(lambda: ["later"])
    settle(worker, gate)
    assert heard == ["later", "settled"]


def test_finishing_waits_for_the_job_to_stop(worker, gate):
    def job():
        gate.reached.set()
        try:
            while not gate.opened.wait(0.001):
                checkpoint()
        finally:
            stopped.set()
        yield

    stopped = threading.Event()
    gate.hold(worker, job)
    worker.finish()
    has_stopped = stopped.is_set()
    settle(worker, gate)
    assert has_stopped


def test_a_job_may_outlive_its_worker(application, worker, gate, heard):
    def job():
        gate.wait()
        yield "late"
        ended.append(True)

    ended = []
    gate.hold(worker, job)
    shiboken6.delete(worker)
    gate.opened.set()
    wait_until(lambda: ended, seconds=20)
    application.processEvents()
    assert not heard


@pytest.mark.parametrize(("longest", "passes"), [(20, False), (0.001, True)])
def test_a_job_waits_for_a_paint_but_not_for_ever(worker, gate, monkeypatch, longest, passes):
    monkeypatch.setattr("gui.worker._LONGEST_HOLD", longest)
    passed = threading.Event()

    def job():
        gate.wait()
        checkpoint()
        passed.set()
        yield

    gate.hold(worker, job)
    with jobs_held():
        gate.opened.set()
        assert passed.wait(20 if passes else 0.05) == passes
    assert passed.wait(20)
