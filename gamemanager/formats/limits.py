"""Sets the most that an imported file may hold. docs/importing.md lists the same figures."""

from gamemanager.core.errors import Problem

MB = 1024 * 1024

JSON_BYTES = 256 * MB
JSON_VALUES = 12_000_000
NESTING = 40

SPREADSHEET_BYTES = 64 * MB
UNPACKED_BYTES = 200 * MB
UNPACKS_TOO_FAR = f"It unpacks to over the limit of {UNPACKED_BYTES // MB} MB."
ROWS = 100_000
TITLE_ROWS = 100  # allowed besides those, for titles, headers and totals
COLUMNS = 300
CELLS = 12_000_000
CELL_CHARACTERS = 1_000_000

RECORDS = 100_000
LARGEST_NUMBER = 10**10
PICTURE_SIDE = 4096

PAGE_BYTES = 20 * MB
PICTURE_BYTES = 64 * MB
FOLDER_PAGES = 50_000
FOLDER_FILES = 200_000
FOLDER_BYTES = 256 * MB
FOLDER_PICTURE_BYTES = 512 * MB


def check_grid(filled_rows: int, cells: int) -> None:
    if filled_rows > ROWS + TITLE_ROWS:
        raise Problem(f"It has over {ROWS:,} rows. Split it into smaller files.")
    if cells > CELLS:
        raise Problem(f"It has over {CELLS:,} cells. Split it into smaller files.")
