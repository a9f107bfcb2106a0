"""Text in other programs' formats, to domain values and back."""
