import io

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import FreeText, Text
from pypdf.constants import AnnotationFlag

from bot.documents.model import Kind, Unreadable
from bot.documents.pages import picture
from bot.documents.read import read_document
from tests.bot.documents.files import PROSE, items, outline, paragraph, pdf, rows, text, texts

SENTENCE = " ".join(PROSE)
SLIDE = (720, 540)


def read(*pages, **options):
    return read_document("notes.pdf", pdf(*pages, **options))


def test_size_ranks_headings_and_bold_marks_terms():
    document = read(
        [
            text("Transport", 80, size=20),
            text("*Osmosis*", 120, size=14),
            *paragraph(PROSE, 140),
            text("*Tonicity*", 190),
            text("A *hypertonic solution* draws water out of a cell.", 210),
        ]
    )
    assert outline(document) == [(1, "Transport"), (2, "Osmosis"), (3, "Tonicity")]
    assert document.title == "Transport"
    assert document.elements[2].text == SENTENCE
    assert document.elements[-1].bold == ("hypertonic solution",)


def test_the_outline_finds_a_heading_that_looks_like_text_and_the_metadata_names_the_file():
    writer = PdfWriter(io.BytesIO(pdf([text("Why cells swell?", 100), *paragraph(PROSE, 130)])))
    writer.add_outline_item(title="Why cells swell?", page_number=0)
    writer.add_metadata({"/Title": "Cell Biology"})
    writer.write(content := io.BytesIO())
    document = read_document("week3.pdf", content.getvalue())
    assert (document.title, outline(document)) == ("Cell Biology", [(1, "Why cells swell?")])


def test_a_title_that_was_inherited_from_another_file_is_not_used():
    writer = PdfWriter(io.BytesIO(pdf([text("Osmosis", 100, size=20), *paragraph(PROSE, 130)])))
    writer.add_metadata({"/Title": "Funding Liquidity in Bond Markets"})
    writer.write(content := io.BytesIO())
    assert read_document("week3.pdf", content.getvalue()).title == "Osmosis"


def test_a_compound_that_is_broken_at_its_hyphen_keeps_it_if_others_end_alike():
    lines = ["A low-dimensional space has a high density, and it is otherwise in a high-", "dimensional one."]
    (read,) = texts(read_document("a.pdf", pdf(paragraph(lines, 130))))
    assert read.endswith("in a high-dimensional one.")


def test_a_bookmark_that_leads_nowhere_is_passed_over():
    writer = PdfWriter(io.BytesIO(pdf([text("Why cells swell?", 100), *paragraph(PROSE, 130)])))
    part = writer.add_outline_item(title="Part one", page_number=None)
    writer.add_outline_item(title="Why cells swell?", page_number=0, parent=part)
    writer.write(content := io.BytesIO())
    assert outline(read_document("week3.pdf", content.getvalue())) == [(2, "Why cells swell?")]


def test_lists_keep_their_labels_depths_and_wrapped_lines():
    steps = [
        text("1. Stain the slide with", 100),
        text("Methylene blue", 114, x=85),
        text("• Wait", 128, x=100),
    ]
    assert items(read([*steps, text("2. Rinse", 142)])) == [
        (1, "1.", "Stain the slide with Methylene blue"),
        (2, "", "Wait"),
        (1, "2.", "Rinse"),
    ]


def test_a_bullet_drawn_as_a_shape_makes_an_item():
    dots = [lambda canvas, height, y=y: canvas.circle(62, height - y + 4, 2, fill=1) for y in (100, 114)]
    assert texts(read([*dots, text("Xylem", 100), text("Phloem", 114)]), Kind.ITEM) == ["Xylem", "Phloem"]


def test_a_table_keeps_wrapped_and_empty_cells():
    cells = [
        *(text(words, 100, x) for words, x in (("Organelle", 72), ("Job", 200), ("Found in", 400))),
        *(text("Ribosome", 120), text("Builds proteins from", 120, 200), text("amino acids", 134, 200)),
        text("All cells", 120, 400),
        *(text("Chloroplast", 154), text("Plants", 154, 400)),
    ]
    assert rows(read(cells)) == [
        ("Organelle", "Job", "Found in"),
        ("Ribosome", "Builds proteins from amino acids", "All cells"),
        ("Chloroplast", "", "Plants"),
    ]


