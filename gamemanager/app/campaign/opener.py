"""Opens and creates campaigns, including the default one."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.failures import Missing
from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.core.ruleset import Ruleset

DEFAULT_NOTE = (
    "Game Manager has made its default campaign in this folder. Because this note is here, it "
    "reports that campaign as missing if it goes, and does not put the example in its place.\n"
)


@dataclass(frozen=True)
class CampaignOpener:
    rulesets: tuple[Ruleset[Any], ...]
    built_ins: BuiltIns
    upgraded: set[Path] = field(default_factory=set, compare=False)  # until the GM has been told

    def open(self, path: Path) -> Campaign:
        backed_up = []

        def back_up(old: Path) -> None:
            backups.back_up_file(old)
            backed_up.append(old)

        campaign = Campaign.open(path, self.rulesets, self.built_ins, back_up)
        if backed_up and not campaign.file.trouble:
            self.upgraded.add(campaign.file.path)
        return campaign

    def create(self, path: Path, example: bool = False, setup: GameSetup | None = None) -> Campaign:
        Campaign.create(path, self.rulesets, self.built_ins, example, setup)
        return self.open(path)

    def open_or_create(self, path: Path, example: bool = False) -> Campaign:
        # os.path.exists, unlike Path.exists, does not raise for a folder that cannot be read.
        return self.open(path) if os.path.exists(path) else self.create(path, example)  # noqa: PTH110

    def open_default(self) -> Campaign:
        """Opens the default campaign, which only a first run makes from the example."""
        if default_is_missing():
            raise Missing(f"The default campaign, “{paths.default_campaign()}”, is missing.")
        campaign = self.open_or_create(paths.default_campaign(), example=True)
        with suppress(OSError), _default_note().open("x", encoding="utf-8") as file:
            file.write(DEFAULT_NOTE)
        return campaign


def _default_note() -> Path:
    return paths.user_folder() / "default-campaign.txt"


def default_is_missing() -> bool:
    """Says whether there has been a default campaign, and its file is no longer there."""
    path = paths.default_campaign()
    # Format 1 left no note, but its backups show that there has been a campaign.
    return not os.path.exists(path) and (  # noqa: PTH110
        os.path.exists(_default_note()) or backups.last_made_at(path) is not None  # noqa: PTH110
    )
