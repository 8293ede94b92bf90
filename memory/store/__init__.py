"""Tables, migrations and transactions. Each module holds the SQL of one subject, as functions of a Tx."""

from memory.store.engine.columns import Tx
from memory.store.engine.opening import open_store
from memory.store.engine.protocol import Store, StoreError

__all__ = ["Store", "StoreError", "Tx", "open_store"]
