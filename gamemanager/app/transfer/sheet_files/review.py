"""Works out what returned sheets would change, and writes the changes that the GM accepts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as amended
from pathlib import Path
from typing import Any

import msgspec

from gamemanager.app.campaign import backups, campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.app.transfer import exporting, field_import, import_checks
from gamemanager.app.transfer.import_plan import ImportStatus, Outdated, table
from gamemanager.app.transfer.merging import sheet_changes
from gamemanager.app.transfer.merging.characters import Clash
from gamemanager.app.transfer.merging.earlier_versions import IMPORT
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.app.transfer.merging.sheet_changes import SheetChange
from gamemanager.app.transfer.sheet_files import form_edits, reading, replay, travelling_rules
from gamemanager.app.transfer.trip_settings import ANSWERS, ReviewedForm, SheetAnswers
from gamemanager.core.errors import Problem, at
from gamemanager.core.records import gm_only_parts, own_fields, player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import listed, shortened
from gamemanager.core.value import replace
from gamemanager.formats.pdf_form import form_contents
from gamemanager.formats.pdf_form.form_contents import FilledForm
from gamemanager.formats.sheet_file import DeclinedChange, SheetForGm

ARRIVES, JOINS = ("$arrives",), ("$joins",)  # the paths of what a new character does
TableRows = dict[str, tuple[dict[str, Any], ...]]
Returned = Sequence[SheetForGm | FilledForm]  # what one file holds


@dataclass(frozen=True)
class SheetReview:
    """Holds all that has come back of one character, as changes to the GM's version."""

    mine: Character | None  # None for one who is new here
    proposed: Character  # as a player sees it, with every change made
    changes: tuple[SheetChange, ...]
    edit_ids: tuple[str, ...]  # of the edits that the GM has not answered before
    remarks: tuple[str, ...] = ()
    known_to_player: tuple[str, ...] = ()  # the edits whose answers the player still lacks
    rows: TableRows = field(default_factory=dict)  # that the campaign's tables lack
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    forms: Mapping[str, ReviewedForm] = field(default_factory=dict)  # to remember once answered
    for_history: tuple[str, ...] = ()  # what the player wrote that the sheet has no place for
    is_doubtful: bool = False  # it may be an older copy of a PDF, so declining it leaves no trace

    @property
    def title(self) -> str:
        return (self.mine or self.proposed).title

    @property
    def status(self) -> ImportStatus:
        if not self.mine:
            return "new"
        if len(self.safest) < len(self.changes):
            return "conflict"
        return "changed" if self.changes else "same"

    @property
    def safest(self) -> set[PartPath]:
        """The changes that lose nothing of the GM's, and that the rules let a player make."""
        return {each.path for each in self.changes if not (each.caution or self.is_doubtful)}

    @property
    def why_unchanged(self) -> str:
        if self.edit_ids:
            return "Your sheet has all of these changes already."
        return "There is nothing in it that you have not reviewed before."


def returned_among(paths: Iterable[Path]) -> dict[Path, Returned]:
    """Reads those of the files that are sheets on their way back to the GM, and every PDF."""
    found: dict[Path, Returned] = {}
    for path in paths:
        if form_contents.is_pdf(path):
            found[path] = reading.filled_forms(path)
        elif reading.is_sheet_file(path) and isinstance(sheet := reading.read(path), SheetForGm):
            found[path] = [sheet]
    return found


def has_unreviewed_changes(campaign: Campaign, path: Path) -> bool:
    """Says whether there is a file at that path, with changes that the GM has yet to answer."""
    try:
        reviews = of_sheets(campaign, returned_among([path])) if path.is_file() else []
    except Problem:
        return False
    return any(each.edit_ids and (each.changes or each.for_history) for each in reviews)


def of_sheets(campaign: Campaign, sheets: Mapping[Path, Returned]) -> list[SheetReview]:
    """Returns a review for each character, however many of the files are about it."""
    campaign.refresh()
    groups: dict[str, list[tuple[Path, SheetForGm | FilledForm]]] = {}
    for path, some in sheets.items():
        for each in some:
            who = each.character if isinstance(each, SheetForGm) else each.printing.character
            groups.setdefault(who.id, []).append((path, each))
    reviews = []
    for key, group in groups.items():
        files = sorted((e for _, e in group if isinstance(e, SheetForGm)), key=lambda e: e.sent)
        forms = [each for _, each in group if isinstance(each, FilledForm)]
        with at(listed(dict.fromkeys(f"“{path.name}”" for path, _ in group))):
            reviews.append(
                _with_forms(campaign, key, files, forms)
                if forms
                else _of_one_character(campaign, files)
            )
    return sorted(reviews, key=lambda each: each.title.casefold())


