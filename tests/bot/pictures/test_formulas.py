import pytest

from bot.pictures.formulas import typeset, worth_typesetting


def test_an_emoji_is_left_out_rather_than_drawn_as_an_empty_box():
    assert typeset(["✅ Right: $x^2$"]) == typeset(["Right: $x^2$"]) != typeset(["Wrong: $x^2$"])


@pytest.mark.parametrize(
    ("text", "worth"),
    [
        (r"So \(f(x)^2\).", True),
        (r"\[ a \\[2pt] [b] \]", True),
        ("$$x_1$$", True),
        (r"\( never closed, and \(x^2\)", True),
        (r"\(x^2", False),
        ("$a + b$", False),
        ("$5_000 and $10", False),
        ("$x^2$" + " and so on" * 200, False),
    ],
)
def test_what_is_worth_typesetting(text, worth):
    assert worth_typesetting([text]) is worth
