"""Builds the pages under Rules and tables."""

from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.app.library import absences
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.time.game_calendar import Calendar
from gamemanager.core.value import Value, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context, RulePage
from gamemanager.gui.widgets.basics import Button, badge, hint, label, paragraph
from gamemanager.gui.widgets.inputs.choices import tick
from gamemanager.gui.widgets.inputs.fields import ParsedField
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    Rebuilt,
    card,
    column,
    row,
    scrolled,
    section,
)


class RulePageEntry(NamedTuple):
    """Pairs a rule page with the rule system that it belongs to, if any."""

    ruleset: Ruleset[Any] | None
    page: RulePage

    def bound(self, context: Context) -> Bound[Any]:
        campaign, ruleset = context.campaign, self.ruleset
        if self.page.subject:
            return self.page.subject(context)
        assert ruleset

        def write(rules: Any, typing: str) -> None:
            settings = campaign.rulebook.as_settings(ruleset, rules)
            campaign.commit(f"Edit {self.page.title}", settings=settings, typing=typing)

        return Bound(lambda: campaign.rulebook.rules(ruleset), write)

    def widget(self, context: Context, subject: Bound[Any]) -> QWidget:
        page, shipped = self.page, self.ruleset and context.campaign.rulebook.shipped(self.ruleset)

        def as_shipped(now: Any) -> Any:
            if page.reset:
                return page.reset(context, now)
            return replace(now, **{part: getattr(shipped, part) for part in page.parts})

        reset = Button("Reset", lambda: subject.edit(as_shipped))
        subject.watch(lambda now: reset.setEnabled(now != as_shipped(now)))
        house = badge("house") if page.house else None
        top = row(
            label(page.title, "title"), house, STRETCH, reset if self.ruleset else None, gap=12
        )
        kept = (
            " A fight under way keeps the rules that it began with."
            if self.ruleset is not None and not page.house
            else ""
        )
        about = paragraph(page.about + kept, "muted")
        return column(column(top, about), (page.build(subject), 1), gap=16, pad=(0, 0, 0, 16))


class _Settings(Value, frozen=True):
    names: dict[str, str]
    hidden: tuple[str, ...]
    clock: int
    calendar: Calendar
    away: tuple[absences.Absence, ...]


def _settings(context: Context) -> Bound[_Settings]:
    campaign = context.campaign
    names = {ruleset.key: ruleset.name for ruleset in campaign.rulebook.rulesets}

    def write(new: _Settings, typing: str) -> None:
        if set(new.hidden) >= set(names):
            raise Problem("A campaign needs at least one rule system.")
        campaign.commit(
            "Edit the campaign",
            settings={HIDDEN: new.hidden or None, campaign_time.CLOCK: new.clock},
        )

    return Bound(
        lambda: _Settings(
            names,
            campaign.rulebook.hidden,
            campaign_time.now(campaign),
            campaign_time.calendar(campaign),
            absences.current(campaign),
        ),
        write,
    )


def _campaign_page(settings: Bound[_Settings]) -> QWidget:
    def away(now: Bound[tuple[absences.Absence, ...]]) -> QWidget | None:
        lines = (
            f"{each.name}, from {each.place}, until {settings.value.calendar.date(each.until)}"
            for each in now.value
        )
        return (
            section("Driven off", *(card(paragraph(line)) for line in lines)) if now.value else None
        )

    used = [
        tick(
            settings.part(lambda v: v.hidden)
            .has(key)
            .via(lambda hidden: not hidden, lambda _, on: not on),
            name,
        )
        for key, name in settings.value.names.items()
    ]
    clock = ParsedField(
        settings.part(lambda v: v.clock),
        "Clock",
        lambda text: settings.value.calendar.parse(text, settings.value.clock),
        lambda minutes: settings.value.calendar.date(minutes),
    )
    return scrolled(
        section(
            "Rule systems in use",
            *used,
            hint("A hidden system loses nothing. Its wounds still show, and still heal."),
            hint("Campaign › Rules and gear also chooses modern, historical or far-future gear."),
        ),
        section(
            "The clock",
            row(clock.snug(), STRETCH),
            hint("Setting it here changes no sheet. Pass time does."),
        ),
        Rebuilt(settings.part(lambda v: v.away), away),
        pad=FLUSH,
    )


def _own_fields_page(campaign: Bound[Campaign]) -> QWidget:
    from gamemanager.gui.own_fields import rule_page  # it loads every rule system's columns

    return rule_page.page(campaign)


OWN_FIELDS_PAGE = RulePage(
    "Your own fields",
    "Text fields and counters that you add to sheets. Players never get a GM-only one.",
    (),
    _own_fields_page,
    False,
    lambda context: Bound.draft(context.campaign),
    lambda context, campaign: campaign,
)


def page_entries(context: Context) -> list[RulePageEntry]:
    campaign = RulePage(
        "This campaign", "Which rules it uses, and its date.", (), _campaign_page, False, _settings
    )
    return [
        RulePageEntry(None, campaign),
        RulePageEntry(None, OWN_FIELDS_PAGE),
        *(RulePageEntry(s.ruleset, page) for s in context.shown for page in s.rule_pages),
    ]
