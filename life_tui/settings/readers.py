"""Readers that check one TOML value each. A reader is given the value and its dotted key."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

T = TypeVar("T")
Reader = Callable[[object, str], T]


class BadSettingError(Exception):
    """What is wrong with one key. The loader adds the file's name."""


class UnknownKeyError(Exception):
    def __init__(self, key: str, nearest: str) -> None:
        self.key, self.nearest = key, nearest


def wrong(key: str, value: object, expected: str) -> BadSettingError:
    return BadSettingError(f"{key} is {value!r}, but must be {expected}.")


def nearest(word: str, valid: Iterable[str]) -> str:
    import difflib

    return difflib.get_close_matches(word, list(valid), n=1, cutoff=0)[0]


def boolean(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(key, value, "true or false, without quotes")
    return value


def text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(key, value, "some text in quotes")
    return value.strip()


def path(value: object, key: str) -> Path:
    try:
        return Path(text(value, key)).expanduser()
    except RuntimeError:
        raise wrong(key, value, "a path whose home folder exists") from None


def whole_number(lowest: int, highest: int) -> Reader[int]:
    def read(value: object, key: str) -> int:
        if type(value) is not int or not lowest <= value <= highest:
            raise wrong(key, value, f"a whole number from {lowest} to {highest}, without quotes")
        return value

    return read


def one_of(*choices: str) -> Reader[str]:
    def read(value: object, key: str) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            expected = f"one of {', '.join(choices)}; the nearest is {nearest(word, choices)!r}"
            raise wrong(key, value, expected)
        return word

    return read


def list_of(read_item: Reader[T]) -> Reader[tuple[T, ...]]:
    def read(value: object, key: str) -> tuple[T, ...]:
        items = value if isinstance(value, list) else [value]
        return tuple(read_item(item, key) for item in items)

    return read


def minutes_of_day(value: object, key: str) -> tuple[int, int]:
    """A span such as "09:00-12:00", as minutes after midnight."""
    clock = r"(\d\d?):([0-5]\d)"
    if match := re.fullmatch(rf"\s*{clock}\s*[-–]\s*{clock}\s*", str(value)):
        start, end = (int(match[at]) * 60 + int(match[at + 1]) for at in (1, 3))
        if start < end <= 24 * 60:
            return start, end
    raise wrong(key, value, 'a span within one day, such as "09:00-12:00"')


def mapping(read_item: Reader[T], names: Iterable[str] | None = None) -> Reader[dict[str, T]]:
    """A table whose values are all of one kind, and whose keys are any, or among `names`."""

    def read(value: object, key: str) -> dict[str, T]:
        return {name: read_item(item, where) for name, item, where in _entries(value, key, names)}

    return read


def table(shape: type[T]) -> Reader[T]:
    """A table with the fields of `shape`, each of which is annotated with its reader."""

    def read(value: object, key: str) -> T:
        fields: dict[str, Any] = shape.__annotations__
        entries = _entries(value, key, fields)
        return shape(**{name: fields[name].__metadata__[0](item, at) for name, item, at in entries})

    return read


def dotted_keys(shape: type, prefix: str = "") -> Iterator[str]:
    """The keys of `shape` and of the tables inside it, such as `policy.career_floor`."""
    for name, annotation in shape.__annotations__.items():
        kinds = (annotation.__origin__, *get_args(annotation.__origin__))
        inner = next((kind for kind in kinds if hasattr(kind, "_fields")), None)
        yield from dotted_keys(inner, f"{prefix}{name}.") if inner else [prefix + name]


def _entries(
    value: object, key: str, names: Iterable[str] | None
) -> Iterator[tuple[str, object, str]]:
    if not isinstance(value, dict):
        raise wrong(key, value, f"a table that starts with the line [{key}]")
    prefix = f"{key}." if key else ""
    for written, item in value.items():
        name = written.strip().lower()
        if names is not None and name not in names:
            raise UnknownKeyError(prefix + written, prefix + nearest(name, names))
        yield name, item, prefix + name