def test_definitions_on_following_lines_stay_apart():
    lines = [
        "Osmosis: the movement of water across a membrane",
        "Diffusion: the spread of particles in a fluid",
    ]
    assert texts(read(paragraph(lines, 100))) == lines


@pytest.mark.parametrize("drawn", ["column by column", "line by line", "right column first"])
def test_two_columns_are_read_in_turn(drawn):
    left = [
        f"the {word} line of the left column goes on" for word in ("first", "other", "third", "next", "last")
    ]
    right = [line.replace("left", "right") for line in left]
    first, second = paragraph(left, 200), paragraph(right, 200, x=320)
    page = {
        "column by column": first + second,
        "line by line": [line for pair in zip(first, second, strict=True) for line in pair],
        "right column first": second + first,
    }[drawn]
    assert " ".join(texts(read(page))) == " ".join(left + right)


def test_running_headers_and_page_numbers_go_and_a_sentence_crosses_them():
    bodies = [
        ["Cells are small. Each of them is wrapped in a thin and oily layer that is called the"],
        ["membrane of the cell. It lets water through."],
        ["Plants have walls too."],
    ]
    pages = [
        [text(f"{topic} {n + 20}", 40, size=9), *paragraph(body, 400), text(f"Page {n} of 3", 760)]
        for n, (topic, body) in enumerate(zip(("Cells", "Membranes", "Walls"), bodies, strict=True), 1)
    ]
    assert [(element.page, element.text) for element in read(*pages).elements] == [
        (1, f"{bodies[0][0]} membrane of the cell."),
        (2, "It lets water through."),
        (3, "Plants have walls too."),
    ]


def test_a_numbered_heading_at_the_top_of_each_page_is_no_running_header():
    pages = [[text(f"*Exercise {n}*", 70), text(f"Describe {'abc'[n - 1]}.", 400)] for n in (1, 2, 3)]
    assert texts(read(*pages), Kind.HEADING) == ["Exercise 1", "Exercise 2", "Exercise 3"]


def test_line_end_hyphens_are_mended_by_the_words_of_the_document():
    lines = [
        "A long-term store of sugar is made by photo-",
        "synthesis, and it serves the plant as a long-",
        "term supply.",
    ]
    assert texts(read(paragraph(lines, 100))) == [
        "A long-term store of sugar is made by photosynthesis, and it serves the plant as a long-term supply."
    ]


def test_a_broken_font_map_is_mended_but_true_digits_and_signs_are_not():
    broken = "Gene3c varia3on and muta3on give pa>erns in sta3s3cs, 3 3mes in H3O when a>b."
    mended = "Genetic variation and mutation give patterns in statistics, 3 times in H3O when a>b."
    assert texts(read([text(broken, 100)])) == [mended]
    sound = "Call str2int, word2vec or doc2text on an iPhone."
    assert texts(read([text(sound, 100)])) == [sound]


def test_powers_and_indices_stay_and_footnote_marks_go():
    page = [
        text("About 10", 100),
        text("6", 96, 116, 7),
        text("ions leave CO", 100, 124),
        text("2", 102, 193, 7),
    ]
    page += [text("behind.", 100, 201), text("4", 96, 238, 7)]
    assert texts(read(page)) == ["About 10⁶ ions leave CO₂ behind."]


def test_contents_and_references_go_but_a_section_about_references_stays():
    contents = [
        text("Contents", 200, size=16),
        *paragraph(["Pointers . . . . . . . . 2", "Arrays . . . . . . . . 3"], 230),
    ]
    matter = [text("References", 200, size=16), *paragraph(PROSE, 230)]
    cited = [text("References", 250, size=16), text("[1] The C++ standard. ISO, 2020.", 280)]
    assert texts(read(contents, matter, cited)) == ["References", SENTENCE]


def test_slides_have_titles_first_and_a_build_counts_once():
    title, first, second = (
        text("Mitosis", 60, size=32),
        text("• Prophase", 200, size=20),
        text("• Metaphase", 240, size=20),
    )
    document = read([first, title], [first, second, title], size=SLIDE)
    assert document.slides
    assert [(e.page, e.text) for e in document.elements] == [
        (2, "Mitosis"),
        (2, "Prophase"),
        (2, "Metaphase"),
    ]


def test_a_slide_may_have_a_subtitle():
    page = [
        text("Modules", 60, size=36),
        text("Loading", 100, size=28),
        text("Use the import statement.", 200, size=18),
    ]
    assert outline(read(page, size=SLIDE)) == [(1, "Modules"), (2, "Loading")]


