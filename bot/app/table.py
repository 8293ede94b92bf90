"""The one command table. It feeds routing, /help, Discord's slash commands and Slack's subcommands."""

from bot.app import general
from bot.career import feature as career
from bot.career.guessing import files as career_files
from bot.career.guessing import talk as career_talk
from bot.code import feature as code
from bot.code.problems import commands as problems
from bot.code.running import commands as run
from bot.code.running import feature as running
from bot.code.tutoring import questions, submitting
from bot.groups import feature as groups
from bot.notes import feature as notes
from bot.notes import learn
from bot.plan import feature as plan
from bot.plan import talk as plan_talk
from bot.plan.coach import commands as coach
from bot.plan.lessons import commands as lessons
from bot.privacy import feature as privacy
from bot.study import feature as study
from bot.study.ask import commands as ask
from bot.study.cards import commands as cards
from bot.study.quiz import commands as quiz
from bot.turn import Feature, Guess

# In the order of /help.
_SUBJECTS: tuple[Feature, ...] = (
    notes.feature(career_files.learn_unless_resume),
    study.FEATURE,
    running.FEATURE,
    code.FEATURE,
    plan.FEATURE,
    career.FEATURE,
    groups.FEATURE,
    privacy.FEATURE,
)
FEATURES = (*_SUBJECTS, general.feature(_SUBJECTS))

# On a vocabulary card, "help" or "today" is the answer.
BEFORE_BARE_COMMANDS: Guess = cards.take_right_answer

# Who is offered a message that has no command, surest first.
GUESSES: tuple[Guess, ...] = (
    career_files.take_resume_or_posting,
    problems.take_problem_file,
    cards.take_typed,
    submitting.take_submission,
    run.take_code,
    learn.take_notes,
    quiz.take_typed_choice,
    general.take_small_talk,
    lessons.take_explanation,
    career_talk.take_career_talk,
    plan_talk.take_news,
    coach.take_question,
    questions.take_question,
    ask.take_question,
)

COMMANDS = {command.spec.name: command for feature in FEATURES for command in feature.commands}
PRESSES = {press.verb: press for feature in FEATURES for press in feature.presses}
CHORES = {kind: chore for feature in FEATURES for kind, chore in feature.chores.items()}
