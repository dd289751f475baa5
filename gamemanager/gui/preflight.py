"""Checks that Qt can start, because on Linux it aborts instead of saying what it lacks."""

import ctypes
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from gamemanager.core.errors import Problem

# Each library, with its package on Debian or Ubuntu and on Fedora.
FOR_QT = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "libzstd"),
}
FOR_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_WITHOUT = "Run it from a desktop, or see “gamemanager --help” for what works without one."


def check(environment: Mapping[str, str] = os.environ) -> None:
    if sys.platform != "linux":
        return
    platform = environment.get("QT_QPA_PLATFORM", "")
    wayland = environment.get("WAYLAND_DISPLAY", "")
    on_wayland = wayland and Path(environment.get("XDG_RUNTIME_DIR", ""), wayland).exists()
    if platform != "xcb" and (
        on_wayland or (not platform.startswith(("wayland", "xcb")) and platform)
    ):
        require(FOR_QT)
        return
    display = environment.get("DISPLAY", "")
    if not display:
        raise Problem(f"There is no display to open the window on. {_WITHOUT}")
    require(FOR_QT | FOR_X11)
    if not _answers(display):
        raise Problem(f"The display {display} does not answer. {_WITHOUT}")


def require(libraries: Mapping[str, tuple[str, str]]) -> None:
    missing = [packages for name, packages in libraries.items() if not _loads(name)]
    if missing:
        debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
        raise Problem(
            "Some system libraries are missing. On Debian or Ubuntu, run "
            f"“sudo apt install {debian}”. On Fedora, run “sudo dnf install {fedora}”."
        )


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a bare X server resets when its last client goes, and would then turn Qt away.
    connection = xcb.xcb_connect(display.encode(), None)
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(connection))
