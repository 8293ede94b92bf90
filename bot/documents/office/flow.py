"""Which neighbouring paragraphs and rows belong together."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.documents.model import Element, Kind
from bot.documents.wrapping import continues

GAP = Element(Kind.PARAGRAPH, "")  # an empty paragraph, or the edge of a shape
_FULL_STOP = re.compile(r"[.!?][\"'”’)]?(?:\s|$)")


def flowed(elements: Iterable[Element], *, slides: bool = False) -> tuple[Element, ...]:
    """Lines of code are one listing, and a gap parts two tables or two paragraphs. The gaps go."""
    groups: list[list[Element]] = []
    after_gap = False
    for element in elements:
        if not element.text:
            after_gap = after_gap or element.kind is not Kind.ROW
            continue
        last = groups[-1][-1] if groups else GAP
        if element.kind is last.kind is Kind.ROW:
            groups.append([replace(element, level=last.level + after_gap)])
        elif groups and _goes_on(last, element, after_gap=after_gap):
            groups[-1].append(element)
        else:
            groups.append([element])
        after_gap = False
    return tuple(element for group in groups for element in _joined(group, needs_stop=not slides))


def _goes_on(last: Element, element: Element, *, after_gap: bool) -> bool:
    if last.page != element.page or Kind.CODE in (last.kind, element.kind):
        return last.page == element.page and last.kind is element.kind
    is_prose = last.kind in (Kind.PARAGRAPH, Kind.ITEM) and element.kind is Kind.PARAGRAPH
    return is_prose and not after_gap and continues(last.text, element.text, None)


def _joined(group: Sequence[Element], *, needs_stop: bool) -> Iterator[Element]:
    """Enter ends a thought, unless the lines run from a capital to a full stop. Slides have no stops."""
    is_code = group[0].kind is Kind.CODE
    is_sentence = not group[0].text[0].islower() and (not needs_stop or _FULL_STOP.search(group[-1].text))
    if len(group) == 1 or not (is_code or is_sentence):
        yield from group
        return
    yield replace(
        group[0],
        text=("\n" if is_code else " ").join(element.text for element in group),
        bold=tuple(stretch for element in group for stretch in element.bold),
        italic=tuple(stretch for element in group for stretch in element.italic),
        mono=tuple(stretch for element in group for stretch in element.mono),
    )
