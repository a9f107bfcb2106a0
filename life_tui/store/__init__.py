"""The one SQLite file: items, their derived columns, the journal and Candidates."""
