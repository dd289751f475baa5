"""Where the bundled folders and the user's own files are."""

import os
from pathlib import Path

import platformdirs


def bundled(folder: str) -> Path:
    """A shipped folder: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / folder
    return inside if inside.is_dir() else package.parent / folder


def user_folder() -> Path:
    chosen = os.environ.get("GAMEMANAGER_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("gamemanager", appauthor=False)


def default_campaign() -> Path:
    return user_folder() / "My campaign.campaign"
