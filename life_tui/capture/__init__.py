"""Finds things to do in what the user reads and writes. Its only output is a Candidate."""
