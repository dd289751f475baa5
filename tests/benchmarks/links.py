"""Saving a long page, and renames and backlinks in a small notebook and in a large one."""

from contextlib import closing
from functools import partial

from gamemanager.app.notebook import links
from gamemanager.cli.main import opener
from gamemanager.core.records.record_types import Page
from gamemanager.core.value import replace
from tests.benchmarks.measure import report, timed

SAMPLE, LINKING = 7, 10
PROSE = "The watchman lets anyone with a badge through the gate after dark. " * 3


def prose(paragraphs):
    return "\n\n".join(f"{PROSE}He knows **all** of [[Page {n}]]." for n in range(paragraphs))


def saves(campaign, page):
    edits = [replace(page, notes="a" * n + page.notes) for n in range(SAMPLE + 1)]
    return [timed(partial(campaign.commit, "Edit", [each], typing="t")) for each in edits][1:]


def run(folder, scale):
    renames, lists = [], []
    for count in (1_000, 10_000):
        with closing(opener().create(folder / f"links {count}.campaign")) as campaign:
            pages = [Page(name=f"Page {n}", notes=f"[[Page {n // LINKING}]]") for n in range(count)]
            campaign.commit("Add", pages)
            backlinks = partial(links.backlinks, campaign, pages[5])
            lists.append([timed(backlinks) for _ in range(SAMPLE)])
            named = [replace(pages[5], name=f"Pier {n}") for n in range(SAMPLE)]
            renames.append([timed(partial(campaign.commit, "Rename", [each])) for each in named])
    report("A rename among 10,000 pages, against 1,000", *reversed(renames), "ms", 2)
    report("Backlinks among 10,000 pages, against 1,000", *reversed(lists), "ms", 2)
    with closing(opener().create(folder / "long page.campaign")) as campaign:
        linked = Page(name="Linked", notes=prose(2100))
        bare = Page(name="Bare", notes=linked.notes.replace("[", "("))
        times = saves(campaign, linked), saves(campaign, bare)
        report("Saving 500 KB with 2,100 links, against none", *times, "ms", 3)
