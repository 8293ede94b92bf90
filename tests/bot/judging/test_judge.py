import pytest

from bot.judging import Grade, judge, judge_explanation
from bot.meaning.model import DEFAULT, NONE
from tests.world import shared_meaning

EXACT, MISSPELT, RIGHT, PARTLY, WRONG = Grade
DETENTE = ("Détente", "Relaxing of tensions in 70s")
OSMOSIS = ("Osmosis", "Movement of water from high to low concentration")
DIFFUSION = ("Active transport", "Pumping ions against a gradient, using ATP")
CATALYST = ("Catalyst", "Speeds up a reaction without being used up")


@pytest.fixture(params=[DEFAULT, NONE], ids=["by meaning", "on words alone"])
def meaning(request):
    return shared_meaning(request.param)


@pytest.mark.parametrize(
    ("question", "key", "answer", "grade"),
    [
        ("Water crossing a membrane", "Osmosis.", "osmosis", EXACT),
        ("Water crossing a membrane", "Osmosis.", "I think it is osmosis", RIGHT),
        ("Water crossing a membrane", "Osmosis.", "it is not osmosis", WRONG),
        ("Water crossing a membrane", "Osmosis.", "it is osmosis or diffusion", WRONG),
        ("School", "l’école", "Ecole", EXACT),
        ("Energy carrier", "Adenosine triphosphate (ATP)", "atp", EXACT),
        ("Grand", "big; large", "large", EXACT),
        ("Le canapé", "Sofa, couch", "couch", EXACT),
        ("Le canapé", "Sofa, couch", "couch, sofa", RIGHT),
        ("Le canapé", "Sofa, couch", "chair", WRONG),
        ("Purines", "Adenine, guanine", "guanine", PARTLY),
        ("Purines", "Adenine, guanine", "guanine and adenine", RIGHT),
        ("To speak", "hablar", "hablo", WRONG),
        ("Courir", "To run", "running", PARTLY),
        ("Dog", "der Hund", "die Hund", PARTLY),
        ("El gato está en la mesa", "The cat is on the table", "the dog is on the table", WRONG),
        ("Making sugar", "Photosynthesis", "photosnythesis", MISSPELT),
        ("Around a plant cell", "cell wall", "cellwall", MISSPELT),
        ("Around a plant cell", "cell wall", "cell membrane", WRONG),
        ("Who found relativity?", "Albert Einstein", "Einstein", PARTLY),
        ("Element 6", "Carbon", "carbon monoxide", WRONG),
        ("Cobalt", "Co", "CO", PARTLY),
        ("Cobalt", "Co", "co", EXACT),
        ("Homozygous recessive", "aa", "Aa", PARTLY),
        ("Saltier", "Hypertonic", "hypotonic", WRONG),
        ("Towards the brain", "Afferent", "efferent", WRONG),
        ("With a double bond", "Alkene", "alkane", WRONG),
        ("Division", "Mitosis", "meiosis", WRONG),
        ("Independence", "1776", "1775", WRONG),
        ("2 - 7", "-5", "5", WRONG),
        ("7 / 2", "3.5", "35", WRONG),
        ("Chambers of the heart", "4", "four", RIGHT),
        ("Six wives", "Henry VIII", "Henry VII", WRONG),
        ("Stroustrup", "C++", "C", WRONG),
        ("Retinol", "Vitamin A", "vitamin", PARTLY),
        ("Voiture", "car", "cat", WRONG),
        ("Density", "d = m / V", "d = V / m", WRONG),
        ("Is a virus a cell?", "No", "yes", WRONG),
        ("Is a virus a cell?", "No", "no it is not", RIGHT),
        ("Cobalt", "Co", "?!", WRONG),
    ],
)
async def test_a_term_is_judged_strictly(meaning, question, key, answer, grade):
    assert (await judge(meaning, question, key, answer)).grade is grade


