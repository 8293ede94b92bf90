"""What the rules make of the sample notes, with no model.

python -m benchmarks.questions                        glossary coverage, and each document's yield
python -m benchmarks.questions --sample 100 --seed 7  a fresh draw of questions for a judge
"""

import argparse
import json
import random
import re
import time
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from bot.documents.model import Document, Unreadable
from bot.documents.read import read_document
from bot.questions.compose import compose
from memory.material import Material

NOTES = Path(__file__).parents[2] / "shared/data/notes"
NOT_COURSE_NOTES = ("README.md", "LICENSE-cs229.txt", "scanned_two_column.pdf")
LATIN_PLURALS = (
    ("ia", "ion"),
    ("ia", "ium"),
    ("ella", "ellum"),
    ("i", "us"),
    ("ies", "y"),
    ("es", ""),
    ("s", ""),
)


@dataclass(frozen=True)
class Made:
    path: Path
    document: Document
    material: Material
    seconds: float


def made_from(path):
    document = read_document(path.name, path.read_bytes())
    started = time.process_time()
    material = compose(document)
    return Made(path, document, material, time.process_time() - started)


def samples(folder, skipping=()):
    for path in sorted(folder.iterdir()):
        if path.suffix != ".json" and path.name not in (*NOT_COURSE_NOTES, *skipping):
            try:
                yield made_from(path)
            except Unreadable as error:
                print(f"{path.name}: not read ({error})")


def spellings(name):
    """The name without case, a leading article or a bracketed abbreviation, in either number."""
    bare = re.sub(r"^(?:the|an?) | \(.*?\)", "", name.casefold()).strip()
    return {bare} | {bare.removesuffix(many) + one for many, one in LATIN_PLURALS if bare.endswith(many)}


def covered(terms, material):
    """The terms that are the whole of a question's key or of a card's side."""
    sides = chain(
        (q.answer for q in material.questions), *((card.front, card.back) for card in material.cards)
    )
    asked = set().union(*map(spellings, sides))
    return [term for term in terms if spellings(term) & asked]


def glossary_of(path):
    return [entry["term"] for entry in json.loads(path.with_suffix(".gold.json").read_text())["glossary"]]


def density(made):
    items = len(made.material.questions) + len(made.material.cards)
    return 100 * items / len(made.path.read_text().split())


def print_coverage(documents):
    print(f"{'Chapter':42}{'Glossary terms':>20}{'Items per 100 words':>22}")
    found = total = 0
    for made in documents:
        if made.path.with_suffix(".gold.json").exists():
            terms = glossary_of(made.path)
            hits = len(covered(terms, made.material))
            found, total = found + hits, total + len(terms)
            share = f"{hits}/{len(terms)} = {hits / len(terms):.0%}"
            print(f"{made.path.name:42}{share:>20}{density(made):>22.2f}")
    if total:
        print(f"{'Pooled':42}{f'{found}/{total} = {found / total:.0%}':>20}\n")


def print_yield(documents):
    print(f"{'Document':42}{'Pages':>6}{'Topics':>8}{'Questions':>11}{'Cards':>7}{'CPU s':>7}")
    for made in documents:
        material = made.material
        counts = f"{len(material.topics):>8}{len(material.questions):>11}{len(material.cards):>7}"
        print(f"{made.path.name:42}{material.pages or '-':>6}{counts}{made.seconds:>7.2f}")


def print_sample(documents, size, seed):
    """One question from each document in turn, so that the longest does not fill the draw."""
    chance = random.Random(seed)
    piles = [[(made.path.name, question) for question in made.material.questions] for made in documents]
    for pile in piles:
        chance.shuffle(pile)
    drawn = islice(filter(None, chain.from_iterable(zip_longest(*piles))), size)
    print(f"Seed {seed}")
    for number, (name, question) in enumerate(drawn, 1):
        options = [question.answer, *question.distractors]
        chance.shuffle(options)
        print(f"\n{number}. {question.stem}")
        for letter, option in zip("ABCDE", options, strict=False):
            print(f"   {letter}) {option}")
        print(f"   Key: {'ABCDE'[options.index(question.answer)]}")
        print(f"   Quote: {' / '.join(question.quote.splitlines())}")
        print(f"   From: {name}, page {question.page or '-'}; topic: {question.topic}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--sample", type=int, metavar="SIZE", help="print this many questions, drawn at random"
    )
    parser.add_argument("--seed", type=int, default=random.randrange(10_000))
    parser.add_argument("--notes", type=Path, default=NOTES, help="another folder of documents")
    arguments = parser.parse_args()
    if not arguments.notes.is_dir():
        parser.error(f"there is no folder {arguments.notes}")
    documents = list(samples(arguments.notes))
    if arguments.sample:
        print_sample(documents, arguments.sample, arguments.seed)
    else:
        print_coverage(documents)
        print_yield(documents)


if __name__ == "__main__":
    main()
