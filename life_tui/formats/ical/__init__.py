"""iCalendar, handled as content lines so that an edit leaves every other line as it was.

The `icalendar` library reorders and rewrites what it parses, and gives up on a whole object for one
bad value, so it is used only where it is strong: time zones and the recurrence of events.
"""
