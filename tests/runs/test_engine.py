"""The run mechanism, on a job that adds up squares."""

from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from apps.corpus.locks import Lock
from apps.regions.models import Country
from apps.runs import engine, services, tasks
from apps.runs.jobs import Job, jobs
from apps.runs.models import Run, Stage
from apps.runs.services import RunRequest, start
from apps.science.errors import Refusal
from tests.exports import finish


class Squares(Job):
    name = "squares"
    effort = (0, 1, 0)

    def __init__(self):
        self.executed = []
        self.during_part = self.during_combine = lambda work: None

    def plan(self, work):
        return [1, 2, 3]

    def execute_part(self, work, part):
        self.executed.append(part)
        self.during_part(work)
        work.output.write(b"%d" % part**2)

    def combine(self, work):
        Country(code="ZZ", name="Published", latitude=0, longitude=0).save()
        self.during_combine(work)
        return {"squares": [int(output.read()) for output in work.outputs(Stage.PART)]}


@pytest.fixture
def job(monkeypatch):
    monkeypatch.setitem(jobs(), "squares", Squares())
    return jobs()["squares"]


@pytest.fixture
def run(job, corpus):
    return start(RunRequest(job, corpus, {}), by=None)


@pytest.fixture
def elsewhere(db):
    """Takes a lock from another connection, as another process would."""
    other = connections.create_connection("default")

    def hold(lock, row_id, function="pg_advisory_lock"):
        other.cursor().execute(f"SELECT {function}(%s::bigint)", [lock << 56 | row_id])

    yield hold
    other.close()


def published():
    return Country.objects.filter(code="ZZ").exists()


def fail_with(error):
    def fail(work):
        raise error

    return fail


def plan_only(run):
    engine.advance(run.pk, lambda parts: None, only=Stage.PLAN)
    return list(run.steps.filter(stage=Stage.PART))


def test_a_task_delivered_twice_does_its_work_once(job, run):
    told = []
    engine.advance(run.pk, told.append)
    assert finish(run).summary == {"squares": [1, 4, 9]}
    assert (job.executed, told, run.progress, run.steps.count()) == ([1, 2, 3], [3], 1, 0)


def test_equal_requests_share_a_run_and_others_do_not(job, run, corpus):
    assert start(RunRequest(job, corpus, {}), by=None) == run
    assert start(RunRequest(job, corpus, {"until": 2020}), by=None) != run
    assert start(RunRequest(job, corpus, {}, {"seed": 1}), by=None) != run


def test_an_older_result_stands_in_until_it_is_replaced(job, run, corpus):
    finish(run)
    corpus.version += 1
    request = RunRequest(job, corpus, {})
    newer = start(request, by=None)
    assert request.latest_result() == run != newer
    assert finish(newer) == request.latest_result()


def test_a_part_held_elsewhere_is_left_alone_until_its_holder_dies(job, run, elsewhere):
    first = plan_only(run)[0]
    elsewhere(Lock.STEP, first.pk)
    assert (finish(run).state, job.executed, run.percent) == ("running", [2, 3], 67)
    elsewhere(Lock.STEP, first.pk, "pg_advisory_unlock")
    assert finish(run).summary == {"squares": [1, 4, 9]}


def test_a_step_that_keeps_killing_its_process_fails_the_run(job, run):
    job.during_part = fail_with(SystemExit)
    for _ in range(engine.MOST_ATTEMPTS):
        with pytest.raises(SystemExit):
            finish(run)
    assert (finish(run).state, run.refused) == ("failed", False)
    assert "cut off" in run.message


def test_a_refusal_is_shown_and_a_crash_is_not(job, run):
    job.during_combine = fail_with(Refusal("Too few papers."))
    assert (finish(run).message, run.refused, published()) == ("Too few papers.", True, False)
    job.during_combine = fail_with(KeyError("a secret"))
    run = finish(services.retry(run))
    assert (run.state, run.refused, published()) == ("failed", False, False)
    assert "secret" not in run.message


def test_a_cancelled_run_stops_and_can_be_retried(job, run):
    job.during_part = lambda work: services.cancel(work.run)
    assert (finish(run).state, job.executed, published()) == ("cancelled", [1], False)
    job.during_part = lambda work: None
    assert finish(services.retry(run)).summary == {"squares": [1, 4, 9]}


def test_a_step_of_an_earlier_attempt_cannot_publish(job, run):
    def restart_once(work):
        job.during_part = lambda work: None
        services.retry(services.cancel(work.run))

    job.during_part = restart_once
    assert finish(run).summary == {"squares": [1, 4, 9]}
    assert job.executed == [1, 1, 2, 3]


def test_the_sweep_sends_again_only_what_nobody_is_executing(run, elsewhere, monkeypatch):
    sent = []
    monkeypatch.setattr(tasks.advance, "delay", sent.append)
    elsewhere(Lock.STEP, plan_only(run)[0].pk)
    tasks.sweep()
    assert sent == [run.pk, run.pk]


def test_the_sweep_fails_a_run_whose_command_has_died(job, corpus, elsewhere):
    living, dead = (
        start(RunRequest(job, corpus, {"n": n}), by=None, on_workers=False) for n in "ab"
    )
    Run.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    elsewhere(Lock.COMMAND, living.pk, "pg_advisory_lock_shared")
    tasks.sweep()
    assert dict(Run.objects.values_list("pk", "state")) == {living.pk: "queued", dead.pk: "failed"}
