"""What is said when a project, a claim or an application is noted."""

from collections.abc import Collection, Mapping, Sequence

from bot.career import buttons
from bot.career.catalog.context import Stance
from bot.career.skills import wording as skills_wording
from bot.career.skills.confidence import Standings
from bot.career.timeline import listing as entries
from bot.career.timeline.news import News, Stage
from bot.career.timeline.size import Size
from bot.chat import Refusal, Reply, Text, Tone, count, listing, say
from bot.turn import button, do
from memory.events import ProjectAdded
from memory.patterns.career import Application

_SIZE_NOTES: Mapping[str, str] = {
    Size.TRIVIAL: "It reads as a first step, so it counts for a little. Build on it, and tell me again.",
    Size.ORDINARY: "Users, tests and measured results make it count for more. Add any more with Correct.",
    Size.SUBSTANTIAL: "It reads as substantial work, so it counts for a lot.",
}
_STAGE_NOTES: Mapping[str, str] = {
    Stage.APPLIED: "Good luck. Tell me when you hear back.",
    Stage.SHORTLISTED: "That's a good sign.",
    Stage.INTERVIEW: "Well done. Be ready to talk through one project in depth.",
    Stage.OFFER: "Congratulations!",
    Stage.REJECTED: "I'm sorry. That happens to everyone who applies.",
    Stage.WITHDRAWN: "It won't count for or against you.",
}


def which_project() -> Refusal:
    text = say(
        """Tell me what you built, such as `/project Bus tracker: a Flask API, used by 40 students`.
        You can also send its README, its source files or a zip with `/project`."""
    )
    return Refusal("no_project", text, buttons.ADD_PROJECT)


def which_month(typed: str) -> Refusal:
    text = say(
        "I can't read **{typed:.40}** as a date. Give a month and a year, such as March 2026.", typed=typed
    )
    return Refusal("bad_date", text)


def project_added(
    project: ProjectAdded, implied: Collection[str], quotes: Mapping[str, str], seq: int, *, updated: bool
) -> Reply:
    text = say("{verb} **{title}**.", verb="Updated" if updated else "Added", title=project.title)
    if project.skills:
        also = sorted(set(implied) - set(project.skills), key=str.casefold)
        through = (
            f", and through {'it' if len(project.skills) == 1 else 'them'} {listing(also)}" if also else ""
        )
        text += say("It shows **{skills}**{through}.", skills=listing(project.skills), through=through)
        text += _quoted(quotes) + say("~ {note}", note=_SIZE_NOTES[project.size])
    else:
        text += say("I found no skill in it. Press Correct and name the tools or methods that you used.")
    correct = button("Correct", buttons.EDIT_PROJECT.id, project.entry, action="edit")
    data = {"title": project.title, "skills": list(project.skills), "size": str(project.size)}
    return Reply("project", text, buttons.distinct(buttons.MY_SKILLS, correct, entries.undo(seq)), data=data)


def project_evidence(project: ProjectAdded, quotes: Mapping[str, str]) -> Text:
    return say(
        """I counted **{title}** as {size}. Users, tests, results and a lot of code make it count for more.
        Its skills are those named in your text or imported by your code: {skills}.""",
        title=project.title,
        size=entries.SIZES[project.size],
        skills=listing(skill for skill in project.skills if skill not in quotes) or "none",
    ) + _quoted(quotes)


def which_skills() -> Refusal:
    text = say("Name the skills, such as `/skill Python, SQL` or `/skill I'm learning React`.")
    return Refusal("no_skills", text, button("Add skills", buttons.NEW_CLAIM.id))


def too_many_skills(most: int) -> Refusal:
    return Refusal("too_many_skills", say("That's over {most} skills. Send them a few at a time.", most=most))


def claimed(
    stances: Mapping[str, Stance], standings: Standings, listed: Collection[str], seqs: Sequence[int]
) -> Reply:
    has, learning, lacks = ([skill for skill in stances if stances[skill] is stance] for stance in Stance)
    backed = [skill for skill in has if standings[skill].proven]
    bare = [skill for skill in has if skill not in backed]
    lines = (
        (has, say("Noted: **{names}**.", names=listing(has))),
        (learning, say("Noted that you are learning **{names}**.", names=listing(learning))),
        (lacks, say("I won't count **{names}** as something you claim.", names=listing(lacks))),
        (backed, say("Your work already shows {names}.", names=listing(backed))),
        (
            bare,
            say(
                "A claim counts for little until a project shows it. Have you used {names} in one?",
                names=listing(bare, "or"),
            ),
        ),
    )
    text = sum((line for skills, line in lines if skills), ())
    if unknown := [skill for skill in (*has, *learning) if skill not in listed]:
        text += say("~ New to me, so kept as you typed: {names}.", names=listing(unknown))
    offered = buttons.distinct(buttons.ADD_PROJECT, buttons.MY_SKILLS, entries.undo(*seqs))
    return Reply("claim", text, offered, data={"claimed": has, "learning": learning})


def claim_evidence(skills: Collection[str], standings: Standings) -> Text:
    return skills_wording.evidence([standings[skill] for skill in skills if skill in standings])


def which_application() -> Refusal:
    text = say("Tell me the role, such as `/applied Back-end intern at Acme` or `/applied Acme: interview`.")
    return Refusal("no_application", text, buttons.ADD_APPLICATION)


def which_outcome(typed: str) -> Refusal:
    text = say(
        "I don't know the outcome **{typed:.60}**. Use {stages}.", typed=typed, stages=listing(Stage, "or")
    )
    return Refusal("bad_outcome", text)


def which_of_these(known: Sequence[Application], news: News) -> Reply:
    assert news.stage
    choices = (
        entries.move(entries.name_of(each), each, news.stage, interviewed=news.interviewed)
        for each in known[-entries.PAGE :]
    )
    text = say("Which application shall I mark as **{stage}**?", stage=news.stage)
    return Reply("which_application", text, tuple(choices))


def application_noted(application: Application, before: str, seq: int) -> Reply:
    moved = before not in ("", application.stage)
    text = say(
        "**{name}**: {state}{was}. {note}",
        name=entries.name_of(application),
        state=entries.state_of(application),
        was=f" (was: {before})" if moved else "",
        note=_STAGE_NOTES[application.stage],
    )
    offered = entries.moves(application)
    if application.stage == Stage.REJECTED:
        late = entries.move("It was after an interview", application, Stage.REJECTED, interviewed=True)
        offered = [do("What next?", "career"), *([] if application.interviewed else [late])]
    tone = Tone.GOOD if application.stage == Stage.OFFER else Tone.NEUTRAL
    return Reply(
        "application", text, buttons.distinct(*offered, entries.undo(seq)), data=_data(application), tone=tone
    )


def applications(known: Sequence[Application]) -> Reply:
    if not known:
        return which_application().reply
    latest = list(reversed(known))[: entries.PAGE]
    text = say("# {number}", number=count(len(known), "application")) + sum(map(entries.line, latest), ())
    more = buttons.MY_TIMELINE if len(known) > len(latest) else None
    offered = buttons.distinct(*map(entries.opener, latest), buttons.ADD_APPLICATION, more)
    return Reply("applications", text, offered, data={"applications": list(map(_data, known))})


def _data(application: Application) -> dict[str, str]:
    return {"role": application.role, "company": application.company, "stage": str(application.stage)}


def _quoted(quotes: Mapping[str, str]) -> Text:
    return sum(
        (say("- {skill}, from “{quote}”", skill=skill, quote=quote) for skill, quote in quotes.items()), ()
    )
