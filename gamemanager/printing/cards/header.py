"""Lays out the top of a card: its name over or beside its picture, and then its figures."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import Block, Card, colour_of, icon_of, text
from gamemanager.printing.cards.artwork import Artwork
from gamemanager.printing.cards.design import NIGHT, CardDesign, mixed
from gamemanager.printing.drawing import (
    INK,
    WHITE,
    Drawable,
    IconShape,
    Shape,
    StraightLine,
    Text,
)
from gamemanager.printing.typesetter import (
    MM,
    SMALLEST_TYPE,
    UNLIMITED,
    TextStyle,
    Typesetter,
    TypesetText,
)


class CardPart(NamedTuple):
    """Holds a strip of a card, and any of its words that it had to leave to the body."""

    height: float
    drawables: Callable[[float], list[Drawable]]
    displaced: tuple[Block, ...] = ()


class CardHeaders:
    def __init__(self, typesetter: Typesetter, design: CardDesign, artwork: Artwork) -> None:
        self._set, self._design, self._artwork = typesetter.set, design, artwork

    def is_illustrated(self, card: Card) -> bool:
        """Says whether the header grows to fill the room. A card of rules has nothing to show."""
        return self._design.look == "picture" and card.kind != "rules"

    def first(self, card: Card) -> CardPart:
        """Returns the first card's name and figures at their least height, to any lower edge."""
        design, name = self._design, self._name(card, 0)
        figures = self._figures(card, design.height * 0.62 - name.height)
        displaced = (*name.displaced, *figures.displaced)
        if figures.height and self.is_illustrated(card):
            # The figures go over a picture, where its height cannot move them.
            start = design.inside.top() - design.gap * 0.9
            under = self._name(card, start + figures.height)
            strip = Shape(design.band(0, start + figures.height), None, QColor(colour_of(card)))
            return CardPart(
                under.height,
                lambda bottom: [*under.drawables(bottom), strip, *figures.drawables(start)],
                displaced,
            )

        def drawables(bottom: float) -> list[Drawable]:
            edge = bottom - figures.height
            return [*name.drawables(edge), *figures.drawables(edge)]

        return CardPart(name.height + figures.height, drawables, displaced)

    def _name(self, card: Card, start: float) -> CardPart:
        """Returns the name with its picture, from an upper edge to any lower edge."""
        design, grows = self._design, self.is_illustrated(card)
        inside, side = design.inside, 8.6 * MM * design.scale
        width = inside.width() - (0 if card.kind == "rules" else side + design.gap)
        most_lines = 3 if design.height > 70 * MM else 1
        title, displaced = self.title(card, (13 if grows else 11.5), width, most_lines)
        subtitle = self._set(card.subtitle, TextStyle(7 * design.scale), width)
        if subtitle.line_count > min(2, most_lines):
            subtitle = self._set("", TextStyle(SMALLEST_TYPE), width)
            displaced += (text(card.subtitle),)
        words = title.height + (subtitle.height if subtitle.width else 0)
        top = start + design.gap * 0.5 if start else inside.top() - 0.7 * MM
        colour = QColor(colour_of(card))

        def drawables(bottom: float) -> list[Drawable]:
            safe = QRectF(inside.left(), top, inside.width(), bottom - design.gap - top)
            y = safe.bottom() - words if grows else safe.center().y() - words / 2
            if grows:
                wraps = title.line_count > 1 or subtitle.line_count > 1
                reach = width if wraps else max(title.width, subtitle.width)
                caption = (reach + design.gap, words + design.gap)
                ground = self._artwork.fill(card, design.band(start, bottom), safe, caption)
            else:
                box = QRectF(inside.right() - side, safe.center().y() - side / 2, side, side)
                ground = self._plain_ground(card, bottom, box)
            saves_ink = design.look == "ink"
            return [
                *ground,
                Text(title, inside.left(), y, colour if saves_ink else WHITE),
                Text(subtitle, inside.left(), y + title.height, INK if saves_ink else WHITE),
            ]

        return CardPart(top + max(words, side * 0.98) + design.gap, drawables, displaced)

    def _plain_ground(self, card: Card, bottom: float, box: QRectF) -> list[Drawable]:
        design, colour = self._design, QColor(colour_of(card))
        ground: Drawable = Shape(design.band(0, bottom), None, mixed(colour, NIGHT, 0.3))
        if design.look == "ink":
            ground = self._rule(bottom, colour)
        if card.kind == "rules":
            return [ground]
        if self._artwork.has_picture(card):
            return [ground, self._artwork.picture(card, box)]
        ink = colour if design.look == "ink" else mixed(colour, WHITE, 0.65)
        inset = box.width() * 0.1
        return [ground, IconShape(box.adjusted(inset, inset, -inset, -inset), icon_of(card), ink)]

    def _rule(self, y: float, colour: QColor) -> Drawable:
        inside = self._design.inside
        return StraightLine(QPointF(inside.left(), y), QPointF(inside.right(), y), colour)

    def later(self, card: Card) -> CardPart:
        """Returns the narrow header of a card that carries on from another."""
        design, colour = self._design, QColor(colour_of(card))
        title, _ = self.title(card, 9, design.inside.width(), 1)
        top = design.inside.top() - 0.7 * MM

        def drawables(bottom: float) -> list[Drawable]:
            if design.look == "ink":
                return [self._rule(bottom, colour), Text(title, design.margin, top, colour)]
            return [
                Shape(design.band(0, bottom), None, colour),
                Text(title, design.margin, top, WHITE),
            ]

        return CardPart(top + title.height + design.gap, drawables)

    def title(
        self, card: Card, points: float, width: float, most_lines: int, centred: bool = False
    ) -> tuple[TypesetText, tuple[Block, ...]]:
        """Sets a name as large as fits. One that is too long is shortened, and returned whole."""
        style = TextStyle(points * self._design.scale, serif=True, bold=True, centred=centred)
        for share, allowed in ((1, 1), (0.84, 1), (0.8, 2), (0.62, 3)):
            lines = self._set(card.title, style._replace(size=style.size * share), width)
            if lines.line_count <= min(allowed, most_lines):
                return lines, ()
        style = style._replace(size=8)
        tries = (self._set(card.title[:n].rstrip() + "…", style, width) for n in range(40, -1, -2))
        return next(lines for lines in tries if lines.line_count == 1), (text("", card.title),)

    def _figures(self, card: Card, room: float) -> CardPart:
        """Returns the strip of figures, drawn from any upper edge, or else the same as text."""
        design, inside = self._design, self._design.inside
        small = TextStyle(SMALLEST_TYPE * design.scale)
        labels = [self._set(stat.label, small, UNLIMITED) for stat in card.stats]
        largest = (11 if design.look == "picture" else 10) * design.scale
        for size in (largest, largest * 0.75) if card.stats else ():
            style = TextStyle(size, bold=True)
            values = [self._set(stat.value, style, UNLIMITED) for stat in card.stats]
            needs = [max(a.width, b.width) + MM for a, b in zip(values, labels, strict=True)]
            height = values[0].height + labels[0].height + design.gap * 0.7
            if sum(needs) <= inside.width() and height <= room:
                break
        else:
            as_text = (text(stat.value, stat.label) for stat in card.stats)
            return CardPart(0, lambda top: [], tuple(as_text))
        even, spare = inside.width() / len(needs), (inside.width() - sum(needs)) / len(needs)
        widths = [even if max(needs) <= even else need + spare for need in needs]
        colour, saves_ink = QColor(colour_of(card)), design.look == "ink"

        def drawables(top: float) -> list[Drawable]:
            strip = Shape(design.band(top - 1, top + height), None, colour)
            found = [self._rule(top + height, colour) if saves_ink else strip]
            ink, y = INK if saves_ink else WHITE, top + design.gap * 0.25
            for right, width, value, label in zip(
                accumulate(widths), widths, values, labels, strict=True
            ):
                middle = inside.left() + right - width / 2
                found.append(Text(value, middle - value.width / 2, y, ink))
                found.append(Text(label, middle - label.width / 2, y + value.height * 0.96, ink))
            return found

        return CardPart(height, drawables)
