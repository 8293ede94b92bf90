import copy
import io
import re
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import nsdecls as slide_names
from pptx.util import Inches

from bot.documents.model import Kind, Unreadable
from bot.documents.read import read_document
from bot.pictures.formulas import typeset
from tests.bot.documents.files import items, outline, rows, saved, texts


def read(file):
    return read_document("cell_biology (1)", saved(file))


def markup(word, inner):
    word.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'm')}>{inner}</w:p>"))


def test_word_styles_lists_and_tables():
    word = docx.Document()
    word.add_heading("Cells", 1)
    sentence = word.add_paragraph("A ")
    sentence.add_run("lyso", "Strong")
    sentence.add_run("some").bold = True
    sentence.add_run(" digests waste.")
    word.add_heading("Division", 2)
    for words, style in (
        ("Prophase", "List Number"),
        ("Coils", "List Bullet 2"),
        ("Metaphase", "List Number"),
    ):
        word.add_paragraph(words, style)
    for cell, words in zip(word.add_table(1, 2).rows[0].cells, ("Part", "Job"), strict=True):
        cell.text = words
    document = read(word)
    assert outline(document) == [(1, "Cells"), (2, "Division")]
    assert document.elements[1].bold == ("lysosome",)
    assert items(document) == [(1, "1.", "Prophase"), (2, "", "Coils"), (1, "2.", "Metaphase")]
    assert rows(document) == [("Part", "Job")]


def test_word_notes_formatted_by_hand():
    word = docx.Document()
    word.add_paragraph().add_run("Transport").font.size = Pt(20)
    word.add_paragraph().add_run("Key terms:").bold = True
    word.add_paragraph("osmosis - movement of water\ndiffusion - spread of particles")
    word.add_paragraph("- a typed bullet")
    word.add_paragraph("This line was pasted from a PDF and so it")
    word.add_paragraph("breaks in the middle.")
    document = read(word)
    assert outline(document) == [(1, "Transport"), (2, "Key terms")]
    assert items(document) == [(1, "", "a typed bullet")]
    assert texts(document, Kind.PARAGRAPH) == [
        "osmosis - movement of water",
        "diffusion - spread of particles",
        "This line was pasted from a PDF and so it breaks in the middle.",
    ]


def test_word_leaves_out_what_is_hidden_or_deleted():
    word = docx.Document()
    sentence = word.add_paragraph("Seen.")
    sentence.add_run(" Hidden.").font.hidden = True
    sentence.add_run(" White.").font.color.rgb = RGBColor(255, 255, 255)
    sentence.add_run(" Tiny.").font.size = Pt(1)
    markup(
        word, "<w:del><w:r><w:delText>Old.</w:delText></w:r></w:del><w:ins><w:r><w:t>New.</w:t></w:r></w:ins>"
    )
    document = read(word)
    assert texts(document) == ["Seen.", "New."]
    assert document.title == "Cell biology"


def test_word_pages_text_boxes_and_equations():
    word = docx.Document()
    box = "<w:pict><w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    markup(word, f"<w:r><w:t>First.</w:t></w:r><w:r>{box}</w:r>")
    markup(word, "<w:r><w:lastRenderedPageBreak/><w:t>Second.</w:t></w:r>")
    power = "<m:sSup><m:e><m:r><m:t>E=mc</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup>"
    markup(word, f"<m:oMathPara><m:oMath>{power}</m:oMath></m:oMathPara>")
    found = [(element.page, element.text) for element in read(word).elements]
    assert found == [(1, "First."), (1, "In a box."), (2, "Second."), (2, "$E=mc^{2}$")]


def test_slides_give_titles_bullets_tables_and_speaker_notes():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Errors"
    body = slide.placeholders[1].text_frame
    body.text = "Omission"
    body.paragraphs[0].runs[0].font.bold = True
    detail = body.add_paragraph()
    detail.text, detail.level = "Data not recorded", 1
    slide.notes_slide.notes_text_frame.text = "Ask for examples."
    table = (
        deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(1, 2, 0, 0, Inches(4), Inches(1)).table
    )
    table.cell(0, 0).text, table.cell(0, 1).text = "Kind", "Cause"
    document = read(deck)
    assert (document.title, document.pages, document.slides) == ("Errors", 2, True)
    assert items(document) == [(1, "", "Omission"), (2, "", "Data not recorded")]
    assert document.elements[1].bold == ("Omission",)
    assert texts(document, Kind.NOTE) == ["Ask for examples."]
    assert (document.elements[-1].page, rows(document)) == (2, [("Kind", "Cause")])


