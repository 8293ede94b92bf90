"""Against Anki's own library, both ways."""

import io
import zipfile
from contextlib import closing

import pytest
import zstandard
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from bot.documents.archives import MAX_UNPACKED
from bot.documents.decks import read_deck
from bot.documents.model import Cause, Unreadable
from bot.notes.anki import write_deck
from memory.material import Card, Question

NOTES = [
    (
        "Basic",
        "Bio::Cells",
        "What is a <b>cell</b>?[sound:a.mp3]",
        "<div>unit</div><div>of life &amp; CO<sub>2</sub></div>",
    ),
    ("Basic (and reversed card)", "Español", "perro", "dog"),
    ("Cloze", "Bio::Genes", "{{c1::DNA}} is copied to {{c2::RNA::acid}}.", ""),
]
CARDS = [
    ("Cells", "What is a cell?", "unit\nof life & CO₂"),
    ("Español", "perro", "dog"),
    ("Español", "dog", "perro"),
    ("Genes", "_____ is copied to RNA.", "DNA"),
    ("Genes", "DNA is copied to _____ (acid).", "RNA"),
]


@pytest.fixture
def anki(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as collection:
        yield collection


def add(anki, notes):
    for kind, deck, *fields in notes:
        note = anki.new_note(anki.models.by_name(kind))
        note.fields = fields
        anki.add_note(note, anki.decks.id(deck))


def cards_in(path):
    return [(card.topic, card.front, card.back) for card in read_deck(path.name, path.read_bytes()).cards]


@pytest.mark.parametrize("legacy", [True, False])
def test_a_package_gives_each_card_that_needs_no_picture(anki, tmp_path, legacy):
    add(anki, [*NOTES, ("Basic", "Bio", 'What is this? <img src="a.png">', "a leaf")])
    path = tmp_path / "deck.apkg"
    anki.export_anki_package(out_path=str(path), options=ExportAnkiPackageOptions(legacy=legacy), limit=None)
    assert cards_in(path) == CARDS
    assert read_deck(path.name, path.read_bytes()).left_out == (
        "1 card with a picture: I can only show text.",
    )


@pytest.mark.parametrize("legacy", [True, False])
@pytest.mark.parametrize(
    ("front", "back", "fields", "shown"),
    [
        (
            "{{kanji:Front}}",
            "{{furigana:Front}}<br>{{Back}}",
            ["学校[がっこう]", "school"],
            ("学校", "学校(がっこう)\nschool"),
        ),
        ("{{kana:Front}}", "{{Back}}", ["日本[にほん]の 山[やま]", "hill"], ("にほんのやま", "hill")),
        (
            '{{Front}}<span hidden style="display:none">{{Back}}</span>',
            "{{Back}}",
            ["Peru", "Lima"],
            ("Peru", "Lima"),
        ),
        ('{{Front}}<div class="secret">{{Back}}</div>', "{{Back}}", ["Peru", "Lima"], ("Peru", "Lima")),
        (
            "Capital of\n{{Front}}?{{type:Back}}",
            "{{type:Back}}",
            ["Peru", "Lima"],
            ("Capital of Peru?", "Lima"),
        ),
        (
            "{{Front}}{{^Front}}{{Back}}{{/Front}}",
            '<p class="secret">{{Back}}</p>',
            ["Peru", "Lima"],
            ("Peru", "Lima"),
        ),
        ("{{Front}}", "{{Back}}", ["[latex]Dose $D$[/latex]", "<s>Sv</s> Gy"], ("Dose $D$", "Gy")),
    ],
)
def test_a_card_is_as_its_template_shows_it(anki, tmp_path, legacy, front, back, fields, shown):
    model = anki.models.by_name("Basic")
    model["tmpls"][0] |= {"qfmt": front, "afmt": "{{FrontSide}}<hr id=answer>" + back}
    model["css"] += "/* a note */ .secret { display: none } @media print { .card, br { display: none } }"
    anki.models.update_dict(model)
    add(anki, [("Basic", "Words", *fields)])
    path = tmp_path / "deck.apkg"
    anki.export_anki_package(out_path=str(path), options=ExportAnkiPackageOptions(legacy=legacy), limit=None)
    assert cards_in(path) == [("Words", *shown)]


def test_every_card_that_is_not_used_is_accounted_for(anki, tmp_path):
    notes = [("perro", "dog"), ("[sound:a.mp3]", "cat"), ("búho", ""), ("sol", "<s>moon</s> sun")]
    add(anki, [("Basic", "Words", *fields) for fields in notes])
    path = tmp_path / "deck.apkg"
    anki.export_anki_package(out_path=str(path), options=ExportAnkiPackageOptions(), limit=None)
    assert read_deck(path.name, path.read_bytes()).left_out == (
        "1 card with only a sound on one side: I can only show text.",
        "Card (“búho”): it has no answer.",
        "Card (“sol”): “moon” is struck out.",
    )


async def test_the_student_is_told_of_cards_that_need_a_picture(ada):
    deck = "#separator:tab\n#html:true\nperro\tdog\nWhat is <img src=a.png>?\ta leaf\n"
    said = await ada.say("/learn", {"deck.txt": deck.encode()})
    assert "1 card with a picture" in said.text


def test_a_text_export_with_every_column(anki, tmp_path):
    add(anki, NOTES)
    columns = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
    anki.export_note_csv(out_path=str(path := tmp_path / "deck.txt"), limit=None, **columns)
    assert sorted(cards_in(path)) == sorted(CARDS)


def test_anki_imports_a_written_deck_and_a_second_import_adds_nothing(anki, tmp_path):
    source = {"page": 4, "quote": "From the notes."}
    card = Card(topic="Tags", front="<script>x</script> & $a^2$", back="$5 or $6", **source)
    question = Question(
        topic="Space",
        stem="Red planet?",
        answer="Mars",
        distractors=("Venus", "Earth"),
        origin="file",
        **source,
    )
    path = tmp_path / "deck.apkg"
    for _ in range(2):
        path.write_bytes(write_deck("Science", [card, question], ["one", "two"]))
        anki.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(path), options=ImportAnkiPackageOptions())
        )
    imported = [anki.get_card(card_id) for card_id in anki.find_cards("")]
    assert {anki.decks.name(one.did): one.note().fields[:2] for one in imported} == {
        "Science::Tags": ["&lt;script&gt;x&lt;/script&gt; &amp; \\(a^2\\)", "$5 or $6"],
        "Science::Space": ["Red planet?<br><br>A. Earth<br>B. Mars<br>C. Venus", "B. Mars"],
    }
    assert len(imported) == 2
    assert ("Tags", card.front, card.back) in cards_in(path)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("collection.anki2", lambda: b"no database" * 99, Cause.BROKEN),
        ("collection.anki21b", lambda: zstandard.compress(bytes(MAX_UNPACKED + 1), 1), Cause.TOO_LARGE),
    ],
)
def test_a_bad_package_is_refused(name, make, cause):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, make())
    with pytest.raises(Unreadable) as refused:
        read_deck("deck.apkg", content.getvalue())
    assert refused.value.cause is cause
