"""/forget, and the same for learners who have been away for long."""

import asyncio
from datetime import datetime, timedelta

from bot.privacy import wording
from bot.turn import Args, Chore, Replies, Services, Turn, numbers, send, stale
from memory import codec
from memory.erasure import erase
from memory.store import Tx
from memory.store.engine import safety
from memory.store.people import learners, personal
from memory.store.people.stash import Stash
from memory.store.queue import outbox
from memory.store.queue.outbox import Lane, Owner

EXPIRE = "expire"
CONFIRM_WITHIN = timedelta(hours=1)
WARNING = timedelta(days=14)
_ASKED = Stash("forget", datetime, keep=CONFIRM_WITHIN)


async def forget(turn: Turn, _args: Args) -> Replies:
    return [wording.confirm(await turn.write(lambda tx: _ASKED.set(tx, turn.learner.id, turn.now, turn.now)))]


async def confirmed(turn: Turn, state: str) -> Replies:
    [asked_id] = numbers(state, 1)

    def erase_if_asked(tx: Tx) -> None:
        asked = _ASKED.get(tx, turn.learner.id, asked_id)
        if asked is None or turn.now - asked > CONFIRM_WITHIN:
            raise stale()
        erase(tx, turn.learner.id)

    await turn.write(erase_if_asked)
    await turn.services.scrub()
    copies = await asyncio.to_thread(safety.expiries, folder) if (folder := turn.services.backups) else {}
    return [
        wording.forgotten(
            turn.incoming.account.platform,
            has_hindsight=turn.services.hindsight is not None,
            last_copy_goes=max(copies.values(), default=None),
        )
    ]


async def cancelled(turn: Turn, _state: str) -> Replies:
    await turn.write(lambda tx: _ASKED.drop(tx, turn.learner.id))
    return [wording.kept()]


def warn_the_inactive(tx: Tx, services: Services, now: datetime) -> None:
    """Everyone gets the whole notice, even when expiry has only just been turned on."""
    if not (days := services.limits.policy.expire_after_days):
        return
    notice = min(WARNING, timedelta(days=days) / 2)
    for learner_id, seen_at in personal.last_seen_before(tx, now - timedelta(days=days) + notice):
        owner, key, due = Owner(learner_id), f"{EXPIRE}:{learner_id}:{seen_at.timestamp()}", now + notice
        if outbox.add(
            tx, owner, key=key, kind=EXPIRE, lane=Lane.BACKGROUND, due=due, payload=codec.encode(seen_at)
        ):
            send(tx, owner, wording.expiring(due.date()), key=key, due=now, expires=due)


async def expire(chore: Chore) -> None:
    learner_id, seen_at = chore.entry.learner_id, codec.decode(datetime, chore.entry.payload)

    def erase_if_still_away(tx: Tx) -> None:
        if learner_id and learners.get(tx, learner_id).seen_at == seen_at:
            erase(tx, learner_id)

    if chore.services.limits.policy.expire_after_days:
        await chore.finish(erase_if_still_away)
        await chore.services.scrub()
