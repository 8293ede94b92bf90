"""MathML as LaTeX. Whatever is not understood leaves a hole."""

from collections.abc import Callable

from bot.documents.office import latex
from bot.documents.office.omissions import HOLE
from bot.documents.office.package import Node, name_of
from bot.documents.office.symbols import as_drawn


def as_latex(math: Node) -> str:
    return latex.finished(_written(math))


def _written(node: Node) -> str:
    name = name_of(node)
    if name in _WRITERS:
        return _WRITERS[name](node)
    count, write = _SHAPES.get(name, (-1, str))
    return write(*map(_written, node)) if len(node) == count else HOLE


def _row(node: Node) -> str:
    is_fence = [one.get("fence", one.get("stretchy")) == "true" and name_of(one) == "mo" for one in node]
    if len(node) == 3 and is_fence[0] and is_fence[2]:
        return latex.fenced(_text(node[0]), _written(node[1]), _text(node[2]))
    return latex.joined(map(_written, node))


def _text(node: Node) -> str:
    return as_drawn(node.text or "", "")


def _name(node: Node) -> str:
    """One of several letters is upright unless it says otherwise, as sin is."""
    text = _text(node)
    styles = (one.get("mathvariant") for one in (node, *node.iterancestors("{*}mstyle")))
    style = next(filter(None, styles), "normal" if len(text) > 1 else "italic")
    return latex.upright(text) if style == "normal" else latex.signs(text, style)


def _marked(node: Node, place: Callable[[str, str], str]) -> str:
    if len(node) != 2:
        return HOLE
    base, mark = node
    return place(_written(base), _text(mark) if name_of(mark) == "mo" else _written(mark))


def _scripts_on_both_sides(node: Node) -> str:
    names, (base, *scripts) = list(map(name_of, node)), map(_written, node)
    turn = names.index("mprescripts") - 1 if "mprescripts" in names else len(scripts)
    after, before = scripts[:turn], scripts[turn + 1 :]
    if len(after) > 2 or len(before) > 2:
        return HOLE
    return (latex.scripted("", *before) if before else "") + latex.scripted(base, *after)


_SHAPES: dict[str, tuple[int, Callable[..., str]]] = {  # with the number of parts that each has
    "mfrac": (2, latex.fraction),
    "mroot": (2, latex.root),
    "msub": (2, latex.scripted),
    "msup": (2, lambda base, above: latex.scripted(base, "", above)),
    "msubsup": (3, latex.scripted),
    "munderover": (3, latex.scripted),
}
_WRITERS: dict[str, Callable[[Node], str]] = {
    **dict.fromkeys(("math", "semantics", "mrow", "mstyle", "mpadded", "mtd"), _row),
    **dict.fromkeys(("annotation", "mphantom", "none", "mprescripts", "malignmark"), lambda _: ""),
    **dict.fromkeys(("mo", "mtext"), lambda node: latex.upright(_text(node))),
    "mn": lambda node: latex.signs(_text(node)),
    "mi": _name,
    "mspace": lambda _: latex.signs(" "),
    "msqrt": lambda node: latex.root(_row(node)),
    "mover": lambda node: _marked(node, latex.over),
    "munder": lambda node: _marked(node, latex.under),
    "mmultiscripts": _scripts_on_both_sides,
    "mtable": lambda node: latex.table(map(_written, row) for row in node),
    "mfenced": lambda node: latex.fenced(
        node.get("open", "("),
        node.get("separators", ",")[:1].join(map(_written, node)),
        node.get("close", ")"),
    ),
}
