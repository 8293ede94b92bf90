"""Finding passages by their words. Every query has a limit, so none loads a library."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Select, bindparam, column, exists, func, literal_column, select, table

from memory.store.engine.columns import Tx
from memory.store.tables import documents, passages

_INDEX = table("passage_search", column("rowid"))
_NO_LETTER = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Word:
    """As it was typed: each index folds letters and finds English forms in its own way."""

    whole: str
    start: str = ""  # any word that starts like this will do too


def holding(tx: Tx, course_ids: Sequence[int], words: Sequence[Word], limit: int) -> list[int]:
    """The passages that hold all the words, the newest first."""
    if not words:
        return []
    dialect = tx.dialect.name
    quote, star, either, both = (
        ('"', "*", " OR ", " AND ") if dialect == "sqlite" else ("'", ":*", " | ", " & ")
    )

    def forms(word: Word) -> str:
        # In quotes, and with none inside, a word cannot be an operator of either search language.
        spelt = ((_NO_LETTER.sub(" ", word.whole), ""), (_NO_LETTER.sub(" ", word.start), star))
        return either.join(f"{quote}{text}{quote}{mark}" for text, mark in spelt if text)

    wanted = both.join(f"({forms(word)})" for word in words)
    values = {"wanted": wanted, "courses": list(course_ids), "most": limit}
    return list(tx.execute(_holding(dialect), values).scalars())


def newest(tx: Tx, course_ids: Sequence[int], limit: int) -> list[int]:
    """Passages of the first course, and then of the next, from the last file back."""
    found: list[int] = []
    files = tx.execute(
        select(documents.c.id, documents.c.course_id).where(documents.c.course_id.in_(course_ids))
    )
    for file in sorted(files, key=lambda file: (course_ids.index(file.course_id), -file.id)):
        if len(found) < limit:
            query = select(passages.c.id).where(passages.c.document_id == file.id).order_by(passages.c.id)
            found += tx.execute(query.limit(limit - len(found))).scalars()
    return found


@cache
def _holding(dialect: str) -> Select[int]:
    files = select(documents.c.id).where(documents.c.course_id.in_(bindparam("courses", expanding=True)))
    # Adding nothing to a column keeps a planner from its index, so that the search's own index leads.
    mine = (passages.c.document_id + 0).in_(files)
    if dialect == "sqlite":
        matches = literal_column(_INDEX.name).op("MATCH")(bindparam("wanted"))
        query = select(_INDEX.c.rowid).where(matches, exists().where(passages.c.id == _INDEX.c.rowid, mine))
        return query.order_by(_INDEX.c.rowid.desc()).limit(bindparam("most"))
    english = literal_column("'english'")  # type: ignore[var-annotated]
    text = func.to_tsvector(english, func.searchable(passages.c.text))
    matches = text.op("@@")(func.to_tsquery(english, func.searchable(bindparam("wanted"))))
    return (
        select(passages.c.id)
        .where(matches, mine)
        .order_by((passages.c.id + 0).desc())
        .limit(bindparam("most"))
    )
