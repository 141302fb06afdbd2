import textwrap

import pytest


@pytest.fixture
def save(tmp_path):
    """Writes a text level, given indented as in a test, and returns its path."""

    def save(text, name="level.txt"):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text).removeprefix("\n"), newline="")
        return path

    return save
