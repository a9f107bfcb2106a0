"""What changes tasks. Each function is one gesture: one transaction, and one step of undo."""