@pytest.mark.parametrize(
    ("question", "key", "answer"),
    [
        (*DETENTE, "Detente was not a relaxing of tensions"),
        (*DETENTE, "it wasnt a relaxing of tensions in the 70s"),
        (*DETENTE, "It was not, in fact, a relaxing of tensions"),
        (*DETENTE, "relaxing of tensions in the 1950s"),
        (*DETENTE, "a rise of tensions in the 70s"),
        (*OSMOSIS, "movement of water from low to high concentration"),
        (*CATALYST, "speeds up a reaction and is used up"),
        (*CATALYST, "does not speed up a reaction, and is not used up"),
        ("Insulin", "Decreases the level of sugar in the blood", "raises the level of sugar in the blood"),
        ("Law of demand", "Demand falls when the price rises", "demand rises when the price falls"),
        ("Law of demand", "Demand falls as the price climbs", "demand goes up as the price climbs"),
        ("Cells shrink", "When put in a hypertonic solution", "when put in a hypotonic solution"),
        ("Fats", "They are insoluble in water", "they are soluble in water"),
        ("Glycolysis", "It yields 2 ATP and 2 NADH", "it yields 4 ATP and 2 NADH"),
        ("Glycolysis", "It yields two ATP from glucose", "it yields 36 ATP from glucose"),
        ("Evaporation", "A liquid turning into a gas", "a gas turning into a liquid"),
        ("Transcription", "Copying DNA into RNA", "copying RNA into DNA"),
        ("Queue", "First in, first out", "last in, first out"),
        ("Virus", "Es un agente que tiene material genético", "es un agente que no tiene material genético"),
    ],
)
async def test_a_contradiction_is_wrong_and_is_named(meaning, question, key, answer):
    verdict = await judge(meaning, question, key, answer)
    assert verdict.grade is WRONG
    assert verdict.clash


@pytest.mark.parametrize(
    ("question", "key", "answer"),
    [
        (*DETENTE, "tensions relaxed in the 1970s"),
        (*OSMOSIS, "water moves to a low concentration from a high one"),
        (*CATALYST, "it speeds reactions up and isn't used up"),
        ("How are arrays passed?", "By reference", "not by value, but by reference"),
        ("Boiling", "Water turns to steam at 1,000 kPa", "at 1000 kPa water turns to steam"),
    ],
)
async def test_the_same_words_in_another_order_are_right(meaning, question, key, answer):
    assert (await judge(meaning, question, key, answer)).grade is RIGHT


@pytest.mark.parametrize(
    ("key", "answer", "missing"),
    [
        ("Red, green and blue", "blue and red", ("green",)),
        ("Water boils at 100 degrees at sea level", "water boils at some degrees at sea level", ("100",)),
    ],
)
async def test_what_is_missing_is_named(meaning, key, answer, missing):
    verdict = await judge(meaning, "Recall it", key, answer)
    assert (verdict.grade, verdict.missing) == (PARTLY, missing)


@pytest.mark.parametrize(
    ("explanation", "covered"),
    [
        ("Detente was an easing of strained relations between the superpowers.", [True, False, False]),
        ("Detente was when the US and USSR eased their hostility in the seventies", [True, False, False]),
        ("Detente was not a relaxing of tensions", [False, False, False]),
        ("Detente was not an easing of strained relations", [False, False, False]),
        ("Detente, osmosis and active transport are important", [False, False, False]),
        ("Osmosis is simple. Water moves to where its concentration is low.", [False, True, False]),
        (
            "Osmosis is pumping ions against a gradient with ATP. Active transport is movement of water.",
            [False, False, False],
        ),
        (
            "Osmosis moves water from high to low concentration, while active transport pumps ions with ATP",
            [False, True, True],
        ),
    ],
)
async def test_an_explanation_is_judged_by_what_it_says_of_each_point(explanation, covered):
    verdicts = await judge_explanation(shared_meaning(), [DETENTE, OSMOSIS, DIFFUSION], explanation)
    assert [verdict.correct for verdict in verdicts] == covered