def _with_forms(
    campaign: Campaign, key: str, files: Sequence[SheetForGm], forms: Sequence[FilledForm]
) -> SheetReview:
    answers = _answers(campaign).get(key, SheetAnswers())
    found = form_edits.of_forms(campaign, forms, answers.forms, is_alone=not files)
    latest = found.edits[-1].after if found.edits else forms[0].printing.character
    last = files[-1] if files else SheetForGm(character=replace(latest, portrait=""))
    made = _of_one_character(campaign, [*files, replace(last, edits=tuple(found.edits))])
    return amended(
        made,
        remarks=(*found.remarks, *made.remarks),
        known_to_player=made.known_to_player if files else answers.reviewed,
        forms=found.reviewed,
        for_history=tuple(found.for_history),
        is_doubtful=found.is_doubtful,
    )


def _answers(campaign: Campaign) -> dict[str, SheetAnswers]:
    return campaign.setting(ANSWERS, dict[str, SheetAnswers]) or {}


def _ids(campaign: Campaign, character_id: str) -> tuple[str, ...]:
    return _answers(campaign).get(character_id, SheetAnswers()).reviewed


def _of_one_character(campaign: Campaign, sheets: Sequence[SheetForGm]) -> SheetReview:
    latest, rulebook = sheets[-1], campaign.rulebook
    edits = {edit.id: edit for sheet in sheets for edit in sheet.edits}
    reviewed = {*_ids(campaign, latest.character.id)}
    fresh = [edit for edit in edits.values() if edit.id not in reviewed]
    rows = _new_rows(campaign, latest.entries)
    versions = (each for edit in fresh for each in (edit.before, edit.after) if each)
    for version in (latest.character, *versions):
        import_checks.record(rulebook, version)
    mine = campaign.read(latest.character.id) if latest.character.id in campaign.index else None
    if mine is not None and not isinstance(mine, Character):
        raise Problem(f"Its `id` is that of “{mine.title}”, which is not a character.")
    if mine:
        proposed, clashes = replay.onto(rulebook, mine, fresh)
        seen, found = msgspec.json.encode(fresh), sheet_changes.between(rulebook, mine, proposed)
        changes = [_with_system(campaign, _with_caution(each, clashes, seen)) for each in found]
        remarks = [f"{mine.title} is in your trash, and stays there."] if mine.trashed else []
    else:
        agent = replace(latest.character, kind="agent", trashed=False, origin="")
        proposed = field_import.fitted(
            rulebook.own_fields, player_visible.for_a_player(agent), from_a_player=True
        )
        changes = [SheetChange(ARRIVES, "arrives as a new agent")]
        if len(party.member_ids(campaign)) < party.LARGEST_PARTY:
            changes.append(SheetChange(JOINS, "joins the party"))
        remarks = ["You have another of that name."] if campaign.index.named(agent.name) else []
    if names := [row["name"] for some in rows.values() for row in some]:
        remarks.append(f"Your rules lack {listed(names)}. Any that the sheet keeps are added.")
    return SheetReview(
        mine,
        proposed,
        tuple(changes),
        tuple(edit.id for edit in fresh),
        tuple(remarks),
        tuple(edits),
        rows,
        {key: data for sheet in sheets for key, data in sheet.pictures.items()},
    )


def _new_rows(campaign: Campaign, entries: TableRows) -> TableRows:
    changed = travelling_rules.with_rows(campaign, entries, only_new=True)
    return {key: tuple(rows[len(table(campaign, key)) :]) for key, rows in changed.items()}


def _with_system(campaign: Campaign, change: SheetChange) -> SheetChange:
    """Names the rule system of a change to the figures of one that is not being played."""
    others = (
        each for each in campaign.rulebook.rulesets if each is not party.rules_in_use(campaign)
    )
    names = (f"under {each.name}" for each in others if change.path[:2] == ("profiles", each.key))
    return change._replace(detail="; ".join(filter(None, (change.detail, *names))))


