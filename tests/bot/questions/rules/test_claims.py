import pytest

from bot.questions.rules.hints import gives_away
from tests.bot.questions.written import asking, cards, made

ROCKS = """
    Igneous rock crystallises from molten magma. Igneous rock lacks fossils, layers and any trace of life.

    Sedimentary rock contains compacted grains that rivers carried and dropped. Sedimentary rock is common.

    Metamorphic rock develops shiny bands under intense heat and pressure. Metamorphic rock is hard.
    """
LAWS = """
    Congress passed the Homestead Act, which granted western farmland to settlers who stayed on it.

    The Pendleton Act was signed after a murder. It required competitive examinations for federal clerks.
    Few defied the Pendleton Act.

    Trusts ignored the Sherman Act. The Sherman Act signaled a lasting shift in national economic thinking.
    Railways gained most from the Homestead Act of 1862, and speculators abused the Homestead Act.
    """


def options(question):
    return question.answer, set(question.distractors)


def test_a_claim_about_one_kind_is_asked_against_the_other_kinds():
    question = asking(made(ROCKS), "shiny bands")
    assert options(question) == ("Metamorphic rock", {"Igneous rock", "Sedimentary rock"})


def test_a_kind_of_which_the_same_is_said_is_no_wrong_answer():
    material = made(ROCKS + "Igneous rock sometimes develops shiny bands under pressure.")
    assert [q for q in material.questions if "shiny" in q.stem and "Igneous rock" in q.distractors] == []


@pytest.mark.parametrize(("words", "law"), [("farmland", "Homestead Act"), ("clerks", "Pendleton Act")])
def test_a_law_is_asked_by_what_it_did_though_which_or_it_stands_for_it(words, law):
    question = asking(made(LAWS), words)
    assert question.answer == law
    assert "Sherman Act" in question.distractors


def test_an_authors_reading_of_events_is_not_asked():
    assert [question for question in made(LAWS).questions if "lasting shift" in question.stem] == []


def test_a_named_year_is_asked():
    assert asking(made(LAWS), "When was this? The Homestead Act").answer == "1862"


def test_german_alternatives_keep_their_articles():
    material = made(
        """
        Man unterscheidet Monopol, Oligopol und Polypol. Das Monopol besitzt als einziger Anbieter die Macht,
        den Preis frei festzulegen. Das Oligopol begünstigt heimliche Absprachen zwischen wenigen großen
        Herstellern. Das Polypol ist für die Kunden am besten.
        """
    )
    assert options(asking(material, "Absprachen")) == ("Das Oligopol", {"Das Monopol", "Das Polypol"})


def test_a_remark_is_asked_against_the_bullets_beside_its_own():
    material = made(
        """
        # Leading a team
        - Autocratic style
            - Staff get orders and have no say
        - Democratic style
            - Decisions follow an open vote among members
        - Delegating style
            - Experts set goals without supervision
        """
    )
    assert options(asking(material, "open vote")) == (
        "Democratic style",
        {"Autocratic style", "Delegating style"},
    )


def test_a_bullet_may_give_its_meaning_in_brackets():
    material = made(
        """
        - Cerebellum (controls balance, posture and fine movement)
        - Thalamus (relays sensory signals to the cortex)
        """
    )
    assert cards(material)["Thalamus"] == "Relays sensory signals to the cortex"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("A bumper harvest lowers the market price of wheat.", "lowers the market price of wheat"),
        ("Wenn der Preis eines Gutes steigt, sinkt die Menge, die der Markt verlangt.", "sinkt die Menge"),
        (
            "Quand la profondeur augmente, la part des pores dans les roches diminue.",
            "la part des pores dans les roches diminue",
        ),
    ],
)
def test_a_direction_is_asked_in_each_language(text, key):
    assert [question.answer for question in made(text).questions] == [key]


def test_a_direction_that_holds_of_one_named_case_is_not_asked():
    material = made(
        "Take bus fares. In other words, when income increases, the demand curve shifts to the left."
    )
    assert material.questions == ()


