"""OpenDocument's styles and list definitions: how its text looks, apart from its words."""

import re
from collections.abc import Iterable

from bot.documents.office.numbering import numeral
from bot.documents.office.omissions import Omitted
from bot.documents.office.package import Node, name_of
from bot.documents.office.runs import LEGIBLE, Run

Settings = dict[str, str]  # by the name of the attribute that sets each, such as "font-weight"

_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,20})(cm|mm|in|pt|pc|px)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_SCHEMES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SHIFTS = {"super": "1", "sub": "-1"}


def attributes(node: Node) -> Settings:
    return {name.rpartition("}")[2]: value for name, value in node.items()}


def points(length: str) -> float:
    """Of the first length in it, or 0."""
    found = _LENGTH.search(length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


class Styles:
    def __init__(self, shared: Node, content: Node) -> None:
        """The automatic styles of `shared` are for its headers, and reuse the names of the content's."""
        self._own: dict[tuple[str, str], Settings] = {}
        self._levels: dict[tuple[str, int], Settings] = {}
        self._fonts = {
            face["name"]: face.get("font-family", "")
            for root in (shared, content)
            for face in map(attributes, root.iterfind("{*}font-face-decls/*"))
        }
        self._add([*shared.iterfind("{*}styles/*"), *content.iterfind("{*}automatic-styles/*")])

    def _add(self, styles: Iterable[Node]) -> None:
        for style in styles:
            own = attributes(style)
            if name_of(style) == "list-style":
                for depth, level in enumerate(map(attributes, style), 1):
                    self._levels[own["name"], int(level.get("level", depth))] = level
            elif "family" in own:
                for properties in map(attributes, style):
                    if "font-name" in properties:
                        properties["font-family"] = self._fonts.get(properties["font-name"], "")
                    own = properties | own
                self._own[own["family"], own.get("name", "")] = own

    def named(self, family: str, style: str | None) -> Settings:
        """With all that it inherits. Its "title" is that of the nearest style that an author can pick."""
        settings: Settings = {}
        seen = set()
        while style is not None and (family, style) in self._own and style not in seen:
            seen.add(style)
            own = self._own[family, style]
            if "display-name" in own or "class" in own:
                settings.setdefault("title", own.get("display-name", style))
            settings, style = own | settings, own.get("parent-style-name")
        return settings

    def first_number(self, style: str, depth: int) -> int:
        return int(self._levels.get((style, depth), {}).get("start-value", 1))

    def label(self, style: str, counts: list[int]) -> str:
        """Empty for a bullet. `counts` has a number for each depth, down to the item's own."""
        levels = [self._levels.get((style, depth), {}) for depth in range(1, len(counts) + 1)]
        if not levels[-1].get("num-format"):
            return ""
        numerals = [
            numeral(count, _SCHEMES.get(level.get("num-format", ""), ""))
            for count, level in zip(counts, levels, strict=True)
        ]
        shown = ".".join(numerals[-int(levels[-1].get("display-levels", 1)) :])
        return f"{levels[-1].get('num-prefix', '')}{shown}{levels[-1].get('num-suffix', '')}".strip()


def look_of(settings: Settings, *, on_paper: bool) -> Run:
    """`on_paper` is false where something may be drawn behind the text, which makes white type visible."""
    size, weight = points(settings.get("font-size", "")), settings.get("font-weight", "normal")
    on_white = on_paper and is_white(settings)
    position = (settings.get("text-position") or "0").split()[0]
    omitted = None
    if (
        settings.get("display") == "none"
        or 0 < size < LEGIBLE
        or (on_white and settings.get("color", "").lower() == "#ffffff" and not _has_no_colour(settings))
    ):
        omitted = Omitted.HIDDEN
    elif settings.get("text-line-through-style", "none") != "none":
        omitted = Omitted.STRUCK
    return Run(
        "",
        settings.get("font-family", "").split(",")[0].strip("'\""),
        bold=weight == "bold" or (weight.isdecimal() and int(weight) >= 600),
        italic=settings.get("font-style", "normal") != "normal",
        shift=float(_SHIFTS.get(position, position).rstrip("%")),
        size=size,
        omitted=omitted,
    )


def is_white(settings: Settings) -> bool:
    return settings.get("background-color", "#ffffff").lower() in ("#ffffff", "transparent")


def _has_no_colour(settings: Settings) -> bool:
    return settings.get("use-window-font-color") == "true"
