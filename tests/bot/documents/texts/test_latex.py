import pytest

from bot.documents.model import Kind, Unreadable
from bot.documents.read import read_document
from tests.bot.documents.files import items, outline, rows, texts

NOTES = r"""\documentclass{article}
\usepackage[ngerman]{babel}
\newcommand{\R}{\mathbb{R}}
\newcommand{\norm}[2][2]{\|#2\|_#1}
\let\oldphi\phi \renewcommand{\phi}{\oldphi_0}
\newif\ifsolutions
\title{Fl"usse}
\begin{document}
\maketitle
\section{Rivers}\label{rivers}
% A weir is a fish that lives in mud.
A \textbf{levee} holds 90\% of floods~\cite{ab} % or so
by the Rh\^one\footnote{In \emph{France}.} and the Stra\ss e.
\ifsolutions The key is B. \fi

\begin{definition}[Norm] For $x \in \R$ it is $\norm{x} + \phi$. \end{definition}
\begin{align} a &= \frac{b}{c} \label{one} \\ d &= e \text{ if $x$} \end{align}
\begin{enumerate} \item Fix \begin{itemize} \item[Dye] gently \end{itemize} \item Stain \end{enumerate}
\begin{tabular}{l|l} \hline Part & Job \\ \hline Wall & Support \\ \end{tabular}
\begin{verbatim}
if x: # 5%
\end{verbatim}
\begin{tikzpicture} \draw (0,0) node {label}; \end{tikzpicture}
\end{document}
Not typeset.
"""


def test_latex_reads_as_it_is_typeset():
    document = read_document("notes.txt", NOTES.encode())
    assert (document.title, outline(document)) == ("Flüsse", [(2, "Rivers")])
    assert texts(document, Kind.PARAGRAPH) == [
        "A levee holds 90% of floods by the Rhône and the Straße.",
        r"Norm: For $x \in \mathbb{R}$ it is $\|x\|_2 + \phi_0$.",
    ]
    assert document.elements[1].bold == ("levee",)
    assert texts(document, Kind.NOTE) == ["In France."]
    assert texts(document, Kind.FORMULA) == [
        r"\begin{aligned}a &= \frac{b}{c} \\ d &= e \text{ if }x\text{}\end{aligned}"
    ]
    assert items(document) == [(1, "1.", "Fix"), (2, "", "Dye: gently"), (1, "2.", "Stain")]
    assert rows(document) == [("Part", "Job"), ("Wall", "Support")]
    assert texts(document, Kind.CODE) == ["if x: # 5%"]
    assert len(document.left_out) == 2


def test_what_a_file_does_not_define_is_named_and_never_guessed():
    text = "A \\term{delta} is a fan.\n\nWater boils at \\boiling degrees.\n\n\\photo{a/b}{3cm}\\input{more}"
    document = read_document("a.tex", text.encode())
    assert texts(document) == ["A delta is a fan."]
    assert all(
        name in " ".join(document.left_out) for name in ("more", r"\boiling", r"\photo", "Water boils")
    )


@pytest.mark.parametrize("command", [r"\sidenote[][-3cm]", r"\aside[left][2]"])
def test_a_note_stays_out_of_the_sentence_that_it_interrupts(command):
    document = read_document("a.tex", rf"A delta{command}{{It is a Greek letter.}} is a fan.".encode())
    assert texts(document) == ["A delta is a fan.", "It is a Greek letter."]


@pytest.mark.parametrize(
    ("source", "read"),
    [
        (r"\caption[][2cm]{Two jars.}", ["Two jars."]),
        (r"On dit \og pour tout \fg{}.", ["On dit « pour tout »."]),
        (r"The sum is: \keybox{$a+b$}", ["The sum is: $a+b$"]),
        (r"\frame{\frametitle{Power} \begin{itemize}\item Size\end{itemize}}", ["Power", "Size"]),
    ],
)
def test_the_commands_of_other_classes_lose_no_words_and_add_none(source, read):
    assert texts(read_document("a.tex", source.encode())) == read


def test_a_macro_that_calls_itself_is_refused():
    with pytest.raises(Unreadable, match="without end"):
        read_document("a.tex", rb"\def\a{\a\a} \a")
