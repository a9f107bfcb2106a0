"""Small modal screens. One that takes input keeps it on screen if it is refused."""