def _with_caution(change: SheetChange, clashes: Iterable[Clash], seen: bytes) -> SheetChange:
    """Marks a change that undoes or repeats one of the GM's. `seen` is the edits' JSON."""
    if change.caution:
        return change
    for clash in clashes:
        if all(ours == its for ours, its in zip(change.path, clash.path, strict=False)):
            caution = f"The player had not seen yours, which is {clash.mine}."
            return change._replace(caution=caution)
    if any(key.encode() not in seen for key in change.namesakes):
        return change._replace(
            caution="You have added one of that name too, so it may be the same."
        )
    return change


def _accepted(campaign: Campaign, review: SheetReview, paths: Collection[PartPath]) -> Character:
    """Returns the GM's record with those changes, and with both answers in its history."""
    mine, rulebook, now = review.mine, campaign.rulebook, campaign_time.now(campaign)
    if not mine:
        return campaign_time.noted(review.proposed, now, ["Made by their player"])
    record = mine
    if taken := [each for each in review.changes if each.path in paths]:
        shown = sheet_changes.with_only(rulebook, mine, review.proposed, paths)
        record = own_fields.conformed(
            rulebook.own_fields, gm_only_parts.combined(shown, mine, shown)
        )
        lost = gm_only_parts.lost_with_gear(mine, record, now)
        record = replace(record, history=(*record.history, *lost))
        with at(f"the changes to {mine.title}"):
            import_checks.record(rulebook, record)
    lines = [f"From the player: {'; '.join(each.in_full for each in taken)}"] if taken else []
    lines += [f"The player wrote: {each}" for each in review.for_history]
    lines += [f"Accepted even so: {each.text}. {each.caution}" for each in taken if each.caution]
    declined = (each for each in review.changes if each.path not in paths)
    if told := "; ".join(f"{c.text} {c.entry}" if c.entry else c.in_full for c in declined):
        lines.append(f"Declined from the player: {told}")
    return campaign_time.noted(record, now, lines)


def _answered(old: SheetAnswers, review: SheetReview, paths: Collection[PartPath]) -> SheetAnswers:
    waiting = (each for each in old.declined if each.edit in review.known_to_player)
    declined = (each for each in review.changes if review.mine and each.path not in paths)
    return SheetAnswers(
        (*old.reviewed, *review.edit_ids),
        (*waiting, *(DeclinedChange(review.edit_ids[-1], each.text) for each in declined)),
        {**old.forms, **review.forms},
    )


def accept(campaign: Campaign, decided: Iterable[tuple[SheetReview, Collection[PartPath]]]) -> str:
    """Makes the changes at those paths, and declines the rest, as one undo step.

    Returns a warning, if there is one to give.
    """
    campaign.refresh()
    answers, records, joining = _answers(campaign), list[Character](), list[str]()
    rows: TableRows = {}
    pictures: list[bytes] = []
    for review, paths in decided:
        key = review.proposed.id
        old = answers.get(key, SheetAnswers())
        if campaign.get(key) != review.mine or {*old.reviewed} & {*review.edit_ids}:
            raise Outdated("The campaign has changed meanwhile. Look again, then accept.")
        if not (review.edit_ids if review.mine else ARRIVES in paths):
            continue
        if review.is_doubtful and not paths:
            continue
        records.append(record := _accepted(campaign, review, paths))
        if review.edit_ids:
            answers[key] = _answered(old, review, paths)
        joining += [key] if JOINS in paths else []
        pictures += [data for key, data in review.pictures.items() if key in record.pictures()]
        text = msgspec.json.encode(player_visible.for_a_player(record))
        for name, some in review.rows.items():
            used = (row for row in some if exporting.is_named(row["name"], text))
            rows[name] = (*rows.get(name, ()), *used)
    if not records:
        return ""
    settings = party.held_steady(campaign, records) | {ANSWERS: answers or None}
    settings |= travelling_rules.with_rows(campaign, rows, only_new=True)
    if joining:
        members = campaign.setting(party.PARTY, list[str]) or party.member_ids(campaign)
        settings[party.PARTY] = list(dict.fromkeys((*members, *joining)))
    try:
        backups.back_up(campaign)
        warning = ""
    except Problem as problem:
        warning = str(problem)  # it can still be undone
    label = IMPORT + shortened(listed(each.title for each in records), 60)
    campaign.commit(label, records, settings=settings, pictures=pictures)
    return warning
