import io
import zipfile

import pytest

from bot.documents.model import Cause, Kind, Unreadable
from bot.documents.read import read_document
from bot.pictures.formulas import typeset
from tests.bot.documents.files import items, outline, rows, texts

NAMESPACES = {
    **{name: name for name in ("office", "text", "style", "table", "presentation")},
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
LOOKS = {
    "bold": 'fo:font-weight="bold"',
    "struck": 'style:text-line-through-style="solid"',
    "hidden": 'text:display="none"',
    "raised": 'style:text-position="super 58%"',
    "greek": 'fo:font-family="Symbol"',
}
STYLES = (
    "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {look}/></style:style>'
        for name, look in LOOKS.items()
    )
    + """<style:style style:name="skipped" style:family="drawing-page">
    <style:drawing-page-properties presentation:visibility="hidden"/></style:style>
    <style:style style:name="new-page" style:family="paragraph">
    <style:paragraph-properties fo:break-before="page"/></style:style>
    <text:list-style style:name="steps">
    <text:list-level-style-number text:level="1" style:num-format="a" style:num-suffix=")"/>
    <text:list-level-style-bullet text:level="2"/></text:list-style>"""
)


def read(body, kind="text", **members):
    declared = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in NAMESPACES.items()
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        archive.writestr(
            "content.xml",
            f'<office:document-content {declared} xmlns:xlink="http://www.w3.org/1999/xlink">'
            f"<office:automatic-styles>{STYLES}</office:automatic-styles><office:body>"
            f'<office:{kind} text:use-soft-page-breaks="true">{body}</office:{kind}>'
            "</office:body></office:document-content>",
        )
        for name, markup in members.items():
            archive.writestr(name, markup)
    return read_document("notes", file.getvalue())


def p(words):
    return f"<text:p>{words}</text:p>"


def span(look, words):
    return f'<text:span text:style-name="{look}">{words}</text:span>'


def listed(*entries, more=""):
    inner = "".join(f"<text:list-item>{entry}</text:list-item>" for entry in entries)
    return f'<text:list text:style-name="steps" {more}>{inner}</text:list>'


def frame(inner, more=""):
    return f"<draw:frame {more}><draw:text-box>{inner}</draw:text-box></draw:frame>"


def formula(mathml):
    """The frame, and the member of the file that it points to."""
    holder = '<draw:object xlink:href="./Object 1"/><draw:image/>'
    member = f'<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>{mathml}<annotation/></semantics></math>'
    return f'<draw:frame text:anchor-type="as-char">{holder}</draw:frame>', {"Object 1/content.xml": member}


def test_headings_lists_notes_boxes_and_pages():
    note = f"<text:note-citation>1</text:note-citation><text:note-body>{p('Or lyse.')}</text:note-body>"
    size = f"1 {span('greek', 'm')}m{span('raised', '3')}"
    document = read(
        '<text:h text:outline-level="2">Cells</text:h>'
        + p(f"A {span('bold', 'lysosome')}<text:s/>of {size} digests.<text:note>{note}</text:note>")
        + listed(p("Prophase") + listed(p("Coils")), p("Metaphase"))
        + p(f"<text:soft-page-break/>Später.{frame(p('In a box.'))}")
        + listed(p("Anaphase"), more='text:continue-numbering="true"')
        + '<text:p text:style-name="new-page">Last.</text:p>'
    )
    assert (outline(document), document.pages, document.left_out) == ([(2, "Cells")], 3, ())
    assert document.elements[1].bold == ("lysosome",)
    assert texts(document, Kind.NOTE) == ["Or lyse."]
    assert items(document) == [
        (1, "a)", "Prophase"),
        (2, "", "Coils"),
        (1, "b)", "Metaphase"),
        (1, "c)", "Anaphase"),
    ]
    assert [(one.page, one.text) for one in document.elements if one.kind is Kind.PARAGRAPH] == [
        (1, "A lysosome of 1 μm³ digests."),
        (2, "Später."),
        (2, "In a box."),
        (3, "Last."),
    ]


