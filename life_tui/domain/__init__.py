"""Immutable values and pure rules: no I/O, no clock and no framework.

Values are named tuples. Importing `dataclasses` costs every command 15 ms, and building 10,000
frozen instances another 40, which together is half of what `life next` may take.
"""
