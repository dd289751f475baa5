"""Changes the size of the text in every open window, and provides the menu that does so."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QMenu, QWidget

from gamemanager.gui import theme
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.basics import menu_action

_UNLIMITED = 16_777_215  # Qt's largest size, which stands for no limit
_Length = tuple[Callable[[], int], Callable[[int], None]]  # how to read it and how to set it


def _lengths(widget: QWidget) -> Iterator[_Length]:
    """Yields the lengths that a widget may have been given, once, to suit the text of that time."""
    if isinstance(widget, QHeaderView):
        for number in range(widget.count() if widget.isVisibleTo(widget.window()) else 0):
            if widget.sectionResizeMode(number) == QHeaderView.ResizeMode.Fixed:
                yield partial(widget.sectionSize, number), partial(widget.resizeSection, number)
        yield widget.minimumSectionSize, widget.setMinimumSectionSize
        yield widget.defaultSectionSize, widget.setDefaultSectionSize
    elif not (widget.isWindow() or widget.property("_q_stylesheet_minh")):
        yield widget.minimumWidth, widget.setMinimumWidth
        yield widget.maximumWidth, widget.setMaximumWidth
        yield widget.minimumHeight, widget.setMinimumHeight
        yield widget.maximumHeight, widget.setMaximumHeight


def set_text_size(preferences: Preferences, percent: int) -> None:
    """Remembers the size, and applies it to every window without rebuilding any."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    preferences.put("text size", percent)
    font = theme.interface_font(percent)
    ratio = font.pointSizeF() / app.font().pointSizeF()
    if ratio == 1:
        return
    lengths = [(read(), read, put) for each in app.allWidgets() for read, put in _lengths(each)]
    app.setFont(font)
    theme.apply(app, preferences.get("theme", "System"))
    # A length that has changed already belongs to a widget that follows the font by itself.
    stale = [(was, put) for was, read, put in lengths if 2 < was < _UNLIMITED and read() == was]
    for was, put in stale:
        put(round(was * ratio))
    for widget in app.allWidgets():
        widget.updateGeometry()
    for window in filter(QWidget.isVisible, app.topLevelWidgets()):
        if isinstance(window, QDialog) and not window.isMaximized():
            window.resize((window.size() * ratio).boundedTo(window.screen().availableSize()))
        app.sendEvent(window, QResizeEvent(window.size(), window.size()))  # it shares out its panes


def add_text_size_menu(view: QMenu, preferences: Preferences) -> None:
    def step(by: int) -> None:
        place = theme.TEXT_SIZES.index(theme.text_size(preferences)) + by
        if 0 <= place < len(theme.TEXT_SIZES):
            set_text_size(preferences, theme.TEXT_SIZES[place])

    menu = QMenu("Text size", view)
    view.addMenu(menu)
    menu_action(menu, "text.larger", "Larger text", partial(step, 1), "Ctrl++", "Ctrl+=")
    menu_action(menu, "text.smaller", "Smaller text", partial(step, -1), "Ctrl+-")
    menu.addSeparator()
    sizes = QActionGroup(menu)
    for percent in theme.TEXT_SIZES:
        choose = partial(set_text_size, preferences, percent)
        action = menu_action(menu, f"text.size_{percent}", f"Text at {percent}%", choose)
        action.setCheckable(True)
        sizes.addAction(action)

    def tick() -> None:
        sizes.actions()[theme.TEXT_SIZES.index(theme.text_size(preferences))].setChecked(True)

    menu.aboutToShow.connect(tick)
