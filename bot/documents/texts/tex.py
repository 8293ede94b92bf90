"""TeX's tokens and macros. Parsers that build a tree expand no macros, and formulas are full of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.documents.model import Cause, Unreadable

PARAGRAPH = r"\par"
_GROWTH = 10  # times its own length, which is the most that a file's macros may add
_OVERLAY = r"(?:<[\d+.,-]{1,12}>)?"  # on which of its steps a Beamer slide shows it
_CONDITION = re.compile(r"\\if(?!f$|thenelse$)[a-zA-Z@]*")
_TOKEN = re.compile(
    r"%.*+(?:\n[ \t]*+(?!\n))?"
    r"|\\begin\{(?P<env>[vV]erbatim\*?|lstlisting|minted|alltt|comment)\}.*+(?P<block>(?s:.*?))(?:\\end\{(?P=env)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])(?P<code>.{0,300}?)(?P=mark)|\\url\{(?P<url>[^{}\n]*+)\}"
    rf"|(?P<link>\\href\{{[^{{}}\n]*+\}})|\\(?P<edge>begin|end) ?\{{(?P<name>[\w@]++)\*?\}}{_OVERLAY}"
    rf"|(?P<command>\\[a-zA-Z@]++){_OVERLAY}|(?P<space>\s++)"
    r"|(?P<other>\\(?s:.)|\$\$|##|#\d|[^\\{}$&~%#\[\]*\s]{1,64}|.)"
)


class Verbatim(str):
    """Code, in which no sign means anything."""


class Primitive(str):
    r"""A command as it was before the author redefined it, which `\let` keeps."""


class Macro(NamedTuple):
    takes: str  # in order: "*" for a star, "[" for an optional argument and "{" for a needed one
    body: Sequence[str]
    default: Sequence[str] = ()


def tokens_of(text: str) -> Iterator[str]:
    for found in _TOKEN.finditer(text):
        if found["env"] and found["env"] != "comment":
            yield from (PARAGRAPH, Verbatim(found["block"]), r"\@code")
        elif code := found["code"] or found["url"]:
            yield from ("{", r"\ttfamily", Verbatim(code), "}")
        elif found["edge"]:
            yield f"\\{found['edge']}{{{found['name']}}}"
        elif space := found["space"]:
            yield PARAGRAPH if space.count("\n") > 1 else " "
        elif token := found["command"] or found["other"]:
            yield token


class Source:
    """The tokens still to be read, and the macros that the author has defined so far."""

    def __init__(self, text: str) -> None:
        self.macros: dict[str, Macro] = {}
        self._tokens = list(tokens_of(text))[::-1]
        self._allowance = 100_000 + _GROWTH * len(self._tokens)

    def __iter__(self) -> Iterator[str]:
        while self._tokens:
            yield self._tokens.pop()

    def push(self, tokens: Sequence[str]) -> None:
        self._allowance -= len(tokens) + 1
        if self._allowance < 0:
            raise Unreadable(Cause.TOO_LARGE, "Its macros expand without end. Send the PDF instead.")
        self._tokens += reversed(tokens)

    def peek(self) -> str:
        """The next token after any spaces."""
        return next((token for token in self._tokens[:-4:-1] if token != " "), "")

    def skip(self, wanted: str) -> bool:
        if found := self.peek() == wanted:
            self.skip_spaces()
            self._tokens.pop()
        return found

    def skip_spaces(self) -> None:
        while self._tokens[-1:] == [" "]:
            self._tokens.pop()

    def until(self, *ends: str) -> list[str]:
        """Up to the first of these outside braces, which is dropped."""
        taken, depth = [], 0
        for token in self:
            if depth <= 0 and token in ends and not isinstance(token, Verbatim):
                break
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return taken

    def optional(self) -> list[str] | None:
        return self.until("]", PARAGRAPH) if self.skip("[") else None

    def skip_options(self) -> None:
        while self.optional() is not None:
            pass

    def argument(self) -> list[str]:
        if self.skip("{"):
            return self.until("}")
        self.skip_spaces()
        token = next(iter(self), "")
        if len(token) > 1 and token[0] not in "\\#":
            self.push([token[1:]])
            return [token[0]]
        return [token] if token else []

    def expand(self, macro: Macro) -> None:
        values: dict[str, Sequence[str]] = {}
        for before, kind in pairwise(f" {macro.takes}"):
            if kind == "*":
                self.skip("*")
            else:
                if before + kind == "[{":  # a class may give a standard command more options
                    self.skip_options()
                value = self.argument() if kind == "{" else self.optional()
                values[f"#{len(values) + 1}"] = macro.default if value is None else value
        self.push([])
        for token in reversed(macro.body):
            self.push(values.get(token, (token,)))

    def skip_branch(self) -> None:
        depth = 0
        for token in self:
            if token in (r"\fi", r"\else") and not depth:
                return
            depth += bool(_CONDITION.fullmatch(token)) - (token == r"\fi")

    def own_macro(self, token: str) -> Macro | None:
        return None if isinstance(token, Primitive | Verbatim) else self.macros.get(token)

    def define(self, command: str) -> None:
        """Reads the definition that follows one of DEFINERS."""
        self.skip("*")
        name = "".join(self.argument()).strip()
        if command == r"\let":
            self.skip("=")
            old = "".join(self.argument())
            self.macros[name] = self.macros.get(old, Macro("", [Primitive(old)]))
        elif command == r"\newif":
            self.macros[name] = Macro("", [r"\iffalse"])
            for value in ("true", "false"):
                self.macros[f"\\{name[3:]}{value}"] = Macro("", [r"\let", name, rf"\if{value}"])
        elif command.endswith("def"):
            count = sum(token.startswith("#") for token in self.until("{"))
            self.macros[name] = Macro("{" * min(count, 9), self.until("}"))
        elif command == r"\DeclareMathOperator":
            self.macros[name] = Macro("", [r"\operatorname", "{", *self.argument(), "}"])
        else:
            digit, default = "".join(self.optional() or ()).strip()[:1], self.optional()
            takes = "{" * (int(digit) if digit.isdecimal() else 0)
            macro = Macro(takes if default is None else "[" + takes[1:], self.argument(), default or ())
            if command.endswith("environment"):
                self.macros[rf"\end{{{name}}}"] = Macro("", [*self.argument(), PARAGRAPH])
                name, macro = rf"\begin{{{name}}}", macro._replace(body=[PARAGRAPH, *macro.body])
            self.macros[name] = macro


DEFINERS = frozenset({
    r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand", r"\DeclareMathOperator",
    r"\def", r"\gdef", r"\let", r"\newif", r"\newenvironment", r"\renewenvironment",
})  # fmt: skip
