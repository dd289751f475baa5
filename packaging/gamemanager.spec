# Run by build.py, which first installs the wheel and draws the icons.
import json
import sys
from importlib.metadata import files as installed_files
from importlib.metadata import version
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from gamemanager import paths
from gamemanager.printing.fonts import font_files
from gamemanager.printing.icon_shapes import icon_files

sys.path.insert(0, SPECPATH)
import contents

BUILD = Path(workpath).parents[1]
WINDOWS, MACOS, LINUX = (sys.platform == name for name in ("win32", "darwin", "linux"))
WORKER_HOOK = "pyi_rth_multiprocessing"  # start.py imports it, and only in a worker
ICON = None if LINUX else str(BUILD / "icons" / ("icon.ico" if WINDOWS else "icon.icns"))
# Its compiled modules hide their imports, and need libraries whose names change with each release.
CHARDET = collect_submodules("chardet") + [
    ".".join(file.parts).split("__mypyc")[0] + "__mypyc"
    for file in installed_files("chardet")
    if "__mypyc" in file.name
]
VERSION = version("gamemanager")
OURS = contents.modules_in("gamemanager")  # many are imported only when they are first used

found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(Path(PyInstaller.__file__).parent / "hooks" / "rthooks")],
    datas=[
        *(
            (str(paths.bundled(folder)), f"gamemanager/{folder}")
            for folder in ("ui", "resources", "data", "docs")
        ),
        *(
            (str(file), f"gamemanager/{file.parents[1].name}/{file.parent.name}")
            for file in (*font_files(), *icon_files())
        ),
        *collect_data_files("chardet", includes=["models/*.bin"]),
        *copy_metadata("gamemanager"),  # About reads the version from it
        *[(str(BUILD / "licences"), "licences")] * MACOS,  # elsewhere they go beside the program
    ],
    hiddenimports=[*OURS, "PySide6.QtSvg", "isal.igzip_lib", *CHARDET],
    excludes=contents.UNUSED_MODULES,
)
if left_out := set(OURS) - {name for name, _, _ in found.pure}:
    sys.exit(f"These modules were not bundled: {', '.join(sorted(left_out))}")
scripts = [script for script in found.scripts if script[0] != WORKER_HOOK]
files = [
    (name, source, kind)
    for name, source, kind in (*found.binaries, *found.datas)
    if not contents.is_unused_qt(name)
    and not (LINUX and contents.is_left_to_the_desktop(name, source))
    and not (WINDOWS and contents.is_left_to_windows(name))
    and not name.endswith("direct_url.json")  # it names the folder that the wheel was built in
]
for name, _, _ in files if WINDOWS else ():
    if name.lower().endswith(".dll") and not contents.windows_licence(name):
        sys.exit(f"No licence is known for {name}. Name one in contents.py.")
borrowed = {
    name: source for name, source, _ in files if LINUX and contents.is_from_the_system(name, source)
}
(BUILD / "borrowed.json").write_text(json.dumps(borrowed), encoding="utf-8")

modules = PYZ(found.pure)


def version_information(name):
    """Returns what Windows shows under a file's properties, and in its list of running programs."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        "FileDescription": "Game Manager",
        "ProductName": "Game Manager",
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])  # English, in Unicode
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )


def program(name, console):
    return EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=ICON,
        version=version_information(name) if WINDOWS else None,
    )


# Windows and macOS tell a windowed program from a console one, so there the commands get their own.
programs = [program("gamemanager", console=True)]
if not LINUX:
    programs.append(program("Game Manager", console=False))
folder = COLLECT(*programs, files, name="gamemanager")

if MACOS:
    DOCUMENTS = {"campaign": "Game Manager campaign", "gmsheet": "Game Manager character sheet"}
    BUNDLE(
        folder,
        name="Game Manager.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="local.gamemanager.GameManager",
        info_plist={
            "CFBundleExecutable": "Game Manager",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"local.gamemanager.{ending}"],
                }
                for ending, name in DOCUMENTS.items()
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"local.gamemanager.{ending}",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": [ending]},
                }
                for ending in DOCUMENTS
            ],
        },
    )
