"""Says what goes into the built program, and what is left out."""

import re
from importlib.util import find_spec
from pathlib import Path, PurePath, PureWindowsPath

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "DBus", "OpenGL", "Designer")),
    # Without OpenSSL, hashlib uses Python's own digests.
    *("ssl", "_ssl", "_hashlib", "_uuid", "readline", "curses", "tkinter", "pydoc", "unittest"),
    *("cryptography", "Crypto", "PIL", "fontTools"),  # pypdf takes these up if they are there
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
# Each library of the Windows build, and the file in licences/ that covers it.
WINDOWS_LICENCES = {
    r"python\d+": "Python.txt",
    r"qt6\w+|q\w+|(pyside|shiboken)6\.abi3": "LGPL-3.0.txt",
    r"(msvcp|vcruntime|concrt)140\w*": "Microsoft-runtime.txt",
    r"sqlite3": "README.txt",
    r"libbz2": "bzip2.txt",
    r"(lib)?ffi-\d": "libffi.txt",
    r"libexpat": "expat.txt",
    r"zlib1?": "zlib.txt",
    r"liblzma": "liblzma.txt",
}


def modules_in(package: str) -> list[str]:
    """Returns the name of each module of a package, without importing any."""
    (folder,) = map(Path, find_spec(package).submodule_search_locations)
    files = (file.relative_to(folder.parent).with_suffix("") for file in folder.rglob("*.py"))
    return sorted(".".join(file.parts).removesuffix(".__init__") for file in files)


def windows_licence(library: str) -> str | None:
    stem = PureWindowsPath(library).stem.lower()
    return next((v for pattern, v in WINDOWS_LICENCES.items() if re.fullmatch(pattern, stem)), None)


def is_left_to_windows(name: str) -> bool:
    """Windows 10 has its own C runtime, and would pass over ours."""
    return PureWindowsPath(name).name.lower().startswith(("ucrtbase.", "api-ms-win-"))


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
