"""The full-screen interface, on Textual."""
