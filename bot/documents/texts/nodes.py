"""What a part of a web page is: its matter, its furniture, or something that is not taught."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.documents.model import Cause, Unreadable
from bot.documents.office.omissions import HOLE, Omitted

MAX_DEPTH = 3000  # for each tag, an HTML parser may look through all that are open
_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)", re.IGNORECASE)
_NEED_NO_END = re.compile(
    r"p|li|d[td]|t[rdh]|[bhw]b?r|a|img|input|link|meta|option|col|area|source|path|use|rect|circle|line|stop"
)
WITHOUT_MATTER = frozenset(
    {"head", "script", "style", "noscript", "template", "button", "select", "rt", "rp"}
)
_FURNITURE = re.compile(
    r"(?:^|\s)(?:toc|navbox|navbar|navigation|sidebar|breadcrumbs?|references?|mw-editsection|sr-only|noprint"
    r"|\w*footer|catlinks|headerlink|(?:doc-)?(?:pagebreak|noteref|backlink)|MathJax(?:_\w+)?|icon)(?:\s|$)"
)
_OMITTED_TAGS = {
    **dict.fromkeys(("s", "del", "strike"), Omitted.STRUCK),
    **dict.fromkeys(("img", "svg", "canvas"), Omitted.PICTURE),
    **dict.fromkeys(("video", "audio", "iframe", "object", "embed"), Omitted.OBJECT),
}
_OMITTED_STYLES = {
    Omitted.STRUCK: re.compile(r"text-decoration[\w-]{0,6} ?:[^;]{0,40}line-through"),
    Omitted.HIDDEN: re.compile(r"display: ?none|visibility: ?hidden"),
}
_CLASS_RULE = re.compile(r"\s*+[a-z]*+\.([\w-]++)\s*+")
_FORMULA_HOLDERS = frozenset({"katex", "katex-display", "mwe-math-element", "MathJax"})
_AS_FORMULA = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)


def parsed(html: str) -> LexborHTMLParser:
    unclosed: Counter[str] = Counter()
    depth = 0
    for found in _TAG.finditer(html):
        if not _NEED_NO_END.fullmatch(tag := found[2].lower()):
            step = -bool(unclosed[tag]) if found[1] else 1
            unclosed[tag] += step
            if (depth := depth + step) > MAX_DEPTH:
                raise Unreadable(Cause.TOO_LARGE, f"Its tags nest over {MAX_DEPTH:,} deep. Save it as PDF.")
    return LexborHTMLParser(html)


def class_styles(sheet: str) -> dict[str, str]:
    """Google Docs and e-books set bold and struck-out text by class. Rules within @media are skipped."""
    styles, depth, selectors = dict[str, str](), 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|$)", sheet):
        if brace == "}" and depth == 1:
            named = filter(None, map(_CLASS_RULE.fullmatch, selectors.split(",")))
            styles |= dict.fromkeys((found[1] for found in named), _that_matters(text))
        selectors = text.rpartition("*/")[2] if brace == "{" else ""
        depth = max(0, depth + (1 if brace == "{" else -1))
    return styles


def _that_matters(declarations: str) -> str:
    """Not what hides: another rule or a script often shows it again."""
    return ";".join(re.findall(r"(?:font-weight|font-style|text-decoration)[^;]{0,60}", declarations)[:4])


def classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _is_furniture(node: LexborNode) -> bool:
    names = " ".join(node.attributes.get(name) or "" for name in ("class", "id", "role", "epub:type"))
    return node.tag in ("nav", "footer") or (
        node.tag not in ("body", "main") and bool(_FURNITURE.search(names))
    )


def omitted(node: LexborNode, style: str) -> Omitted | None:
    if node.tag == "table" and "properties" in classes(node):  # of a Notion page
        return Omitted.PROPERTY
    if _is_furniture(node):
        return Omitted.LINKS
    if "hidden" in node.attributes:
        return Omitted.HIDDEN
    by_style = (what for what, sign in _OMITTED_STYLES.items() if style and sign.search(style))
    return _OMITTED_TAGS.get(node.tag or "") or next(by_style, None)


def is_displayed(formula: LexborNode) -> bool:
    return formula.css_first("math[display=block]") is not None


def formula(node: LexborNode) -> str | None:
    """In LaTeX. A page holds a typeset formula several times over, once as its source."""
    if node.tag == "script":
        return node.text() if (node.attributes.get("type") or "").startswith("math/tex") else None
    if node.tag != "math" and _FORMULA_HOLDERS.isdisjoint(classes(node)):
        return None
    if source := node.css_first('annotation[encoding="application/x-tex"]'):
        return whole[1] if (whole := _AS_FORMULA.fullmatch(source.text().strip())) else source.text()
    if node.next and node.next.tag == "script":  # MathJax 2 keeps the source there
        return ""
    if math := node.css_first("math"):
        from lxml import etree

        from bot.documents.office.mathml import as_latex

        markup = (math.html or "").replace("&nbsp;", " ")
        return as_latex(etree.fromstring(markup, etree.XMLParser(recover=True, resolve_entities=False)))
    return HOLE
