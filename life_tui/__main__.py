"""Starts one face: the TUI if no command is given, and otherwise the command line."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in ([], ["--demo"]):
        from life_tui.ui.launch import launch

        return launch(demo=bool(arguments))
    from life_tui.cli.main import run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
