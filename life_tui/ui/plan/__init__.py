"""The Plan tab: the day's timeline and capacity, its picks, and the morning routine."""