def test_slides_made_of_text_boxes_are_read_from_the_top_without_their_footer():
    deck = pptx.Presentation()
    for topic in ("Roots", "Stems", "Leaves"):
        shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        for words, top in (("Botany 101", 7), (f"{topic} grow.", 3), (topic, 0.3)):
            shapes.add_textbox(0, Inches(top), Inches(5), Inches(0.5)).text_frame.text = words
    document = read(deck)
    assert texts(document, Kind.HEADING) == ["Roots", "Stems", "Leaves"]
    assert texts(document, Kind.PARAGRAPH) == ["Roots grow.", "Stems grow.", "Leaves grow."]


def run(words, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def word_with(*paragraphs):
    word = docx.Document()
    for inner in paragraphs:
        markup(word, inner)
    return word


def slide_in(deck, title, *bullets):
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = title
    slide.placeholders[1].text = "\n".join(bullets)
    return slide


@pytest.mark.parametrize(
    ("sign", "shown"),
    [
        (run("m", '<w:rFonts w:ascii="Symbol"/>'), "μ"),
        (run("\uf061", '<w:rFonts w:ascii="Symbol"/>'), "α"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "≥"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "→"),
    ],
)
def test_symbol_fonts_are_read_as_they_are_drawn(sign, shown):
    document = read(word_with(run("It is 2 ") + sign + run("m long.")))
    assert (texts(document), document.left_out) == ([f"It is 2 {shown}m long."], ())


def test_a_line_with_an_unknown_symbol_is_named_and_not_taught():
    unknown = '<w:r><w:sym w:font="Greek Old Face" w:char="F06D"/></w:r>'
    document = read(word_with(run("Cells divide."), run("It is 2 ") + unknown + run("m long.")))
    assert texts(document) == ["Cells divide."]
    assert document.left_out == (
        "Lines with a symbol or a formula that I cannot read, such as “It is 2 …m long”.",
    )


def test_struck_out_words_in_word_are_left_out_and_named():
    document = read(word_with(run("A levee is ") + run("50 ", "<w:strike/>") + run("2 metres high.")))
    assert texts(document) == ["A levee is 2 metres high."]
    assert document.left_out == ("Struck-out or deleted text.",)


def test_hidden_slides_and_shapes_and_struck_out_words_are_left_out_and_named():
    deck = pptx.Presentation()
    slide = slide_in(deck, "Motion", "Speed is a scalar.", "Mass is weight.")
    slide.placeholders[1].text_frame.paragraphs[1].runs[0].font._element.set("strike", "sngStrike")
    slide_in(deck, "Old", "Heavy things fall faster.").element.set("show", "0")
    shapes = slide_in(deck, "Force", "Friction resists sliding.").shapes
    shapes.add_textbox(Inches(20), 0, Inches(2), Inches(1)).text = "Parked beside the slide."
    document = read(deck)
    assert texts(document) == ["Motion", "Speed is a scalar.", "Force", "Friction resists sliding."]
    assert document.elements[-1].page == 3
    assert document.left_out == (
        "Slide 2: it is hidden.",
        "Slide 3: hidden text.",
        "Slide 1: struck-out or deleted text.",
    )


def test_a_slide_with_an_equation_is_read_once_and_whole():
    deck = pptx.Presentation()
    box = slide_in(deck, "Energy", "Work is a transfer.", "Momentum is ").placeholders[1].element
    half = "<m:f><m:num><m:r><m:t>𝑚𝑣</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    twice = parse_xml(
        '<AlternateContent xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        '<Choice Requires="a14"/><Fallback/></AlternateContent>'
    )
    box.addnext(twice)
    twice[1].append(copy.deepcopy(box))
    box.txBody[-1].append(parse_xml(f"<m:oMath {nsdecls('m')}>{half}</m:oMath>"))
    twice[0].append(box)
    assert texts(read(deck)) == ["Energy", "Work is a transfer.", r"Momentum is $\frac{mv}{2}$"]


