"""Checks that the Windows build has every library that it imports: windows_imports.py FOLDER.

Wine makes up a missing function, and has libraries of its own, where Windows would refuse to start.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pefile

# Windows 10 has these, and all that begin with "api-ms-win-".
_PARTS_OF_WINDOWS = """
    advapi32 authz bcrypt bcryptprimitives comctl32 comdlg32 crypt32 d3d9 d3d11 d3d12 dwmapi dwrite
    dxgi gdi32 icuuc imm32 iphlpapi kernel32 mpr mscms netapi32 ntdll ole32 oleaut32 propsys rpcrt4
    setupapi shcore shell32 shlwapi uiautomationcore user32 userenv uxtheme version winmm winspool
    ws2_32 wtsapi32
"""
TABLES = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{name}"] for name in ("IMPORT", "EXPORT")]


def _read(path: Path) -> tuple[dict[str, set[bytes]], set[bytes]]:
    """Returns the names that a file imports from each library, and those that it exports."""
    with pefile.PE(str(path), fast_load=True, max_symbol_exports=100_000) as file:
        file.parse_data_directories(TABLES)
        imports = {
            entry.dll.decode().lower(): {each.name for each in entry.imports if each.name}
            for entry in getattr(file, "DIRECTORY_ENTRY_IMPORT", [])
        }
        exports = getattr(file, "DIRECTORY_ENTRY_EXPORT", None)
        return imports, {each.name for each in exports.symbols} if exports else set()


def faults(folder: Path) -> Iterator[str]:
    files = {p: _read(p) for p in folder.rglob("*") if p.suffix.lower() in (".exe", ".dll", ".pyd")}
    copies = defaultdict(list)  # of those with one name, any may be the first to be loaded
    for path in files:
        copies[path.name.lower()].append(path)
    for path, (imports, _) in files.items():
        if path.stem.lower() in _PARTS_OF_WINDOWS.split():
            yield f"{path} is part of Windows, and must not be shipped."
        for library, names in imports.items():
            for copy in copies[library]:
                if lacking := names - files[copy][1]:
                    yield f"{path} needs {min(lacking).decode()}, which {copy} lacks."
            is_windows = Path(library).stem in _PARTS_OF_WINDOWS.split()
            if not (copies[library] or is_windows or library.startswith("api-ms-win-")):
                yield f"{path} needs {library}, which is neither bundled nor part of Windows."


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
