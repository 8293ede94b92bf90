"""How textbooks introduce their terms, and what else their prose offers that is no term."""

import pytest

from bot.questions.rules.prose import cleaned, impersonal, is_shared, later_clauses
from tests.bot.questions.written import about, cards, made

LONG = "It rained again. " * 80  # enough sentences to be read as a chapter
TERMS = """
    Evolution is the change in a population's genes over generations. Mutation is a random alteration of a
    stretch of DNA. Migration is the movement of individuals between separate groups. Selection is the uneven
    survival of differing offspring. Speciation is the splitting of one lineage into separate branches.
    """


@pytest.mark.parametrize(
    ("text", "front", "back"),
    [
        (
            "A bull is a buyer who expects a rise, and a bear is a seller who expects prices to drop.",
            "Bear",
            "A seller who expects prices to drop",
        ),
        (
            "A habit is an action that we repeat without thinking.",
            "Habit",
            "An action that we repeat without thinking",
        ),
        (
            "Fixed costs are those that stay level as output grows.",
            "Fixed costs",
            "Costs that stay level as output grows",
        ),
        (
            "Deviance is behavior that breaks a shared social rule.",
            "Deviance",
            "Behavior that breaks a shared social rule",
        ),
        (
            "Banks hold legal reserves, which are the deposits kept back from lending.",
            "Legal reserves",
            "The deposits kept back from lending",
        ),
        (
            "Fines are a form of formal sanction, a penalty set down in written law.",
            "Formal sanction",
            "A penalty set down in written law",
        ),
        (
            "The density of a solid is the ratio of mass to volume. Density varies. We measure density.",
            "Density",
            "The ratio of mass to volume",
        ),
        (
            "The highest note that a singer can reach is called their ceiling.",
            "Ceiling",
            "The highest note that a singer can reach",
        ),
        (
            "Warm air rises over a ridge and sheds its water as rain; this is called relief rainfall.",
            "Warm air rises over a ridge and sheds its water as rain; this is called _____.",
            "Relief rainfall",
        ),
        (
            "Other firms may then cut prices below cost to ruin a rival. This is called dumping.",
            "Dumping",
            "Other firms may then cut prices below cost to ruin a rival. This is called dumping.",
        ),
    ],
)
def test_a_term_gets_a_card_however_it_is_introduced(text, front, back):
    assert cards(made(text))[front] == back


def test_one_of_several_kinds_gets_a_card_for_what_it_does():
    text = "Acid soils hold phosphate away from young roots. Sandy soils lose water. Lime helps acid soils."
    assert cards(made(f"{text} {LONG}"))["Acid soils"] == "Hold phosphate away from young roots"


@pytest.mark.parametrize(
    "text",
    [
        "Trade is a driving force in the growth of coastal towns.",
        "Research shows that steep slopes lose fertile soil.",
        "A slower stop means the load on the passengers will be less.",
        "Erosion is a highly gradual process.",
        "Finding fossils is a slow search through loose rock.",
        "A ledger is the book that we will discuss in the next lecture.",
        "The field looks specifically at language and custom. It is the branch that studies living speech.",
    ],
)
def test_a_remark_is_no_definition(text):
    assert made(text).cards == ()


@pytest.mark.parametrize(
    ("sentence", "clean"),
    [
        ("Sleep aids recall (Ames & Brook, 1977).", "Sleep aids recall."),
        ("The tsar fell (March 1917).", "The tsar fell (March 1917)."),
        ("A bear, conversely, is a seller.", "A bear is a seller."),
    ],
)
def test_a_citation_goes_and_a_date_stays(sentence, clean):
    assert cleaned(sentence) == clean


def test_only_a_clause_with_its_own_subject_is_read_alone():
    assert later_clauses("Bulls buy, whereas bears sell.") == ["Bears sell."]
    assert later_clauses("Bulls buy shares, bonds, and land.") == []


def test_we_may_mean_anyone_or_the_author():
    assert impersonal("facts we recall") == "facts people recall"
    assert impersonal("facts we have discussed") == "facts we have discussed"


@pytest.mark.parametrize("text", ["Like most birds, owls lay eggs.", "Owls, like hawks, hunt mice."])
def test_what_holds_of_others_too_is_noticed(text):
    assert is_shared(text)
    assert not is_shared("Unlike hawks, owls hunt at night.")


def test_a_claim_is_asked_only_among_kinds_that_exclude_each_other():
    boats = """River boats take heavy grain cargoes between distant inland mills. Steam boats need coal.
        Steel boats stay dry. Crews like river boats. Yards mend steel boats. Few own steam boats."""
    listing = "Fleets have river, steam and steel boats."

    def asked(text):
        return [q.answer for q in made(f"{TERMS} {text} {LONG}").questions if "grain" in q.stem]

    assert (asked(boats), asked(f"{boats} {listing}")) == ([], ["River boats"])


@pytest.mark.parametrize(
    ("more", "narrower"),
    [
        ("Microevolution is a small shift inside one living species.", "microevolution"),
        ("Drift is a chance loss of rare variants. Evolution has two forms: drift and sweeps.", "drift"),
        (
            "Descent is the passing on of altered traits. Many use descent and evolution interchangeably.",
            "descent",
        ),
    ],
)
def test_a_kind_or_a_synonym_of_the_key_is_not_offered(more, narrower):
    material = made(TERMS + more)
    offered = " ".join(about(material, "evolution").distractors).lower()
    assert narrower not in offered
    assert cards(material)[narrower.title()].lower() not in offered


def test_a_chapter_offers_no_passing_noun_beside_its_terms():
    material = made(f"{TERMS} Farmers keep large mixed flocks near rivers. Farmers sell wool. {LONG}")
    assert material.questions
    assert not [q for q in material.questions if "Farmers" in q.distractors]


def test_a_table_that_starts_in_its_middle_is_not_asked():
    rows = "|Oak|40|Furniture|\n|---|---|---|\n|Ash|35|Handles|\n|Yew|20|Bows|\n|Elm|30|Boats|"
    assert made(rows).cards == ()


def test_a_term_that_heads_a_section_gets_the_sentence_that_opens_it():
    opening = "Power in a junta is held by a few senior army officers."
    text = f"## Junta\n{opening} A junta may fall. Few trust a junta.\n## Weather\n{LONG}"
    assert cards(made(text))["Junta"] == opening


def test_in_a_chapter_a_bare_remark_is_a_card_and_no_question():
    material = made(f"{TERMS} Hybridisation is a worldwide farming concern. Hybridisation spreads. {LONG}")
    assert cards(material)["Hybridisation"] == "A worldwide farming concern"
    assert "farming" not in " ".join(f"{q.stem} {q.answer} {q.distractors}" for q in material.questions)
