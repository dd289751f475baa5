"""Saves what is typed into the library at a pause, and undoes it a few words at a time."""

from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.campaign.failures import NotSaved
from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.core.text_edits import TypingRun
from gamemanager.core.value import new_id
from gamemanager.gui.text_saving import TypedText
from gamemanager.gui.widgets.basics import banner_of

PAUSE_MS, LONGEST_WAIT_MS = 500, 4000
MOST_STEPS = 40  # in one change to the library, which is what undo goes by after a restart
MOST_RUNS = 100


@dataclass
class _Typing:
    """Holds a run of typing, which the library stores as one change."""

    key: str
    box: TypedText
    run: TypingRun
    is_in_library: bool = False
    changes_made: int = 0  # in the library, when some of the run was last undone


class TypingSaver(QObject):
    state_changed = Signal()

    def __init__(self, page: QWidget, campaign: Campaign) -> None:
        super().__init__(page)
        self._page, self._campaign = page, campaign
        self._runs: dict[str, _Typing] = {}
        self._latest: _Typing | None = None  # the one that more keys would add to
        self.is_waiting = False  # the latest has text that is not saved
        self.was_refused = False
        self.is_saving = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._longest = QTimer(self, singleShot=True, interval=LONGEST_WAIT_MS)
        for timer in (self._pause, self._longest):
            timer.timeout.connect(self._time_is_up)
        campaign.listeners.append(self._library_changed)

    def waits_on(self, box: TypedText) -> bool:
        return self.is_waiting and self._latest is not None and self._latest.box is box

    def typed(self, box: TypedText, before: str, after: str) -> None:
        if not self.waits_on(box):
            self.save_or_give_up()
        latest = self._latest
        if not (latest and latest.box is box and latest.run.text == before):
            latest = self._begin(box, before)
        latest.run.record(after)
        self._pause.start()
        if not self.is_waiting:
            self._longest.start()
            self._set_state(waiting=True)

    def start_afresh(self, box: TypedText, text: str) -> None:
        """Makes the unsaved text a change of its own, after one that came from elsewhere."""
        self._begin(box, box.saved).run.record(text)

    def save(self) -> bool:
        """Returns False if there is text that could not be saved. It stays, to be tried again."""
        if self.is_saving or not self.is_waiting:
            return True
        with suppress(Problem):  # the write will meet it too
            self._campaign.refresh()
        if not (self.is_waiting and (latest := self._latest)):
            return True
        if latest.box.is_cut_off():  # its part of the page is being built again
            QTimer.singleShot(0, self, self._time_is_up)
            return False
        self._pause.stop()
        self.is_saving = True
        try:
            latest.box.write(latest.run.text, latest.key)
        except Problem as problem:
            self._report(problem)
            self._longest.start()
            self._set_state(waiting=True, refused=True)
            return False
        finally:
            self.is_saving = False
        latest.is_in_library = True
        if self.was_refused:
            self._report(None)
        if latest.run.applied >= MOST_STEPS:
            self._latest = None
        self._stop_waiting()
        return True

    def save_or_give_up(self) -> None:
        """Saves the text of a box that is about to go, or else puts it on the clipboard."""
        if not self.save():
            self._give_up()

    def step(self, redo: bool) -> ChangeNotice | None:
        """Undoes or redoes a few words. Returns None if it is the library's turn instead."""
        self._latest = self._latest if self.is_waiting else None
        self._campaign.refresh()
        typing = self._runs.get(self._campaign.resume_typing())
        if not typing:
            return None
        run = typing.run
        if typing.changes_made != self._campaign.changes_made:
            run.drop_redo()
        # The first words go with the change itself, so that the library can redo them.
        if not (run.can_step(redo) if redo else run.applied > 1):
            return None
        typing.changes_made = self._campaign.changes_made
        run.step(redo)
        try:
            typing.box.write(run.text, typing.key)
        except Problem:
            run.step(not redo)
            raise
        return self._campaign.would_undo()

    def _begin(self, box: TypedText, text: str) -> _Typing:
        self._latest = latest = _Typing(new_id(), box, TypingRun(text))
        self._runs[latest.key] = latest
        if len(self._runs) > MOST_RUNS:
            del self._runs[next(iter(self._runs))]
        return latest

    def _time_is_up(self) -> None:
        latest = self._latest
        if not (self.is_waiting and latest and latest.box.is_cut_off()):
            self.save()
            return
        self._stop_waiting()
        if not latest.box.move_to_twin(self._page, latest.run.text):
            self._give_up()

    def _library_changed(self, notice: ChangeNotice) -> None:
        """Ends a partly saved run of typing, which cannot be added to after another change."""
        if self.is_saving or not (self._latest and self._latest.is_in_library):
            return
        if self.is_waiting:
            self.start_afresh(self._latest.box, self._latest.run.text)
        else:
            self._latest = None

    def _give_up(self) -> None:
        assert self._latest
        text, self._latest = self._latest.run.text, None
        self._stop_waiting()
        QApplication.clipboard().setText(text)
        told = f"“{shortened(text, 80)}” could not be saved in its place, and is on the clipboard."
        self._report(NotSaved(told))

    def _report(self, problem: Problem | None) -> None:
        if banner := banner_of(self._page):
            banner.report(problem)

    def _stop_waiting(self) -> None:
        self._pause.stop()
        self._longest.stop()
        self._set_state(waiting=False)

    def _set_state(self, waiting: bool, refused: bool = False) -> None:
        self.is_waiting, self.was_refused = waiting, refused
        self.state_changed.emit()
