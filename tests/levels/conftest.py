import pytest

import abut


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file in the test's folder, and returns its path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Loads a level from its content."""
    return lambda content, *args, **options: abut.load_level(
        save("level", content), *args, **options
    )
