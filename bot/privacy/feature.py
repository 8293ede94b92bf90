"""Privacy's rows in the command table."""

from bot.chat import CommandSpec
from bot.privacy import exporting, forgetting, wording
from bot.turn import Args, Command, Feature, Press, Replies, Turn

ALWAYS_ALLOWED = ("privacy", "export", "forget", wording.CONFIRM, wording.CANCEL)


async def _privacy(turn: Turn, _args: Args) -> Replies:
    days = turn.services.limits.policy.expire_after_days
    has_model, has_hindsight = turn.services.model is not None, turn.services.hindsight is not None
    return [wording.policy(has_model=has_model, has_hindsight=has_hindsight, expire_after_days=days)]


FEATURE = Feature(
    title="Your data",
    commands=(
        Command(CommandSpec("privacy", "See what I keep, and who sees it", public=True), _privacy),
        Command(
            CommandSpec("forget", "Erase everything I hold about you"),
            forgetting.forget,
        ),
    ),
    presses=(Press(wording.CONFIRM, forgetting.confirmed), Press(wording.CANCEL, forgetting.cancelled)),
    chores={forgetting.EXPIRE: forgetting.expire},
    exports={"data": exporting.data, "files": exporting.files},
)
