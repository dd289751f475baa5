import pytest

from gamemanager.cli.main import main


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the exit code, stdout and stderr."""

    def command(*arguments, db=tmp_path / "batch.campaign"):
        try:
            code = main(["--db", str(db), *map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return command
