"""The Research tab. It only reads: looking at an issue changes nothing."""
