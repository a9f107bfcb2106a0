"""Judges advise among what the rules let through. They answer questions and change nothing."""
