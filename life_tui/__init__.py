"""Life, a terminal planner. Its modules are internal: programs use the command line."""

__version__ = "0.1.0"
