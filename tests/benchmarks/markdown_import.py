"""Importing a folder of Markdown, against merely parsing its files with the same library."""

import time
from contextlib import closing
from random import Random

from markdown_it import MarkdownIt

from gamemanager.app.transfer import import_plan, importing
from gamemanager.cli.main import opener
from gamemanager.core.markdown import outline
from tests.benchmarks.measure import report

WORDS = (
    "the",
    "watchman",
    "lets",
    "anyone",
    "with",
    "a",
    "badge",
    "through",
    "gate",
    "after",
    "dark",
)


def page(chance, count):
    """About 2 KB, in which no two paragraphs are alike."""

    def prose(length):
        return " ".join(chance.choices(WORDS, k=length)).capitalize()

    def link():
        return f"[[Page {chance.randrange(count)}]]"

    parts = (
        f"---\ntags: [act{chance.randrange(9)}]\nmood: {prose(4)}\n---\n# {prose(3)}",
        f"> [!read]\n> {prose(50)}.",
        *(f"{prose(30)} {link()} **{prose(2)}** {prose(30)}." for _ in range(3)),
        f"## Clues\n\n- [ ] {prose(9)} {link()}\n- [x] {prose(9)} #clue",
        f"{prose(50)}. %%{prose(12)}.%%",
    )
    return "\n\n".join(parts) + "\n"


def write_vault(folder, count):
    chance = Random(1)
    for number in range(count):
        path = folder / f"Part {number // 100}" / f"Page {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page(chance, count), "utf-8")
    return folder


def processor_time(callback, *arguments):
    began = time.process_time()
    callback(*arguments)
    return time.process_time() - began


def parse_all(folder):
    parser = MarkdownIt("commonmark").enable("table")
    for path in folder.rglob("*.md"):
        parser.parse(path.read_text("utf-8"))


def bring(campaign, folder):
    import_plan.carry_out(campaign, importing.plan(campaign, [folder]), {})


def run(folder, scale):
    for count in (1_000, 10_000):
        vault = write_vault(folder / f"vault {count}", count)
        outline.outline_of_stretch.cache_clear()
        with closing(opener().create(folder / f"vault {count}.campaign")) as campaign:
            parsed = [processor_time(parse_all, vault)]
            for what in ("Importing", "Importing again"):
                taken = [processor_time(bring, campaign, vault)]
                report(f"{what} {count:,} pages, against parsing them", taken, parsed, "s", 4)
            assert len(campaign.index.of_kinds(["page"])) == count
