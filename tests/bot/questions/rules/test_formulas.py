import pytest

from bot.documents.model import Element, Kind
from bot.questions.rules.equations import displayed, equation_of
from bot.questions.rules.slips import slips
from tests.bot.questions.written import asking, cards, made

MECHANICS = r"""
    **Kinetic energy** depends on speed:

    $$E_k = \frac{1}{2} m v^2$$

    - Power: $P = \frac{W}{t}$
    - Hooke's law: $F = -kx$

    The momentum of a body is $p = m v$. An elastic collision is a collision in which $\sum E_k$ stays
    exactly constant.
    """


def test_latex_stays_between_single_dollars():
    backs = cards(made(MECHANICS))
    assert backs["Kinetic energy: what is the formula?"] == r"$E_k = \frac{1}{2} m v^2$"
    assert backs["Momentum of a body: what is the formula?"] == "$p = m v$"
    assert r"$\sum E_k$" in backs["Elastic collision"]


def test_wrong_formulas_are_slips_with_the_same_left_side():
    question = asking(made(MECHANICS), "Power")
    assert r"$P = \frac{t}{W}$" in question.distractors
    assert all(other.startswith("$P = ") for other in question.distractors)


def test_a_law_without_its_sign_is_not_called_wrong():
    assert "$F = kx$" not in asking(made(MECHANICS), "Hooke").distractors


def test_an_identity_is_asked_by_its_left_side():
    material = made(r"""
        - $\frac{d}{dx} \sin x = \cos x$
        - $\frac{d}{dx} \cos x = -\sin x$
        - $\frac{d}{dx} \ln x = \frac{1}{x}$
        """)
    assert asking(material, r"\cos x =$").answer == r"$-\sin x$"
    assert len(material.cards) == 3


def test_a_formula_in_plain_words():
    question = asking(made("Speed = distance / time\nDensity = mass / volume", "notes.txt"), "Speed")
    assert (question.answer, question.distractors[0]) == ("distance / time", "time / distance")


@pytest.mark.parametrize(
    ("notes", "name", "formula"),
    [
        ("## Ohm's law\nV = IR", "Ohm's law", "V = IR"),
        ("Wave speed\n\nv = fλ", "Wave speed", "v = fλ"),
        ("Charge stored, Q = CV", "Charge stored", "Q = CV"),
        ("The weight of a body is W = mg, where g is the field strength.", "Weight of a body", "W = mg"),
        ("## Circles\nA = πr²\n\nC = 2πr", "Circles (A)", "A = πr²"),
        ("**Theorem 3 (Euler).** If $x$ is real, then\n$$e^{ix} = c + i s$$", "Euler", "$e^{ix} = c + i s$"),
    ],
)
def test_a_formula_is_named_by_what_leads_to_it(notes, name, formula):
    assert cards(made(notes))[f"{name}: what is the formula?"] == formula


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("a = v² r", 1),
        ("d = ^m_V", 1),
        ("g = 9.81 m/s²", None),
        ("total = sum(prices)", None),
        ("MY_DIR = a/b", None),
    ],
)
def test_a_flattened_fraction_a_constant_and_code_are_no_formulas(text, page):
    assert equation_of(text, Element(Kind.PARAGRAPH, text, page)) is None


def test_a_formula_whose_denominator_a_pdf_tore_off_is_not_read():
    lines = [Element(Kind.PARAGRAPH, text, 1) for text in ("Pressure", "p = nRT", "V")]
    assert list(displayed(lines)) == []


@pytest.mark.parametrize(
    ("right", "wrong"), [("½CV²", ["½CV", "CV²", "2CV²"]), ("IR", ["I/R", "IR²", "R/I"])]
)
def test_slips_are_written_as_the_formula_is(right, wrong):
    assert slips(right, is_latex=False, is_symbolic=True) == wrong


def test_a_field_of_each_section_is_not_asked_without_its_section():
    material = made("## Square\n- Area: $a^2$\n- Edge: $4a$\n## Disc\n- Area: $\\pi r^2$\n- Edge: $2 \\pi r$")
    assert set(cards(material)) == {"Square – Area", "Square – Edge", "Disc – Area", "Disc – Edge"}


def test_letters_and_units_are_asked():
    material = made("## Gravity\nW = mg, where g is the field strength. Weight is measured in newtons.")
    assert cards(material)["Gravity: what does g stand for?"] == "Field strength"
    assert asking(material, "measured in").answer == "newtons"
