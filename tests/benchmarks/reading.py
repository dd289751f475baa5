"""Opening a page in the main window, in a small notebook and in a large one."""

from contextlib import closing
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser

from gamemanager.cli.main import opener
from gamemanager.core.records.record_types import Page
from gamemanager.gui.notebook.reading.live_view import LiveView
from tests.benchmarks.measure import open_desk, report, timed

SAMPLE = 15


def scene(number, length):
    """Each is different, so that nothing has been parsed before."""
    parts, size = [], 0
    while size < length:
        n = f"{number}.{len(parts)}"
        parts.append(
            f"## Part {n}\n\nThe watchman of **gate {n}** lets anyone with a badge into "
            f"[[Page {len(parts)}]] after dark. "
            + "He has *no* reason to ask why they came. "
            * 6
            + f"\n\n> [!read]\n> Frost furs the hooks of room {n}.\n\n"
            f"- [ ] Three pages are cut from ledger {n}.\n- [ ] It takes 1d4 hours.\n\n"
        )
        size += len(parts[-1])
    return "".join(parts)


def run(folder, scale):
    for count in (1_000, 10_000):
        path = folder / f"reading {count}.campaign"
        read = [Page(name=f"A scene {n:02}", notes=scene(n, 10_000)) for n in range(SAMPLE + 1)]
        long = Page(name="A scene that is long", notes=scene("long", 500_000))
        with closing(opener().create(path)) as campaign:
            rest = (Page(name=f"Page {n}", folder=f"F{n // 50}", notes="x") for n in range(count))
            campaign.commit("Add", [*read, long, *rest])
        app, workspace = open_desk(folder, path)
        window, bare = workspace.window, QTextBrowser()
        window.resize(1366, 768)
        window.go_to([read[0].id])
        bare.resize(600, 600)
        bare.show()
        QTest.qWait(3000)  # for the backup that follows opening a campaign

        def ours(key, window=window, app=app):
            QTest.keyClick(window.navigator.view.view, key)
            app.processEvents()

        def theirs(page, bare=bare, app=app):
            bare.setMarkdown(page.notes)
            app.processEvents()

        mine, baseline, whole = [], [], []
        for page in read[1:]:
            mine.append(timed(partial(ours, Qt.Key.Key_Down)))
            whole.append(mine[-1] + timed(window.findChild(LiveView).set_all))
            app.processEvents()
            baseline.append(timed(partial(theirs, page)))
        report(
            f"Opening a 10 KB page among {count:,}, against setMarkdown", mine, baseline, "ms", 3
        )
        report("The same, until its last line has been set", whole, baseline, "ms", 0)
        pauses = [timed(partial(ours, Qt.Key.Key_Down))]
        view = window.findChild(LiveView)
        assert view.record.id == long.id
        while view.is_setting:
            pauses.append(timed(app.processEvents))
        baseline = [timed(partial(theirs, long))]
        report(
            "The longest pause in a 500 KB page, against setMarkdown",
            [max(pauses)],
            baseline,
            "ms",
            1,
        )
        print(f"It is on screen after {pauses[0]:.0f} ms, and all set after {sum(pauses):.0f} ms")
        bare.close()
        window.close()
