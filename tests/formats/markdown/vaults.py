"""Folders of Markdown to import, and what an export wrote."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from gamemanager.app.transfer.notebook import folder_export


def vault(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def files_in(folder):
    found = (p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def pages_of(campaign):
    found = campaign.read_many(row.id for row in campaign.index.of_kinds(["page"]))
    by_path = {f"{page.folder}/{page.name}".lstrip("/"): page for page in found}
    assert len(by_path) == len(found)
    return by_path


def write_out(campaign, folder, edition="gm", ids=None, replaces=False):
    wanted = folder_export.FolderRequest(ids, edition, replaces=replaces)
    return folder_export.export(campaign, wanted, folder)


def picture(colour, kind="png", width=4):
    image, out = QImage(width, 4, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    assert image.save(out, kind)
    return bytes(out.data().data())
