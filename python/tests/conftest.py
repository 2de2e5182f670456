import subprocess
import sys

import pytest


@pytest.fixture
def run_python(tmp_path):
    """Runs Python in an empty folder. A failure or a hang fails the test."""

    def run(*arguments):
        command = [sys.executable, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, check=False
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run
