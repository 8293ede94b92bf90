r"""LaTeX's commands, as macros over the few that the reader acts on itself. Those begin with `\@`."""

from bot.documents.texts.tex import Macro, tokens_of

# Their names, their arguments, and what is left of them.
_COMMANDS = (
    ("part chapter", "*[{", r"\par #2\@heading1"),
    ("section", "*[{", r"\par #2\@heading2"),
    ("subsection", "*[{", r"\par #2\@heading3"),
    ("subsubsection", "*[{", r"\par #2\@heading4"),
    ("frametitle", "[{", r"\par #2\@heading5"),
    ("paragraph subparagraph", "*[{", r"\par{\bfseries #2}\@colon "),
    ("caption", "*[{", r"\par #2\@caption"),
    ("footnote footnotetext marginpar marginnote sidenote note", "[{", r"\@aside #2\@note"),
    ("textbf alert structure underline uline hl", "{", r"{\bfseries #1}"),
    ("emph textit textsl", "{", r"{\itshape #1}"),
    ("texttt lstinline", "[{", r"{\ttfamily #2}"),
    (
        "textrm textsf textsc textup textmd textnormal text mbox fbox centerline only uncover visible",
        "{",
        "{#1}",
    ),
    ("textcolor colorbox foreignlanguage scalebox rotatebox raisebox mintinline", "[{{", "{#3}"),
    ("parbox", "[{{", "{#3}"),
    ("multicolumn multirow resizebox fcolorbox", "*{{{", "{#3}"),
    ("hypertarget hyperlink", "{{", "#2"),
    ("inputminted", "[{", r"\input"),
    ("glqq", "", r"„\@tight"),
    ("grqq", "", "“"),
    ("og", "", r"«\@tight\ "),
    ("fg", "", r"\@unspace\ »"),
    ("frame", "[{", r"\par #2\par"),
    ("S", "", "§"),
    ("LaTeX", "", "LaTeX"),
    ("TeX", "", "TeX"),
    ("texorpdfstring", "{{", "#1"),
    ("hyperref makebox framebox", "[[{", "#3"),
    ("enquote", "*{", "“#1”"),
    ("ensuremath", "{", "$#1$"),
    ("textsuperscript", "{", "$^{#1}$"),
    ("textsubscript", "{", "$_{#1}$"),
    ("SI qty", "[{{", r"#2 #3"),
    ("sout st xout deleted", "[{", r"\@struck"),
    ("replaced", "[{{", r"#2\@struck"),
    ("todo", "[{", r"\@comment"),
    ("phantom hphantom vphantom invisible", "{", r"\@hidden"),
    ("includegraphics includepdf includesvg", "*[{", r"\@picture"),
    ("cite citep parencite autocite footcite nocite", "*[[{", r"\@unspace"),
    ("ref eqref autoref cref Cref pageref nameref citet textcite", "*[[{", "…"),
    ("label index glossary stepcounter refstepcounter", "[{", ""),
    (
        "author date institute subtitle thanks vspace hspace color pagestyle thispagestyle pagenumbering",
        "*[{",
        "",
    ),
    (
        "bibliography bibliographystyle selectlanguage cline cmidrule rowcolor cellcolor framesubtitle",
        "[{",
        "",
    ),
    ("documentclass usepackage RequirePackage usetheme hypersetup lstset tikzset captionsetup", "[{", ""),
    ("setlength addtolength setcounter addtocounter markboth fontsize rule", "[{{", ""),
    ("newtheorem", "*{[{[", ""),
    ("addcontentsline definecolor", "{{{", ""),
    ("tableofcontents printbibliography pause pagebreak footnotemark toprule midrule bottomrule", "[", ""),
    (
        "noindent indent centering raggedright hline xspace relax protect maketitle titlepage qed qedhere",
        "",
        "",
    ),
    (
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont sc sf - / @",
        "",
        "",
    ),
    ("iftrue fi appendix frontmatter mainmatter backmatter phantomsection", "", ""),
    ("newpage clearpage bigskip medskip smallskip vfill", "", r"\par"),
    ("newline linebreak", "", r"\\{}"),
    ("quad qquad hfill , ; : ! \n", "", " "),
)
_ENVIRONMENTS = (
    ("frame", "[[", r"\par\@frame"),
    ("block alertblock exampleblock", "{", r"\par{\bfseries #1}\par"),
    ("minipage column subfigure multicols", "[[[{", r"\par"),
    ("wrapfigure", "[{{", r"\par"),
    ("tabular longtable", "[{", r"\@table"),
    ("tabularx tabulary", "{{", r"\@table"),
)

COMMANDS = {
    template.format(name): Macro(takes, list(tokens_of(body)))
    for template, table in ((r"\{}", _COMMANDS), (r"\begin{{{}}}", _ENVIRONMENTS))
    for names, takes, body in table
    for name in names.split(" ")
} | {"\\ ": Macro("", [" "])}

ACCENTS = frozenset(f"\\{mark}" for mark in "'`^\"~=.cHkbdruv")
TABLES = frozenset({"tabular", "longtable", "tabularx", "tabulary"})
LISTS = frozenset({"itemize", "enumerate", "description", "compactitem", "compactenum"})
DRAWINGS = frozenset({"tikzpicture", "picture", "pspicture", "circuitikz", "tikzcd", "forest"})
FLOATS = frozenset({"figure", "table", "columns", "algorithm", "algorithmic", "tcolorbox", "mdframed"})
# Each kind of displayed formula, with what holds its lines together within dollar signs.
DISPLAYS = {
    **dict.fromkeys(("equation", "displaymath", "math"), ""),
    **dict.fromkeys(("align", "alignat", "flalign", "eqnarray", "gather", "multline"), "aligned"),
}
STANDARD = {*TABLES, *LISTS, *DRAWINGS, *DISPLAYS, *" ".join(names for names, _, _ in _ENVIRONMENTS).split()}
STYLES = {
    **dict.fromkeys((r"\bfseries", r"\bf"), "bold"),
    **dict.fromkeys((r"\itshape", r"\it", r"\em"), "italic"),
    **dict.fromkeys((r"\ttfamily", r"\tt"), "mono"),
}
TYPED = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", '"`': "„", "\"'": "“"}
GERMAN = {f'"{letter}': umlaut for letter, umlaut in zip("aouAOUs=-", [*"äöüÄÖÜß-", ""], strict=True)}
