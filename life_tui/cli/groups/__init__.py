"""One file for each group of commands: what they take, what they call and what they print."""