def test_a_cell_that_spans_rows_is_in_each_of_them():
    def cell(inner, more=""):
        return f"<table:table-cell {more}>{inner}</table:table-cell>"

    first = cell(p("Metal"), 'table:number-rows-spanned="2"') + cell(p("Iron"))
    second = "<table:covered-table-cell/>" + cell(listed(p("Tin"), p("Zinc")))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in (first, second))
    assert rows(read(f"<table:table>{table}</table:table>")) == [("Metal", "Iron"), ("Metal", "Tin; Zinc")]


def test_what_is_hidden_struck_out_or_deleted_is_left_out_and_named():
    document = read(
        f"<text:tracked-changes><text:changed-region><text:deletion>{p('Old.')}</text:deletion>"
        "</text:changed-region></text:tracked-changes>"
        + p(f"It is {span('struck', '50 ')}2 metres.{span('hidden', 'Key: B')}")
        + p(
            f"Seen<office:annotation>{p('Wrong?')}</office:annotation>.<draw:frame><draw:image/></draw:frame>"
        )
        + f'<text:section text:display="none">{p("Answers.")}</text:section>'
    )
    assert texts(document) == ["It is 2 metres.", "Seen."]
    reasons = ("hidden text", "struck-out or deleted text", "pictures or drawings", "comments")
    assert document.left_out == tuple(f"Page 1: {reason}." for reason in reasons)


@pytest.mark.parametrize(
    ("mathml", "written"),
    [
        ("<mfrac><mi>λ</mi><msub><mi>d</mi><mn>0</mn></msub></mfrac>", r"\frac{λ}{d_{0}}"),
        ("<mrow><mi>sin</mi><mi>x</mi><mo>≤</mo><mn>1</mn></mrow>", r"\sin x\leq1"),
        ("<mroot><mi>x</mi><mn>4</mn></mroot>", r"\sqrt[4]{x}"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum_{i}^{n}"),
        ("<mover><mi>x</mi><mo>^</mo></mover>", r"\hat{x}"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
    ],
)
def test_formula_objects_are_written_as_latex_that_can_be_typeset(mathml, written):
    holder, members = formula(mathml)
    document = read(p(f"It is {holder} here."), **members)
    assert (texts(document), document.left_out) == ([f"It is ${written}$ here."], ())
    assert typeset(texts(document))


def test_a_line_whose_formula_is_not_understood_is_named_and_not_taught():
    holder, members = formula('<menclose notation="horizontalstrike"><mi>x</mi></menclose>')
    document = read(p("Fine.") + p(f"It is {holder} here."), **members)
    assert texts(document) == ["Fine."]
    assert "“It is … here”" in document.left_out[0]


def test_slides_are_read_from_the_top_without_what_is_hidden():
    holder, members = formula("<msup><mi>c</mi><mn>2</mn></msup>")
    shapes = (
        "<draw:g>" + frame(p("Lower."), 'svg:y="9cm"') + "</draw:g>",
        frame(listed(p("Upper")), 'svg:y="4cm"'),
        frame(p("Energy"), 'presentation:class="title"'),
        frame(p("Physics 1"), 'presentation:class="footer"'),
        frame(p("Parked."), 'svg:x="90cm"'),
        holder.replace('text:anchor-type="as-char"', 'svg:y="12cm"'),
        f"<presentation:notes>{frame(p('Ask why.'))}</presentation:notes>",
    )
    hidden = f'<draw:page draw:style-name="skipped">{frame(p("Old."))}</draw:page>'
    document = read(f"{hidden}<draw:page>{''.join(shapes)}</draw:page>", "presentation", **members)
    assert [(one.page, one.kind, one.text) for one in document.elements] == [
        (2, Kind.HEADING, "Energy"),
        (2, Kind.ITEM, "Upper"),
        (2, Kind.PARAGRAPH, "Lower."),
        (2, Kind.FORMULA, "$c^{2}$"),
        (2, Kind.NOTE, "Ask why."),
    ]
    assert (document.slides, document.left_out) == (True, ("Slide 1: it is hidden.", "Slide 2: hidden text."))


def test_a_file_with_a_password_is_not_called_damaged():
    with pytest.raises(Unreadable) as refusal:
        read("", **{"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"})
    assert refusal.value.cause is Cause.ENCRYPTED
