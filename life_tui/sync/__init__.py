"""CalDAV: discovery, pull and push. What a clash means is decided in `formats.ical.rebase`."""
