"""What a correction or an erasure needs, to reach every copy."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("number", "created_at", name="pk_erasures"),
    )
    op.add_column("documents", sa.Column("sent_as", sa.Text()))
    op.execute("UPDATE documents SET sent_as = name")
    op.add_column("stash", sa.Column("quotes_notes", sa.Boolean()))
    op.execute(
        "UPDATE stash SET quotes_notes = kind IN ('why', 'lesson', 'held', 'plan_words', 'prerequisites')"
    )
    op.add_column("cards", sa.Column("anki_id", sa.Text()))
    op.add_column("questions", sa.Column("anki_id", sa.Text()))
