"""Loads the typefaces that the screen and the paper share, from the packages that supply them."""

from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFontDatabase

from gamemanager import paths

SANS, SERIF = "Source Sans Pro", "Source Serif Pro"
FONT_PACKAGES = {"font_source_sans_pro": "SourceSansPro", "font_source_serif_pro": "SourceSerifPro"}
FACES = ("Regular", "Semibold", "Bold", "It", "BoldIt")


def package_folder(package: str) -> Path:
    """Finds a package's data without importing it. A built program holds only the data."""
    spec = find_spec(package)
    return Path(spec.origin).parent if spec and spec.origin else paths.bundled(package)


def font_files() -> list[Path]:
    return [
        package_folder(package) / "files" / f"{stem}-{face}.ttf"
        for package, stem in FONT_PACKAGES.items()
        for face in FACES
    ]


def load_fonts() -> None:
    """Makes SANS and SERIF available to the running application, unless they already are."""
    if SANS not in QFontDatabase.applicationFontFamilies(0):
        for file in font_files():
            QFontDatabase.addApplicationFont(str(file))
