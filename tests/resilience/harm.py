"""What can befall a store's file."""

import sqlite3
from contextlib import closing

from life_tui.store import schema


def overwrite_header(store):
    with store.open("r+b") as file:
        file.write(b"Dear diary, " * 10)


def cut_short(store):
    store.write_bytes(store.read_bytes()[: store.stat().st_size // 2])


def overwrite_tables(store, like="%"):
    with closing(sqlite3.connect(store)) as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        pages = database.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name LIKE ?", [like])
        starts = [(page - 1) * size for (page,) in pages if page]
    with store.open("r+b") as file:
        for start in starts:
            file.seek(start)
            file.write(b"\xa5" * size)


def upgrade(store):
    with closing(sqlite3.connect(store)) as database:
        database.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
