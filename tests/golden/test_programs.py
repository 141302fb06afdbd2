"""The first release's examples and manual, played by its own tests, work on this one.

The archive is `git archive 4bc0294` of the README, the manual, the examples and those tests.
"""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytest.importorskip("pygame")


@pytest.mark.slow
@pytest.mark.parametrize("tests", ["test_examples.py", "test_docs.py"])
def test_programs_of_the_first_release_still_work(tests, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("release-1-programs.zip")) as archive:
        archive.extractall(tmp_path)
    # Its reference cannot list the names that have been added since.
    command = [sys.executable, "-m", "pytest", "-q", "-k", "not in_the_reference", f"tests/{tests}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:]
