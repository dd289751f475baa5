"""Makes the print window's jobs of cards and sheets."""

from collections.abc import Callable, Mapping
from itertools import islice

from gamemanager.app.printouts import printed_marks
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing import options
from gamemanager.gui.printing.print_job import Counting, FormJob, PrintJob
from gamemanager.gui.printing.print_request import (
    OWN,
    PrintRequest,
    by_ruleset,
    likely_ruleset,
    remember,
    remembered,
)
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Callback
from gamemanager.printing import output
from gamemanager.printing.fillable_pdf import FOR_A_PHONE, FillablePdf
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.printing.typesetter import Typesetter

IN_ONE_PDF = "These will all be in one PDF. For one each, press Send sheets on the Party page."


class CardChoices:
    def __init__(
        self, context: Context, scopes: Mapping[tuple[str, ...], str], calibrate: Callback
    ) -> None:
        self._campaign, self._preferences = context.campaign, context.preferences
        self._typesetter, ids = Typesetter(), next(iter(scopes))
        ruleset = likely_ruleset(self._campaign, ids, self._preferences.get("print rules", ""))
        request = PrintRequest(ids=ids, ruleset=ruleset, layout=remembered(self._preferences))
        self._request = Bound.draft(
            replace(request, what="sheets") if context.is_for_a_player else request
        )
        systems = {
            s.ruleset.key: s.ruleset.name
            for s in context.systems
            if s in context.shown or s.ruleset.key == ruleset
        }
        if any(len(by_ruleset(self._campaign, each)) > 1 for each in scopes):
            systems[OWN] = "Each encounter’s own"
        self.panel = options.panel(
            self._request, scopes, systems, calibrate, context.is_for_a_player
        )
        self._request.watch(self._remember)

    def _remember(self, request: PrintRequest) -> None:
        remember(self._preferences, request.layout)
        self._preferences.put("print rules", request.ruleset)

    @property
    def layout(self) -> PaperLayout:
        return self._request.value.as_laid_out

    @property
    def record_count(self) -> int:
        return len(self._request.value.ids)

    @property
    def file_name(self) -> str:
        request = self._request.value
        only = self._campaign.index.get(request.ids[0]) if len(request.ids) == 1 else None
        name = only.name if only and request.is_of_records else self._campaign.name
        return f"{name}, {request.what}"

    def watch(self, changed: Callable[[], None]) -> None:
        self._request.watch(lambda _: changed())

    def job(self, counting: Counting, most: int | None = None) -> PrintJob:
        request, campaign = self._request.value, self._campaign
        if request.is_fillable:
            return self._fillable_job(counting, most)
        keyed = list(islice(counting(request.cards(campaign)), most and most + 1))
        builder = PageBuilder(self.layout, campaign.picture, self._typesetter)
        if not keyed:
            raise Problem(_why_nothing(request))
        gathered = [card for _, card in keyed]
        cards = gathered[:most]
        return PrintJob(
            len(cards),
            lambda through: builder.pages(through(cards)),
            lambda folder, through: output.write_pngs(folder, builder, through(cards)),
            builder.warnings(gathered),
            lambda: printed_marks.mark_printed(campaign, keyed),
            len(cards) < len(gathered),
        )

    def _fillable_job(self, counting: Counting, most: int | None) -> PrintJob:
        request, campaign, layout = self._request.value, self._campaign, self.layout
        gathered = list(islice(counting(request.fillable(campaign)), most and most + 1))
        if not (sheets := gathered[:most]):
            raise Problem("Select an agent or an NPC first. A monster has no fillable sheet.")
        paper = FOR_A_PHONE if request.filling == "phone" else layout.paper
        form = FillablePdf(paper, campaign.picture, layout.ink_saving, self._typesetter)
        builder = PageBuilder(layout, campaign.picture, self._typesetter)
        return PrintJob(
            len(sheets),
            lambda through: form.preview(through(sheets)),
            lambda folder, through: 0,
            builder.warnings(each.content for each in gathered),
            is_partial=len(sheets) < len(gathered),
            notices=[IN_ONE_PDF] if sheets[1:] else (),
            form=FormJob(form.size, lambda title, through: form.made(title, through(sheets))),
        )


def _why_nothing(request: PrintRequest) -> str:
    if request.only_changed:
        return "Nothing here has changed since it was last printed."
    return {
        "conditions": "Nobody selected has any under these rules. "
        "Choose “All in the rules” to print a whole set.",
        "run sheet": "Select an encounter first.",
        "sheets": "Select an agent or an NPC first. A monster has only the GM’s edition.",
    }.get(request.what, "Select some records, a tag or an encounter first.")
