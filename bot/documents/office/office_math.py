"""Word's and PowerPoint's equations as LaTeX. Whatever is not understood leaves a hole."""

from collections.abc import Callable

from bot.documents.office import latex
from bot.documents.office.omissions import HOLE, Omitted
from bot.documents.office.package import A, M, Node, W
from bot.documents.office.runs import Run, formula
from bot.documents.office.symbols import as_drawn

_OFF = ("0", "off", "false")


def equation(node: Node) -> Run:
    """One that is struck out in part, as when terms cancel, cannot be written whole."""
    struck = [_is_struck(run) for run in node.iter(f"{M}r")]
    if any(struck):
        return Run(HOLE, omitted=Omitted.STRUCK if all(struck) else None, is_formula=True)
    return formula(latex.finished(_row(node)))


def _is_struck(run: Node) -> bool:
    marks = (mark.get(f"{W}val") not in _OFF for mark in run.iter(f"{W}strike", f"{W}dstrike", f"{W}vanish"))
    return any(marks) or any(look.get("strike", "noStrike") != "noStrike" for look in run.iter(f"{A}rPr"))


def _row(parent: Node | None) -> str:
    return "" if parent is None else latex.joined(map(_written, parent))


def _setting(node: Node, name: str, default: str = "") -> str:
    found = node.find(f"{node.tag}Pr/{M}{name}")
    return default if found is None else str(found.get(f"{M}val", "on" if name != "chr" else ""))


def _is_on(node: Node, name: str) -> bool:
    return _setting(node, name, "off") not in _OFF


def _part(node: Node, name: str = "e") -> str:
    return "" if _is_on(node, f"{name}Hide") else _row(node.find(f"{M}{name}"))


def _written(node: Node) -> str:
    name = str(node.tag).removeprefix(M)
    if name.endswith("Pr") or (name.startswith("{") and not len(node)):  # settings, bookmarks
        return ""
    return _WRITERS[name](node) if name in _WRITERS else HOLE


def _scripted(node: Node, base: str) -> str:
    return latex.scripted(base, _part(node, "sub"), _part(node, "sup"))


def _fenced(node: Node) -> str:
    inside = f"{latex.signs(_setting(node, 'sepChr', '|'))} ".join(map(_row, node.iterfind(f"{M}e")))
    return latex.fenced(_setting(node, "begChr", "("), inside, _setting(node, "endChr", ")"))


def _marked(node: Node, mark: str) -> str:
    return (latex.over if _setting(node, "pos") == "top" else latex.under)(_part(node), mark)


def _is_crossed(box: Node) -> bool:
    return any(_is_on(box, f"strike{way}") for way in ("H", "V", "BLTR", "TLBR"))


def _run(run: Node) -> str:
    fonts = run.find(f"{W}rPr/{W}rFonts")
    text = as_drawn(
        "".join(node.text or "" for node in run.iter(f"{M}t", f"{W}t")),
        "" if fonts is None else fonts.get(f"{W}ascii", ""),
    )
    for symbol in run.iter(f"{W}sym"):
        text += as_drawn(chr(int(symbol.get(f"{W}char"), 16)), symbol.get(f"{W}font", ""))
    style, alphabet = _setting(run, "sty"), _setting(run, "scr", "roman")
    if alphabet == "roman" and (style == "p" or _is_on(run, "nor")):
        return latex.upright(text)
    return latex.signs(text, f"{alphabet} bold" if style.startswith("b") else alphabet)


_WRITERS: dict[str, Callable[[Node], str]] = {
    **dict.fromkeys(("r", f"{W}r"), _run),
    **dict.fromkeys(("e", "num", "den", "sub", "sup", "deg", "lim", "fName", "mr", "box", "oMath"), _row),
    **dict.fromkeys(("sSub", "sSup", "sSubSup"), lambda node: _scripted(node, _part(node))),
    "sPre": lambda node: _scripted(node, "") + _part(node),
    "f": lambda node: latex.fraction(
        _part(node, "num"), _part(node, "den"), bar=_setting(node, "type") != "noBar"
    ),
    "rad": lambda node: latex.root(_part(node), _part(node, "deg")),
    "nary": lambda node: latex.joined(
        (_scripted(node, latex.signs(_setting(node, "chr") or "∫")), _part(node))
    ),
    "func": lambda node: latex.joined((_part(node, "fName"), _part(node))),
    "d": _fenced,
    "m": lambda node: latex.table(map(_row, row.iterfind(f"{M}e")) for row in node.iterfind(f"{M}mr")),
    # Its ampersands only line the rows up.
    "eqArr": lambda node: latex.table([_row(row).replace(r"\&", "")] for row in node.iterfind(f"{M}e")),
    "acc": lambda node: latex.over(_part(node), _setting(node, "chr") or "\u0302"),
    "bar": lambda node: _marked(node, "¯"),
    "groupChr": lambda node: _marked(node, _setting(node, "chr") or "⏟"),
    "limLow": lambda node: latex.under(_part(node), _part(node, "lim")),
    "limUpp": lambda node: latex.over(_part(node), _part(node, "lim")),
    "borderBox": lambda node: HOLE if _is_crossed(node) else _part(node),
    "phant": lambda node: "" if _setting(node, "show") in _OFF else _part(node),
}
