import io

import pytest

from life_tui import files
from life_tui.errors import InvalidInput

TEXT = "Crème brûlée – 5 €\r\nand a second line\r\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_decoded_however_it_was_saved(encoding):
    assert files.decode(TEXT.encode(encoding)) == TEXT


def test_one_stray_byte_does_not_garble_the_other_lines():
    assert files.decode("緑茶\n".encode() + b"caf\xe9\n") == "緑茶\ncafé\n"


def test_a_stream_past_the_limit_is_refused_before_it_is_read_whole():
    stream = io.BytesIO(bytes(5 * files.MB))
    with pytest.raises(InvalidInput, match="The input is over the limit of 1 MB"):
        files.read_stream(stream, files.MB, "The input")
    assert stream.read()


def test_a_file_at_the_limit_is_read(tmp_path):
    (tmp_path / "full").write_bytes(b"12345")
    assert files.read_file(tmp_path / "full", 5) == b"12345"


@pytest.mark.parametrize("name", ["missing", "."])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(InvalidInput, match=f"Cannot read .*{tmp_path.name}"):
        files.read_file(tmp_path / name, files.MB)
