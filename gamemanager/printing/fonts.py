"""Loads the typefaces that the screen and the paper share, from the packages that supply them."""

from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFontDatabase

from gamemanager import paths

SANS, SERIF = "Source Sans Pro", "Source Serif Pro"
# Paper uses the same typefaces under private names, or Qt might pick a version that the machine has
# installed. These letters of “Source” are so rearranged that a font file's checksums still hold.
PUBLIC_NAME, PRIVATE_NAME = "Source S", "Secour S"
PAPER_SANS, PAPER_SERIF = (name.replace(PUBLIC_NAME, PRIVATE_NAME) for name in (SANS, SERIF))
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


def load_paper_fonts() -> None:
    """Makes PAPER_SANS and PAPER_SERIF available, unless they already are."""
    load_fonts()  # which must come first, since it looks for itself there
    if not QFontDatabase.hasFamily(PAPER_SANS):
        public, private = (name.encode("utf-16-be") for name in (PUBLIC_NAME, PRIVATE_NAME))
        for file in font_files():
            QFontDatabase.addApplicationFontFromData(file.read_bytes().replace(public, private))
