"""Where campaigns come from."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamemanager.app.campaign import Campaign
from gamemanager.app.stock import Stock
from gamemanager.core.ruleset import Ruleset


@dataclass(frozen=True)
class Shelf:
    rulesets: tuple[Ruleset[Any], ...]
    stock: Stock

    def open(self, path: Path) -> Campaign:
        return Campaign.open(path, self.rulesets, self.stock)

    def create(self, path: Path, example: bool = False) -> Campaign:
        return Campaign.create(path, self.rulesets, self.stock, example)

    def open_or_create(self, path: Path, example: bool = False) -> Campaign:
        # os.path.exists, unlike Path.exists, does not raise for a folder that cannot be read.
        return self.open(path) if os.path.exists(path) else self.create(path, example)  # noqa: PTH110
