"""Background jobs."""

import threading

import shiboken6

from gui.worker import Worker
from tests.driver import wait_until


def test_a_job_may_outlive_its_worker(application):
    def job():
        started.set()
        deleted.wait()
        yield "late"
        ended.append(True)

    started, deleted, ended, heard = threading.Event(), threading.Event(), [], []
    worker = Worker()
    worker.produced.connect(heard.append)
    worker.submit(job)
    started.wait()
    shiboken6.delete(worker)
    deleted.set()
    wait_until(lambda: ended, seconds=20)
    application.processEvents()
    assert not heard