def test_text_that_nobody_can_see_is_left_out():
    def band(canvas, height):
        canvas.rect(60, height - 210, 400, 30, fill=1)

    white = (1, 1, 1)
    page = [band, text("On a dark band.", 200, colour=white), text("White on white.", 300, colour=white)]
    page += [text("Microscopic.", 400, size=1), text("In plain sight.", 500)]
    assert texts(read(page)) == ["On a dark band.", "In plain sight."]


def test_a_page_drawn_sideways_is_read():
    def turn(canvas, _):
        canvas.translate(792, 0)
        canvas.rotate(90)

    assert texts(read([turn, *paragraph(PROSE, 300)])) == [SENTENCE]


def test_progress_counts_the_pages():
    seen = []
    read_document("a.pdf", pdf([text("One.", 300)], [text("Two.", 300)]), lambda *step: seen.append(step))
    assert seen == sorted(seen)
    assert seen[-1] == (2, 2)


def marked_rows(png):
    """The heights, in points, between which the picture is yellow."""
    image = Image.open(io.BytesIO(png))
    red, _, blue = image.split()
    box = (
        Image.composite(red, Image.new("L", image.size), blue.point(lambda v: 255 * (v < 130)))
        .point(lambda v: v > 240)
        .getbbox()
    )
    return box and (round(box[1] * 792 / image.height), round(box[3] * 792 / image.height))


@pytest.mark.parametrize(
    "quote", [SENTENCE, SENTENCE.replace("plentiful", "common") + " It goes on overleaf."]
)
def test_a_picture_of_a_page_marks_the_quote(quote):
    content = pdf([], [text("Other words.", 100), *paragraph(PROSE, 300), text("More words.", 500)])
    top, bottom = marked_rows(picture(content, 2, quote))
    assert 285 < top < 300 < 314 < bottom < 325


def test_a_quote_that_is_not_there_marks_nothing_and_a_missing_page_is_named():
    content = pdf(paragraph(PROSE, 300))
    assert marked_rows(picture(content, 1, "Glucose is broken down in the cytoplasm.")) is None
    with pytest.raises(Unreadable, match="no page 2"):
        picture(content, 2)


def test_real_slides_with_a_broken_font_map(shared_data):
    path = shared_data / "notes" / "biology_genetics_slides.pdf"
    words = " ".join(texts(read_document(path.name, path.read_bytes())))
    assert "Genetic recombination" in words
    assert "patterns of inheritance" in words
    assert "gene3c" not in words


def test_comments_follow_their_pages_text_unless_they_are_hidden():
    writer = PdfWriter(io.BytesIO(pdf(paragraph(PROSE, 130), [text("Cells also divide.", 130)])))
    box = (50, 50, 200, 90)
    writer.add_annotation(0, Text(rect=box, text="Lysis - a cell’s bursting\rOn the exam"))
    writer.add_annotation(1, FreeText(rect=box, text="Mitosis keeps the number"))
    hidden = Text(rect=box, text="Unseen")
    hidden.flags = AnnotationFlag.HIDDEN
    writer.add_annotation(1, hidden)
    writer.write(content := io.BytesIO())
    read_back = [(e.page, e.text) for e in read_document("notes.pdf", content.getvalue()).elements]
    assert read_back[1:] == [
        (1, "Lysis - a cell’s bursting"),
        (1, "On the exam"),
        (2, "Cells also divide."),
        (2, "Mitosis keeps the number"),
    ]


def test_slides_lose_their_side_bar_and_keep_numbers_set_in_balls():
    def slide(title):
        bar = [text(name, y, x=640, size=8) for name, y in (("Rocks", 200), ("Soils", 220))]
        step = [text("*1*", 249, size=11), text(f"Weigh the {title.lower()}", 250, x=92, size=20)]
        return [text(title, 60, size=30), *bar, *step]

    document = read(*map(slide, ("Granite", "Basalt", "Slate", "Chalk", "Marble")), size=SLIDE)
    assert texts(document, Kind.PARAGRAPH) == []
    assert items(document)[0] == (1, "1.", "Weigh the granite")


def test_a_long_file_keeps_its_pages_in_order():
    facts = [f"Fact {number} stands alone." for number in range(1, 46)]
    document = read(*([text(fact, 400)] for fact in facts))
    assert [(element.page, element.text) for element in document.elements] == list(enumerate(facts, 1))
