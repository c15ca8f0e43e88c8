"""Answering later: the work is done on a thread, and then its message is filled in.

A request cannot note the work in the database, where SQLite would make it wait for any other
writer. So each job is a file. If its process dies, the beat finds the file and finishes the job.
A finished job leaves its file empty, which turns away a replay for as long as one could come.
"""

import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connections
from pydantic import BaseModel, ValidationError

from warroom.core.errors import Refusal
from warroom.discord import rest
from warroom.discord.buttons import origin
from warroom.discord.interactions.replies import Reply
from warroom.discord.interactions.writes import Write, carry_out
from warroom.notices.discord import Json

MOST_WAITING = 200  # in one process
ABANDONED_AFTER = 15  # seconds, like the rest
LATE_AFTER = 120
TOKEN_LASTS = 15 * 60
PAUSES = (0.25, 1, 2, 4)  # between tries at a message. After these the beat takes over.
_LONGEST_PAUSE = 10

logger = logging.getLogger(__name__)
_pool = ThreadPoolExecutor(6, thread_name_prefix="discord")
_running: set[str] = set()


class Job(BaseModel):
    id: str  # the interaction's
    application_id: str
    token: str
    user_id: str
    origin: str
    at: float
    write: Write | None = None
    message: Json | None = None  # once it is known
    has_said_to_wait: bool = False

    @property
    def path(self) -> Path:
        return folder() / f"{self.id}.job"


def folder() -> Path:
    path: Path = settings.DATA_DIR / "discord"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def is_new(job: Job) -> bool:
    """Keeps the job, unless this is a replay of one."""
    if len(_running) >= MOST_WAITING:
        raise Refusal("busy", "The site has too much to do. Try again in a minute.")
    try:
        with job.path.open("x", encoding="utf-8") as file:
            file.write(job.model_dump_json())
    except FileExistsError:
        return False
    except OSError as error:  # the receipt still stops it from acting twice
        logger.warning("Could not keep an interaction from Discord: %s", error)
    return True


def start(job: Job, read: Callable[[], Reply] | None = None) -> None:
    """`read` is for a job with no write."""
    _running.add(job.id)
    on_a_thread(lambda: _finish(job, read))


def on_a_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        except Exception:
            logger.exception("An interaction from Discord failed")
        finally:
            connections.close_all()

    _pool.submit(run)


def finish_abandoned() -> None:
    """For the beat. Doing a job twice is safe, as the second time gets the first one's receipt."""
    for path in folder().glob("*.job") if settings.DISCORD_BOT else ():
        with suppress(FileNotFoundError, ValidationError):
            idle = time.time() - path.stat().st_mtime
            if idle > TOKEN_LASTS:
                path.unlink()
            elif idle > ABANDONED_AFTER and path.stem not in _running and path.stat().st_size:
                job = Job.model_validate_json(path.read_bytes())
                path.touch()
                start(job)


def _finish(job: Job, read: Callable[[], Reply] | None) -> None:
    origin.set(job.origin)
    try:
        if job.message is None:
            reply = _reply(job, read)
            if not reply.is_final and time.time() - job.at < TOKEN_LASTS:
                _leave_to_the_beat(job, reply)
                return
            job.message = reply.message()
            _keep(job, job.model_dump_json())
        if (wait := _fill_in(job, job.message)) is None:
            _keep(job, "")
        else:
            os.utime(job.path, (time.time() + wait,) * 2)
    finally:
        _running.discard(job.id)


def _leave_to_the_beat(job: Job, for_now: Reply) -> None:
    """Its next look does the job again, and so learns what has come of it."""
    if not job.has_said_to_wait:
        job.has_said_to_wait = _fill_in(job, for_now.message()) is None
        _keep(job, job.model_dump_json())
    os.utime(job.path, (time.time() - ABANDONED_AFTER,) * 2)


def _reply(job: Job, read: Callable[[], Reply] | None) -> Reply:
    try:
        if job.write:
            is_late = time.time() - job.at > LATE_AFTER
            return carry_out(job.write, job.id, job.user_id, is_late=is_late)
        return read() if read else Reply.saying("The site was restarted. Ask again.")
    except Refusal as refusal:
        return Reply.saying(refusal.message)
    except Exception as error:
        logger.exception("An interaction from Discord failed")
        cause = "was too busy" if isinstance(error, OperationalError) else "had a fault"
        return Reply.saying(f"The site {cause}. See whether it was done before you try again.")


def _fill_in(job: Job, message: Json) -> float | None:
    """The seconds until it is worth another try, or None. An edit is safe to repeat."""
    for pause in (*PAUSES, None):
        if time.time() - job.at > TOKEN_LASTS:
            return None
        answer = rest.fill_in(job.application_id, job.token, message)
        # Discord knows no such message until it has read the answer that deferred it.
        is_early = answer.status == 404 and pause is not None
        if answer.fate in ("sent", "refused", "gone") and not is_early:
            if answer.problem:
                logger.warning("Could not answer an interaction: %s", answer.problem)
            return None
        if pause is None or answer.wait > _LONGEST_PAUSE:
            break
        time.sleep(max(pause, answer.wait))
    return answer.wait


def _keep(job: Job, text: str) -> None:
    with suppress(OSError):
        draft = job.path.with_suffix(f".{os.getpid()}")
        draft.write_text(text, encoding="utf-8")
        draft.replace(job.path)
