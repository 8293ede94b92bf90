"""How the cost of each text reader grows: CPU time at ten times the length, as a ratio."""

import time
from contextlib import suppress

from bot.documents.model import Unreadable
from bot.documents.read import read_document

SHORT = 20_000  # characters
CUE = "1\n00:00:01,000 --> 00:00:02,000\nA delta is a fan\n\n"
PROSE = "A delta is a fan of sediment at the mouth of a river.\n"
RUNS = {
    "a.txt": (PROSE, "a", " ", "\n", "-", "a\t", "* a\n"),
    "a.md": (PROSE, "a", " ", "*", "[[a", "$a ", "%%", ">", "- a\n", "<a ", "&", "==a ", "a:: b\n", "$$a\n"),
    "a.html": (PROSE, "<p>a", "<div>", "<li>a", "<", "<table><tr><td>a<td>b</table>", "\\("),
    "a.tex": (PROSE, "a", "{", "\\textbf{", "$a", "\\item a", "\\x ", "\\begin{verbatim}"),
    "a.srt": (CUE, " ", "\n", "<i", "a\n"),
}


def cost(name, run, length):
    content = (CUE + run * (length // len(run)) + " end").encode()
    start = time.process_time()
    with suppress(Unreadable):
        read_document(name, content)
    return time.process_time() - start


def main():
    for name, runs in RUNS.items():
        cost(name, PROSE, 100)  # loads the reader
        for run in runs:
            short, long = min(cost(name, run, SHORT) for _ in range(3)), cost(name, run, 10 * SHORT)
            print(f"{name:7} {run[:20]!r:28} {long:6.2f} s {long / short:5.1f} times", flush=True)


if __name__ == "__main__":
    main()
