"""Cards for 1,000 and 10,000 rolled agents, from the records to a finished PDF.

It also measures the memory that the `cards` command needs for 300 agents with portraits.
"""

import subprocess
import sys
from contextlib import closing
from functools import partial
from io import BytesIO
from random import Random

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from gamemanager.app.library import record_edits
from gamemanager.app.printouts import record_cards
from gamemanager.cli.main import opener
from gamemanager.printing import output
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout
from tests.benchmarks.measure import report, timed

REPEATS = 3
WIDTH, HEIGHT = 238, 333  # a poker card at 96 dpi
PICTURED, MOST_MEGABYTES = 300, 250
MEASURED = """
import sys
from gamemanager.cli.main import main
main(sys.argv[1:])
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def bare(path, texts):
    """The same words as plain text in one font, nine to a page, with no fitting."""
    writer = QPdfWriter(str(path))
    writer.setResolution(96)
    with QPainter(writer) as painter:
        for number, text in enumerate(texts):
            if number and not number % 9:
                writer.newPage()
            document = QTextDocument(text)
            document.setPageSize(QSizeF(WIDTH, -1))
            painter.save()
            painter.translate(number % 3 * WIDTH, number % 9 // 3 * HEIGHT)
            document.drawContents(painter)
            painter.restore()


def ours(path, campaign, ruleset, agents):
    cards = [record_cards.card(campaign, ruleset, agent) for agent in agents]
    builder = PageBuilder(PaperLayout(), campaign.picture)
    builder.warnings(cards)
    output.write_pdf(path, "a4", builder.pages(cards))


def photograph(chance):
    """A different picture each time, as large as a portrait is kept, and with some grain."""
    coarse = Image.frombytes("RGB", (150, 200), chance.randbytes(150 * 200 * 3))
    data = BytesIO()
    coarse.resize((665, 887), Image.Resampling.BICUBIC).save(data, "jpeg", quality=80)
    return data.getvalue()


def megabytes(folder, count, with_portraits, *options):
    path, chance = folder / f"Portraits {with_portraits}.campaign", Random(2)
    if not path.exists():
        with closing(opener().create(path)) as campaign:
            agents = record_edits.rolled_agents(campaign, count, chance)
            if with_portraits:
                keep = campaign.keep_picture
                agents = [replace(each, portrait=keep(photograph(chance))) for each in agents]
            campaign.commit("Add", agents)
    words = ["--db", path, "cards", folder / "portraits.pdf", "--kind", "agent", *options]
    said = subprocess.check_output([sys.executable, "-c", MEASURED, *words], text=True)
    return int(said.split()[-1]) / 1024


def memory(folder, count):
    plain = megabytes(folder, count, False)
    for name, options in (("portraits", []), ("portraits on both sides", ["--backs"])):
        peak = megabytes(folder, count, True, *options)
        verdict = "met" if peak < MOST_MEGABYTES else "MISSED"
        print(
            f"{count} cards with {name}: {peak:.0f} MB against {plain:.0f} MB with none "
            f"(target {MOST_MEGABYTES} MB, {verdict})"
        )


def run(folder, scale):
    app = QApplication.instance() or QApplication([])
    count, path = 1000 * scale, folder / "cards.pdf"
    with closing(opener().create(folder / "Cards.campaign")) as campaign:
        agents = record_edits.rolled_agents(campaign, 10 * count, Random(1))
        ruleset, some = campaign.rulebook.rulesets[0], agents[:count]
        cards = (record_cards.card(campaign, ruleset, agent) for agent in some)
        texts = ["\n".join(filter(None, card.words())) for card in cards]
        make = partial(ours, path, campaign, ruleset)
        pairs = [
            (timed(partial(make, some)), timed(partial(bare, path, texts))) for _ in range(REPEATS)
        ]
        few, baseline = zip(*pairs, strict=True)
        report(f"{count:,} cards, beside bare text", few, baseline, "ms", 3)
        many = [timed(partial(make, agents))]
        report(f"{10 * count:,} cards, beside {count:,}", many, few, "ms", 12)
    memory(folder, PICTURED * scale)
    del app