def test_an_amount_is_asked_against_amounts_written_like_it():
    material = made("Seawater is salty. " * 3 + "Seawater holds about 3.5% dissolved salt by weight.")
    assert options(asking(material, "dissolved salt")) == ("3.5", {"1.8", "7.0", "14.0"})


def test_a_bound_is_not_asked_since_smaller_numbers_meet_it_too():
    assert (
        made("Seawater is salty. " * 3 + "Seawater holds more than 3% dissolved salt by weight.").questions
        == ()
    )


def test_notes_that_define_nothing_give_statements_to_finish():
    material = made("Erosion is slow. Erosion depends on the steepness of the slope.")
    assert cards(material) == {"Erosion depends on _____.": "The steepness of the slope"}


@pytest.mark.parametrize(
    ("text", "name", "rival"),
    [
        ("plants without a vascular system", "Non-vascular plants", "Vascular plants"),
        ("a technique of dropping out units", "Dropout", "Pooling"),
        ("the two halves of a bivalve's shell", "Valves", "Gills"),
        ("movement with muscles", "Muscular system", "Nervous system"),
    ],
)
def test_a_description_that_spells_out_its_term_gives_it_away(text, name, rival):
    assert gives_away(text, name, [rival])


def test_a_word_that_every_option_shares_gives_nothing_away():
    assert not gives_away("the highest legal price", "Price ceiling", ["Price floor"])


def test_a_table_with_no_header_is_asked_under_its_caption():
    material = made(
        """
        <h1>Signals</h1><p>Ships send letters with lamps.</p><p>Morse code for vowels</p><table>
        <tr><td>.- (di-dah)</td><td>the letter A in Morse</td></tr>
        <tr><td>.. (di-dit)</td><td>the letter I in Morse</td></tr>
        <tr><td>--- (dah-dah-dah)</td><td>the letter O in Morse</td></tr></table>
        """,
        "notes.html",
    )
    assert asking(material, "di-dit").stem == "Morse code for vowels. What goes with “.. (di-dit)”?"


def test_the_results_of_one_worked_example_are_not_asked_while_better_questions_remain():
    material = made(
        """
        - Mean: the sum divided by the count
        - Median: the middle value once sorted
        - Mode: the value that occurs most often
        - Range: the largest minus the smallest
        - Outlier: a point far from all others
        - Quartile: a cut that marks off one fourth

        # Our survey
        - First year: 12% smokers
        - Final year: 19% smokers
        - Teaching staff: 7% smokers
        """
    )
    assert len(material.questions) >= 5
    assert [question for question in material.questions if "smokers" in question.answer] == []


@pytest.mark.parametrize(
    ("bullets", "words", "key"),
    [
        (
            "Incisors divide each soft bite;Canines hold struggling prey;Molars grind the food finely",
            "prey",
            "Canines",
        ),
        (
            "Le marteau enfonce les clous;La scie coupe le bois;Le rabot lisse les planches du toit",
            "bois",
            "La scie",
        ),
        ("El arado abre los campos;La hoz corta el trigo;El molino tritura el grano", "trigo", "La hoz"),
    ],
)
def test_statements_side_by_side_are_asked_against_each_other(bullets, words, key):
    question = asking(made("- " + bullets.replace(";", "\n- ")), words)
    assert (question.answer, len(question.distractors)) == (key, 2)


def test_statements_that_stand_far_apart_are_no_list():
    story = "Wolves hunt tired deer. {0}Rivers carry fine silt. {0}Farmers keep dairy goats."
    assert made(story.format("It was so. And so it went on. ")).questions == ()


def test_a_name_that_the_notes_return_to_gets_a_card_though_it_has_no_alternatives():
    material = made(
        "Many joined the Hanseatic League. Kings feared the Hanseatic League. "
        "The Hanseatic League escorted merchant convoys across the Baltic."
    )
    assert cards(material)["The _____ escorted merchant convoys across the Baltic."] == "Hanseatic League"
