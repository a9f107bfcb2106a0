"""The small language that people type: quick-add text, filters, and the values inside them."""