def parts(name, settings="", **inner):
    """An Office equation's node. A part that is not markup is its text."""
    filled = (
        f"<m:{tag}>{part if '<' in part else f'<m:r><m:t>{part}</m:t></m:r>'}</m:{tag}>"
        for tag, part in inner.items()
    )
    return f"<m:{name}><m:{name}Pr>{settings}</m:{name}Pr>{''.join(filled)}</m:{name}>"


@pytest.mark.parametrize(
    ("equation", "written"),
    [
        (parts("f", num="b−a", den=parts("d", e="a+b")), r"\frac{b-a}{(a+b)}"),
        (parts("sSup", e=parts("d", e=parts("sSup", e="εc", sup="2")), sup="-1"), "(εc^{2})^{-1}"),
        (parts("sSup", e=parts("sSup", e="x", sup="2"), sup="3"), "{x^{2}}^{3}"),
        (parts("rad", deg="3", e="x"), r"\sqrt[3]{x}"),
        (parts("nary", '<m:chr m:val="∑"/>', sub="i=1", sup="n", e="i"), r"\sum_{i=1}^{n}i"),
        (parts("nary", '<m:subHide m:val="1"/>', sub="0", e="x"), r"\int x"),
        (parts("sPre", sub="6", sup="14", e="C"), "{}_{6}^{14}C"),
        (parts("acc", '<m:chr m:val="\u20d7"/>', e="F"), r"\vec{F}"),
        (parts("d", '<m:begChr m:val="{"/><m:endChr m:val="}"/>', e="5%"), r"\{5\%\}"),
    ],
)
def test_office_equations_are_written_as_latex_that_can_be_typeset(equation, written):
    (element,) = read(word_with(f"<m:oMath>{equation}</m:oMath>")).elements
    assert (element.kind, element.text) == (Kind.FORMULA, f"${written}$")
    assert typeset([element.text])


def test_an_equation_that_is_not_understood_is_never_taught_in_part():
    document = read(
        word_with(run("Fine."), f"<m:oMath>{parts('f', num='1', den=parts('new', e='x'))}</m:oMath>")
    )
    assert texts(document) == ["Fine."]
    assert "a formula that I cannot read" in document.left_out[0]


@pytest.mark.parametrize(
    "file", [word_with(run("Rivers bend.")), pptx.Presentation()], ids=["word", "slides"]
)
def test_strict_open_xml_is_read(file):
    if hasattr(file, "slides"):
        slide_in(file, "Rivers bend.")
    usual, strict = zipfile.ZipFile(io.BytesIO(saved(file))), io.BytesIO()
    namespace = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    with zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            archive.writestr(name, re.sub(namespace, rb"http://purl.oclc.org/ooxml/\1/", usual.read(name)))
    assert texts(read_document("rivers", strict.getvalue())) == ["Rivers bend."]


def test_lines_in_lower_case_are_not_joined_into_false_facts():
    lines = [
        "bus : plusieurs machines connectées au même câble",
        "anneau :",
        "Mitochondria make most of the energy of a cell",
        "",
        "ribosomes build proteins.",
    ]
    assert texts(read(word_with(*map(run, lines)))) == list(filter(None, lines))


def test_a_sentence_runs_on_over_a_line_break_in_any_alphabet():
    assert texts(read(word_with(run("Модуль для") + "<w:r><w:br/></w:r>" + run("консенсуса")))) == [
        "Модуль для консенсуса"
    ]


@pytest.mark.parametrize(
    ("before", "raised", "after", "shown"),
    [
        ("Half of mass × velocity", "2", ".", "Half of mass × velocity²."),
        ("Cells divide.", "2", "", "Cells divide."),
        ("So θ", "T", "X is 0.", "So θ^T X is 0."),
    ],
)
def test_a_power_is_told_from_the_mark_of_a_note(before, raised, after, shown):
    line = run(before) + run(raised, '<w:vertAlign w:val="superscript"/>') + run(after)
    assert texts(read(word_with(line))) == [shown]


def test_two_tables_that_touch_each_keep_their_header():
    word = docx.Document()
    for header in ("Metal", "Gas"):
        for row, words in zip(word.add_table(2, 2).rows, (header, "Any"), strict=True):
            row.cells[0].text = words
        word.add_paragraph()
    assert [element.level for element in read(word).elements] == [0, 0, 1, 1]


