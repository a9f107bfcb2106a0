"""The research pipeline as pure rules over one issue's `task_tree.json`."""
