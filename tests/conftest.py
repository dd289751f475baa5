import gc
import os
from contextlib import closing
from itertools import count
from pathlib import Path
from uuid import UUID

import pytest
from hypothesis import HealthCheck, settings

from gamemanager import paths
from gamemanager.app.campaign.built_ins import BuiltIns, ExampleAdventure
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.cli import main
from gamemanager.core.errors import Problem
from gamemanager.gui import preflight

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("fonts.conf"))
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parent)  # for Windows, and it holds no font

settings.register_profile(
    "steady",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("steady")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """Name what to install, before pytest-qt fails to import Qt."""
    try:
        preflight.check()
    except Problem as problem:
        raise pytest.UsageError(str(problem)) from problem


def pytest_collection_finish():
    """Spare every later garbage collection from going through all the modules again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reaches the user's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAMEMANAGER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def steady_fight_ids(monkeypatch):
    """A lot is drawn from the fight's id, so seeded dice alone would not settle a tie."""
    numbers = count(1)
    monkeypatch.setattr(
        "gamemanager.app.fight.live_fight.new_id", lambda: str(UUID(int=next(numbers)))
    )


class WithoutTheAdventure(BuiltIns):
    def adventure(self):
        return ExampleAdventure()


@pytest.fixture(scope="session")
def opener():
    """Its example has the people and encounters, on Day 1 and with an empty notebook.

    So the adventure can be rewritten without upsetting tests of other things. A test of the
    example as it ships overrides this with `main.opener()`.
    """
    return CampaignOpener(main.opener().rulesets, WithoutTheAdventure(paths.bundled("data")))


@pytest.fixture
def campaign(opener, tmp_path):
    with closing(opener.create(tmp_path / "Fresh.campaign")) as opened:
        yield opened


@pytest.fixture
def example(opener, tmp_path):
    with closing(opener.create(tmp_path / "Example.campaign", example=True)) as opened:
        yield opened


@pytest.fixture
def reopen(opener):
    """Closes a campaign and opens its file afresh, as a restart would."""
    opened = []

    def again(campaign):
        campaign.close()
        opened.append(opener.open(campaign.file.path))
        return opened[-1]

    yield again
    for campaign in opened:
        campaign.close()
