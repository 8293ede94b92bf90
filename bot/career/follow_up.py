"""The daily message's one question about an application that has gone quiet."""

from datetime import date, datetime, timedelta

from bot.career.history import in_order
from bot.career.timeline.listing import name_of
from bot.career.timeline.news import OPEN
from bot.chat import Text, listing, say
from memory.patterns.career import APPLICATIONS
from memory.store import Tx
from memory.store.people.learners import Learner

QUIET = timedelta(weeks=2)


def quiet_applications(tx: Tx, learner: Learner, today: date, last_sent: datetime | None) -> Text:
    """Those that fell quiet since the last message, so that a day without one loses none."""
    since = last_sent.astimezone(learner.tz).date() if last_sent else date.min
    quiet = [
        each
        for each in in_order(APPLICATIONS.by_id(tx, learner.id))
        if each.stage in OPEN
        and each.moved_at
        and since < each.moved_at.astimezone(learner.tz).date() + QUIET <= today
    ]
    if not quiet:
        return ()
    return say(
        "Any news of **{names}**? After two quiet weeks, a short note to ask is normal. Update me with "
        "`/applied`.",
        names=listing(map(name_of, quiet)),
    )
