"""Wrong forms of a formula: the slips that students make in it."""

import re

_GROUP = r"\{((?:[^{}]|\{[^{}]*\})+)\}"
_OPERAND = r"([\w½²³]+(?: [a-z]+)*|\([^()]+\))"
_LETTER = "[a-zA-Zα-ωΑ-ΓΕ-Ω]"  # Δ is no factor
_FACTOR = rf"Δ?{_LETTER}[\d₀-₉]?"
_TERM_START = r"(?:^-?|(?<= [+−-] ))"


def _table(*slips: tuple[str, str]) -> tuple[tuple[re.Pattern[str], str], ...]:
    return tuple((re.compile(old), new) for old, new in slips)


# Each changes the value, the likeliest first. A leading minus stays: without it, a law is often still right.
_SLIPS = _table(
    (rf"\\frac(?!\{{(?:d|\\partial|1\}})){_GROUP}{_GROUP}", r"\\frac{\2}{\1}"),
    (rf"^{_OPERAND}( ?/ ?){_OPERAND}$", r"\3\2\1"),
    (r"\((\w+)/(\w+)\)", r"(\2/\1)"),
    (rf"^{_OPERAND} ?/ ?{_OPERAND}$", r"\1 × \2"),
    (rf"^{_OPERAND} [×*x·] {_OPERAND}$", r"\1 / \2"),
    (rf"^{_OPERAND} [×*x·] {_OPERAND}$", r"\2 / \1"),
    (r"\^(?:2|\{2\})(?!\d)|²", ""),
    (r"\\frac\{1\}\{2\} ?|½ ?", ""),
    (r"\\sqrt\{(\w+)\}|\\sqrt|√", r"\1"),
    (r"(?<![a-z])sin(?![a-z]{2})", "cos"),
    (r"(?<![a-z])cos(?![a-z])", "sin"),
    (r" \+ ", " - "),
    (r"(?<=\S) [-−] ", " + "),
    (r"^\\frac(?!\{1\})\{([^{}+-]+)\}\{([^{}+-]+)\}$", r"\1 \\cdot \2"),
    (r" \\cdot ", " + "),
    (rf"^{_OPERAND} ?[/×*] ?{_OPERAND}$", r"\1 + \2"),
    (rf"^{_OPERAND} [+−-] {_OPERAND}$", r"\1 × \2"),
    (rf"^{_OPERAND} [−-] {_OPERAND}$", r"\2 - \1"),
)
# These take each letter for a factor, which is no way to read "tax".
_SLIPS_OF_LETTERS = _table(
    (rf"({_TERM_START}\d?(?:{_FACTOR} ?){{1,2}}?) ?({_FACTOR})(?=$| (?:cos|sin|ln))", r"\1/\2"),
    (rf"({_TERM_START}\d?(?:{_FACTOR} ?){{1,2}}{_LETTER})$", r"\1^2"),
    (rf"^({_FACTOR}) ?({_LETTER})$", r"\2/\1"),
    (rf"^({_LETTER}{{3}})$", r"2\1"),
    (r"^(?=\\frac(?!\{1\}\{2\}))(?!.* [+−-] )", "2 "),
    (r"^½|^\\frac\{1\}\{2\}", "2"),
    (r"^2(?=π)", ""),
)


def slips(right: str, *, is_latex: bool, is_symbolic: bool) -> list[str]:
    """Wrong right-hand sides, written as the true one is."""
    table = _SLIPS + _SLIPS_OF_LETTERS * is_symbolic
    wrong = (old.sub(new, right, count=1).strip() for old, new in table)
    if not is_latex and "^" not in right:
        wrong = (side.replace("^2", "²") for side in wrong)
    if is_latex:
        wrong = (side.replace("×", r"\times") for side in wrong)
    return [side for side in dict.fromkeys(wrong) if side and side != right]
