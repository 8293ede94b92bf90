"""What /why shows after a hint: what was seen, the patterns that were found, and the rule that chose it."""

from collections.abc import Mapping

from bot.chat import Text, count, listing, say
from bot.code.hints import ladder
from bot.code.hints import wording as hints
from bot.code.hints.lessons import lesson
from bot.code.tutoring.advice import Advice
from bot.diagnosis.mistakes.kinds import Basis
from bot.diagnosis.report import Diagnosis

_BASES: Mapping[Basis, str] = {
    Basis.READING: "That can be read from the code itself.",
    Basis.RUNNING: "That is how your code behaved when I ran it.",
    Basis.REPAIR: "I found a small change of that kind, and a fresh run showed that it works.",
    Basis.PARTIAL_REPAIR: "A change of that kind mends this input, though something else is wrong as well.",
}
_SEVERITIES = {
    "slip": "a small slip",
    "gap": "a gap in the plan",
    "misconception": "an idea worth a closer look",
}


def behind(advice: Advice, diagnosis: Diagnosis) -> Text:
    text = say("# Why this hint\n**What I saw**") + (
        hints.observation(diagnosis) or hints.headline(diagnosis)
    )
    return (
        text
        + say("**What I make of it**")
        + _reading(advice, diagnosis)
        + say("**The rule**")
        + _rule(advice)
    )


def _reading(advice: Advice, diagnosis: Diagnosis) -> Text:
    text = say("- I am not sure of the cause, so I said only what I saw.")
    if finding := diagnosis.finding:
        taught = lesson(finding.mistake)
        severity, basis = _SEVERITIES[taught.severity], _BASES[finding.basis]
        text = say("- {title}: {severity}. {basis}", title=taught.title, severity=severity, basis=basis)
    for each in advice.habit.occasions[:5] if advice.habit else ():
        text += say(
            "- Before: {title} in {place}, on {day.day} {day:%B}.",
            title=lesson(each.slip.mistake).title.lower(),
            place=hints.place_of(each),
            day=each.slip.at,
        )
    return text if advice.habit else text + say("- Nothing recent from related problems bears on it.")


def _rule(advice: Advice) -> Text:
    effort, rung = advice.effort, advice.rung
    if effort.level == 0:
        text = say("- This differs from what came just before, so the hints start low.")
        if effort.attempts == 1:
            text = say("- This is your first attempt, so the hints start low.")
    elif advice.gained:
        text = say("- More inputs work now, but this one fails as before, so I did not start again.")
    else:
        text = say(
            "- You are at the same point after {attempts} and a level {level} hint, so I went up.",
            attempts=count(effort.streak, "attempt"),
            level=min(effort.level, ladder.EXAMPLE),
        )
    if rung.skipped:
        text += say(
            "- I skipped level {levels}, which has seldom helped you.", levels=listing(map(str, rung.skipped))
        )
    if rung.already_seen:
        text += say("- I passed over what I had already told you on this problem.")
    if rung.level > ladder.EXAMPLE:
        instead = "pointed you back to the same idea" if advice.gained else "offered another way forward"
        return text + say("- All four levels are used, so I {instead}.", instead=instead)
    return text + say("- That makes it level {level} of 4.", level=rung.level)
