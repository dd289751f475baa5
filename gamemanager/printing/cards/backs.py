"""Draws the backs of cards, and the side of a tent that faces the players.

Every back has the same dark border, which runs on past the cut. A back that is printed a little out
of line with its front therefore shows neither white paper nor a neighbour's colour.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import Card, colour_of, icon_of
from gamemanager.core.records.kinds import KINDS
from gamemanager.printing.cards.artwork import Artwork
from gamemanager.printing.cards.design import CardDesign
from gamemanager.printing.cards.header import CardHeaders
from gamemanager.printing.drawing import GREY, WHITE, Drawable, IconShape, Shape, Text
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.printing.typesetter import MM, TextStyle, Typesetter

BORDER, LEAST_BLEED = 3 * MM, 2 * MM
GROUND, ORNAMENT = QColor("#2e100d"), QColor("#ddb5ab")


class CardBacks:
    def __init__(
        self, typesetter: Typesetter, layout: PaperLayout, design: CardDesign, artwork: Artwork
    ) -> None:
        self._set, self._layout, self._design = typesetter.set, layout, design
        self._artwork, self._saves_ink = artwork, design.look == "ink"
        self._title = CardHeaders(typesetter, design, artwork).title
        self.panel = design.within(BORDER)

    def back(self, card: Card, numbered: str) -> list[Drawable]:
        if self._layout.back_design == "anonymous":
            return [*self._ground(), *self._anonymous(card)]
        kind = KINDS[card.kind].name if card.kind in KINDS else card.kind
        label = f"{kind.upper()} {numbered}"
        return [*self._ground(), *self._pictured(card, self.panel, self.panel, True, label)]

    def around_text(self) -> list[Drawable]:
        """Returns the border and the white panel of a back that holds the overflow."""
        return (
            [] if self._saves_ink else [*self._ground(), Shape(self.panel, None, WHITE, 1.5 * MM)]
        )

    def toward_players(self, card: Card) -> list[Drawable]:
        design = self._design
        place = self.panel if self._saves_ink else design.with_bleed
        return self._pictured(card, place, design.within(0), self._layout.tent_names, "")

    def _ground(self) -> list[Drawable]:
        bleed = max(self._layout.bleed * MM, LEAST_BLEED if self._layout.duplex else 0)
        whole = self._design.within(-bleed)
        if self._layout.folds_over:
            whole.setLeft(0)
        return [] if self._saves_ink else [Shape(whole, None, GROUND)]

    def _anonymous(self, card: Card) -> list[Drawable]:
        frame, ink = self._design.within(BORDER + MM), GREY if self._saves_ink else ORNAMENT
        pad, side = 2 * MM, min(frame.width(), frame.height()) * 0.36
        most_lines = 3 if frame.height() > 50 * MM else 1
        name, _ = self._title(Card(card.deck), 11, frame.width() - 2 * pad, most_lines, True)
        top = frame.center().y() - (side + pad + name.height) / 2
        return [
            Shape(frame, ink, None, 2 * MM),
            IconShape(QRectF(frame.center().x() - side / 2, top, side, side), "eye", ink),
            Text(name, frame.left() + pad, top + side + pad, ink),
        ]

    def _pictured(
        self, card: Card, place: QRectF, cut: QRectF, is_named: bool, label: str
    ) -> list[Drawable]:
        pad, colour = 3 * MM, QColor(colour_of(card))
        safe = cut.adjusted(pad, pad, -pad, -pad)
        # A name too long for the back is on the front in full.
        name, _ = self._title(card, 15, safe.width(), 3 if safe.height() > 50 * MM else 1, True)
        under = self._set(label, TextStyle(7, centred=True, spaced=True), safe.width())
        words = name.height + (under.height if label else 0) if is_named else 0
        if self._saves_ink:
            side = min(safe.width(), safe.height() - words - pad) * 0.6
            box = QRectF(0, 0, side, side)
            box.moveCenter(safe.center() - QPointF(0, words / 2))
            emblem: Drawable = IconShape(box, icon_of(card), colour)
            if self._artwork.has_picture(card):
                emblem = self._artwork.picture(card, box)
            found = [Shape(place, colour, None, 2 * MM), emblem]
        else:
            caption = (safe.width(), words + pad if words else 0)
            found = self._artwork.fill(card, place, safe, caption)
        if is_named:
            ink, y = colour if self._saves_ink else WHITE, safe.bottom() - words
            found += [
                Text(name, safe.left(), y, ink),
                Text(under, safe.left(), y + name.height, ink),
            ]
        return found