def test_a_list_that_takes_its_numbers_from_a_list_style_keeps_them():
    word = word_with('<w:pPr><w:numPr><w:numId w:val="90"/></w:numPr></w:pPr>' + run("Kinematics"))
    numbering = f"""<w:numbering {nsdecls("w")}>
        <w:abstractNum w:abstractNumId="91"><w:styleLink w:val="Mine"/>
        <w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>
        <w:abstractNum w:abstractNumId="92"><w:numStyleLink w:val="Mine"/></w:abstractNum>
        <w:num w:numId="90"><w:abstractNumId w:val="92"/></w:num></w:numbering>"""
    word.part.numbering_part.element.extend(parse_xml(numbering))
    assert items(read(word)) == [(1, "I.", "Kinematics")]


def test_white_type_on_a_dark_page_is_read():
    word = word_with(run("Stars shine.", '<w:color w:val="FFFFFF"/><w:shd w:fill="auto"/>'))
    word.element.insert(0, parse_xml(f'<w:background {nsdecls("w")} w:color="000000"/>'))
    assert texts(read(word)) == ["Stars shine."]


def test_a_slide_with_ink_is_read_and_the_ink_is_named():
    deck = pptx.Presentation()
    slide_in(deck, "Filters").shapes.title.element.addnext(parse_xml(f"<p:contentPart {slide_names('p')}/>"))
    document = read(deck)
    assert (texts(document), document.left_out) == (["Filters"], ("Slide 1: pictures or drawings.",))


def test_a_greek_letter_that_became_a_bullet_is_put_back():
    deck = pptx.Presentation()
    paragraph = slide_in(deck, "Waves", " = h/p").placeholders[1].element.txBody[-1]
    bullet = f'<a:pPr {slide_names("a")}><a:buFont typeface="Symbol"/><a:buChar char="l"/></a:pPr>'
    paragraph.insert(0, parse_xml(bullet))
    assert texts(read(deck), Kind.ITEM) == ["λ = h/p"]


def test_a_space_that_is_only_a_gap_after_a_letter_parts_the_words():
    deck = pptx.Presentation()
    paragraph = slide_in(deck, "Regression", "Predict ").placeholders[1].text_frame.paragraphs[0]
    paragraph.add_run().text, paragraph.add_run().text = "y", "given x"
    paragraph.runs[1].font._element.attrib.update({"spc": "700", "sz": "2800"})
    assert texts(read(deck), Kind.ITEM) == ["Predict y given x"]


def test_a_bullet_that_was_wrapped_by_hand_is_one_bullet():
    deck = pptx.Presentation()
    slide = slide_in(deck, "Chains", "Markov property: the state at time t+1", "depends only on that at t")
    slide.placeholders[1].element.txBody[-1].insert(
        0, parse_xml(f"<a:pPr {slide_names('a')}><a:buNone/></a:pPr>")
    )
    assert texts(read(deck))[1:] == ["Markov property: the state at time t+1 depends only on that at t"]


def test_a_deck_with_nothing_shown_is_refused_with_the_cause():
    deck = pptx.Presentation()
    slide_in(deck, "Old").element.set("show", "0")
    with pytest.raises(Unreadable, match="Slide 1: it is hidden"):
        read(deck)


def test_smart_art_is_read_in_the_order_of_its_links():
    boxes = "".join(
        f'<pt modelId="{name}"><t><a:p><a:r><a:t>{words}</a:t></a:r></a:p></t></pt>'
        for name, words in enumerate(("", "Test", "By hand", "Design"))
    )
    links = '<cxn srcId="0" destId="1" srcOrd="1"/><cxn srcId="0" destId="3"/><cxn srcId="1" destId="2"/>'
    names = f'xmlns="http://schemas.openxmlformats.org/drawingml/2006/diagram" {slide_names("a", "r")}'
    deck = pptx.Presentation()
    slide = slide_in(deck, "Stages")
    markup = f"<dataModel {names}>{boxes}{links}</dataModel>".encode()
    data = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", deck.part.package, markup)
    link = slide.part.relate_to(data, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    slide.placeholders[1].element.append(parse_xml(f'<relIds {names} r:dm="{link}"/>'))
    assert items(read(deck)) == [(1, "", "Design"), (1, "", "Test"), (2, "", "By hand")]
