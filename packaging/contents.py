"""What is left out of the built program."""

import re
from pathlib import PurePath

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "DBus", "OpenGL", "Designer")),
    # Without OpenSSL, hashlib uses Python's own digests.
    *("ssl", "_ssl", "_hashlib", "_uuid", "readline", "curses", "tkinter", "pydoc", "unittest"),
    *("setuptools", "psycopg", "psycopg2", "pymysql"),
    *("qtawesome", "qtpy", "font_source_sans_pro", "font_source_serif_pro"),  # only data is used
]
_UNUSED_QT = re.compile(
    r"Qt6?(Network|Qml|Quick|VirtualKeyboard|Pdf|Designer|EglFS|EglFs|WlShell)"
    r"|/translations/|opengl32sw"
    r"|/plugins/(designer|egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/plugins/(wayland-graphics-integration-\w+|xcbglintegrations)/"  # nothing draws with OpenGL
    r"|/plugins/.*(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d|virtualkeyboard|gtk3)"
    r"|/plugins/.*(qpdf|qtga|qtiff|qwbmp|qicns|fullscreen-shell|ivi-shell|qt-shell|wl-shell)"
)
# Small libraries that a Linux desktop may lack, or have under another name. The rest must be the
# desktop's own, to match its graphics driver, fonts and keyboard.
_CARRIED = re.compile(
    r"lib(sqlite3|ffi|bz2|lzma|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)


def is_unused_qt(name: str) -> bool:
    return bool(_UNUSED_QT.search(name.replace("\\", "/")))


def is_from_the_system(name: str, source: str) -> bool:
    """On Linux: a library of the building computer's, as opposed to Python's or a wheel's."""
    return (
        PurePath(source).parts[1:2] in (("lib",), ("lib64",), ("usr",))
        and name.startswith("lib")
        and "/" not in name
        and not name.startswith("libpython")
        and "site-packages" not in source
    )


def is_left_to_the_desktop(name: str, source: str) -> bool:
    return is_from_the_system(name, source) and not _CARRIED.match(name)
