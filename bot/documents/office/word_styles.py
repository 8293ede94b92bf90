"""Word's styles and list definitions: what a paragraph is, apart from its words."""

import re
from collections import defaultdict

from bot.documents.office.numbering import numeral
from bot.documents.office.package import Node, W
from bot.documents.office.symbols import letter_in_bullet

Settings = dict[str, str]  # by the name of the tag that sets each, such as "b" or "outlineLvl"

_SWITCHES = frozenset({"b", "i", "vanish", "strike", "dstrike"})


def settings_in(properties: Node | None) -> Settings:
    found: Settings = {}
    for node in () if properties is None else properties:
        name = str(node.tag).removeprefix(W)
        if name == "numPr":
            found |= settings_in(node)
        elif name == "shd":
            found |= {} if (fill := node.get(f"{W}fill", "auto")) == "auto" else {name: fill}
        elif name == "rFonts" and (font := node.get(f"{W}asciiTheme") or node.get(f"{W}ascii")):
            found[name] = font
        elif value := node.get(f"{W}val") or ("1" if name in _SWITCHES else ""):
            found[name] = value
    return found


def is_on(settings: Settings, switch: str) -> bool:
    return settings.get(switch, "0") not in ("0", "false", "off")


def number(settings: Settings, name: str, default: int = 0) -> int:
    value = settings.get(name, "")
    return int(value) if value.isdecimal() else default


class Styles:
    def __init__(self, root: Node) -> None:
        self._own: dict[str, Settings] = {}
        self.defaults = settings_in(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        for style in root.iterfind(f"{W}style"):
            own = settings_in(style) | settings_in(style.find(f"{W}pPr")) | settings_in(style.find(f"{W}rPr"))
            self._own[style.get(f"{W}styleId")] = own
            if style.get(f"{W}default") == "1" and style.get(f"{W}type") == "paragraph":
                self.defaults |= own

    def named(self, style: str | None) -> Settings:
        """With all that it inherits."""
        settings: Settings = {}
        seen = set()
        while style in self._own and style not in seen:
            seen.add(style)
            settings = self._own[style] | settings
            style = self._own[style].get("basedOn")
        return settings


class Lists:
    def __init__(self, root: Node | None) -> None:
        self._levels: dict[tuple[str, int], Settings] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        if root is None:
            return
        shared = {node.get(f"{W}abstractNumId"): node for node in root.iterfind(f"{W}abstractNum")}
        styled = {link.get(f"{W}val"): link.getparent() for link in root.iter(f"{W}styleLink")}
        for node in root.iterfind(f"{W}num"):
            definition = shared.get(settings_in(node).get("abstractNumId"), node)
            definition = styled.get(settings_in(definition).get("numStyleLink"), definition)
            for level in (*definition.iter(f"{W}lvl"), *node.iter(f"{W}lvlOverride", f"{W}lvl")):
                key = node.get(f"{W}numId"), int(level.get(f"{W}ilvl", 0))
                own = settings_in(level) | settings_in(level.find(f"{W}rPr"))
                self._levels[key] = self._levels.get(key, {}) | own

    def letter(self, name: str, depth: int) -> str:
        level = self._levels.get((name, depth), {})
        return letter_in_bullet(level.get("lvlText", ""), level.get("rFonts", ""))

    def next_label(self, name: str, depth: int) -> str:
        """Empty for a bullet."""
        level, counts = self._levels.get((name, depth), {}), self._counts[name]
        counts[depth] = counts.get(depth, number(level, "startOverride", number(level, "start", 1)) - 1) + 1
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        if level.get("numFmt", "bullet") in ("bullet", "none"):
            return ""

        def part(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            return numeral(counts.get(at, 1), self._levels.get((name, at), {}).get("numFmt", ""))

        return re.sub(r"%(\d)", part, level.get("lvlText", "")).strip()
