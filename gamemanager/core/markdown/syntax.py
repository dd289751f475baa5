"""Sets up markdown-it with the rules for links, tags and the other marks of a notebook."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_def

from gamemanager.core.markdown.limits import DEEPEST_NESTING, LONGEST_LABEL, MOST_OPEN_BRACKETS

WIKI_LINK = re.compile(r"(!?)\[\[(?=[^\[\]\n]*?[^\s\[\]|#])([^\[\]\n]{1,1000})\]\]")
MARKUP = re.compile(r"[\\`*_\[&]|~~|==|%%|!\[|(?<!\S)#")
_STOP = re.compile(r"[\n\\`*_\[\]&~=%!#]")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]{1,100})\]")
_TAG = re.compile(r"(?<!\S)#(?!\d+(?![\w/-]))\w[\w/-]*")
_GM_MARK, _HIGHLIGHT = re.compile("%%"), re.compile("==")
_BEFORE_ADDRESS = re.compile(r"\]\([ \t\n]*")
_OPENING = r"!?\[[^\n\\`*_\[\]&~=%!#]*"
_UNCLOSED = re.compile(rf"(?:{_OPENING}(?=(?:{_OPENING}){{{MOST_OPEN_BRACKETS}}})){{1,1000}}")
InlineRule = Callable[[StateInline, bool], bool]


def _matching(name: str, pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    found = pattern.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push(name, "", 0).meta = {"found": found}
    state.pos = found.end()
    return True


def _unclosed_brackets(state: StateInline, silent: bool) -> bool:
    """Takes as text a run of brackets that have too many others after them to open a link."""
    found = _UNCLOSED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("text", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _may_open_link(source: str, start: int) -> bool:
    """Looks for a label's end. The library's own search is slow where brackets are never closed."""
    if not source.startswith(("[", "!["), start):
        return False
    end = source.find("](", start, start + LONGEST_LABEL)
    return (
        end >= 0
        and source.count("[", start, end) - source.count("]", start, end) <= MOST_OPEN_BRACKETS
    )


def _with_place(rule: InlineRule, state: StateInline, silent: bool) -> bool:
    """Runs the library's rule for a link or a picture, and notes where its address is written."""
    start, count = state.pos, len(state.tokens)
    if not (_may_open_link(state.src, start) and rule(state, silent)):
        return False
    if not silent:
        helpers, source = state.md.helpers, state.src
        label_end = helpers.parseLinkLabel(state, source.index("[", start))
        opening = _BEFORE_ADDRESS.match(source, label_end)
        at = opening.end() if opening else label_end
        end = max(at, helpers.parseLinkDestination(source, at, state.pos).pos)
        token = next(each for each in state.tokens[count:] if each.type != "text")
        token.meta = {"place": (at + 1, end - 1) if source[at] == "<" else (at, end)}
    return True


class _Markdown(MarkdownIt):
    """Keeps every address as it is written, since none is ever opened."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@lru_cache(maxsize=1)
def markdown() -> MarkdownIt:
    made = _Markdown("commonmark", {"html": False, "maxNesting": 2 * DEEPEST_NESTING + 6})
    made.enable(["table", "strikethrough"])
    made.disable(["html_block", "html_inline", "reference", "autolink"])
    made.block.ruler.before("heading", "footnote", footnote_def, {"alt": ["paragraph"]})
    made.inline.terminator_re = _STOP
    rules = made.inline.ruler
    for name, pattern in (
        ("wiki_link", WIKI_LINK),
        ("footnote_mark", _FOOTNOTE),
        ("tag", _TAG),
        ("gm_mark", _GM_MARK),
        ("highlight", _HIGHLIGHT),
    ):
        rules.before("link", name, partial(_matching, name, pattern))
    rules.before("link", "unclosed_brackets", _unclosed_brackets)
    rules.at("link", partial(_with_place, rules_inline.link))
    rules.at("image", partial(_with_place, rules_inline.image))
    return made
