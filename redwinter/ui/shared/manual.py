"""The pages of docs/ as blocks of styled text, and the ways to find a place in them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from redwinter.resources import DOCS
from redwinter.ui.theme import Weight

_RULE_PAGES = ("rules", "optional-rules", "house-rules", "scenarios")
_STORY_PAGES = ("tactics", "history", "why-the-rules", "glossary")
_REFERENCE_PAGES = (
    "opponent",
    "editor",
    "scenario-format",
    "puzzle-format",
    "chart-format",
    "files",
    "downloads",
    "command-line",
    "server",
)
_PAGE_ORDER = (
    "playing",
    "danger",
    "debrief",
    "table",
    "distant-play",
    "table-aid",
    "learning",
    *_RULE_PAGES,
    *_STORY_PAGES,
    *_REFERENCE_PAGES,
)
_OPENING = 24  # letters: a paragraph that names a thing so early is probably about it
_NUMBER = r"H?\d+(?:\.\d+)*"
_LEADING_NUMBERS = re.compile(rf"{_NUMBER}(?:(?:, | and | to |[-–]){_NUMBER})*")


class TextRun(NamedTuple):
    text: str
    weight: Weight = "regular"
    code: bool = False
    link: str = ""


Cell = tuple[TextRun, ...]


@dataclass(frozen=True)
class ManualBlock:
    """A heading, a paragraph, a line of code, a row of a table, or a picture's caption with its file as link.

    Only rows have more than one cell.
    """

    kind: Literal["heading", "paragraph", "code", "row", "picture"]
    cells: tuple[Cell, ...]
    level: int = 0  # of a heading, or how deep in lists
    bullet: str = ""
    table: tuple[tuple[Cell, ...], ...] = ()  # all the rows of a row's table, its head first

    @cached_property
    def text(self) -> str:
        return " · ".join("".join(run.text for run in cell) for cell in self.cells)


class ManualPage(NamedTuple):
    name: str
    title: str
    blocks: tuple[ManualBlock, ...]


class ManualPlace(NamedTuple):
    page: str
    block: int = 0


def _runs(node: SyntaxTreeNode, style: TextRun = TextRun("")) -> Iterator[TextRun]:  # noqa: B008 (immutable)
    for child in node.children:
        match child.type:
            case "text" | "code_inline":
                yield style._replace(text=child.content, code=child.type == "code_inline")
            case "softbreak" | "hardbreak":
                yield style._replace(text=" " if child.type == "softbreak" else "\n")
            case "strong" | "em":
                yield from _runs(child, style._replace(weight="bold" if child.type == "strong" else "italic"))
            case "link":
                yield from _runs(child, style._replace(link=str(child.attrs["href"])))
            case "inline":
                yield from _runs(child, style)


def _blocks(node: SyntaxTreeNode, depth: int = 0, bullet: str = "") -> Iterator[ManualBlock]:
    for child in node.children:
        match child.type:
            case "heading":
                yield ManualBlock("heading", (tuple(_runs(child)),), int(child.tag[1]))
            case "paragraph" if [part.type for part in child.children[0].children] == ["image"]:
                image = child.children[0].children[0]
                yield ManualBlock("picture", ((TextRun(image.content, link=str(image.attrs["src"])),),))
            case "paragraph" if runs := tuple(_runs(child)):
                yield ManualBlock("paragraph", (runs,), depth, bullet)
            case "fence" | "code_block":
                yield ManualBlock("code", ((TextRun(child.content.rstrip("\n")),),), depth)
            case "blockquote":
                yield from _blocks(child, depth + 1)
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(child.children, int(child.attrs.get("start", 1))):
                    yield from _blocks(item, depth + 1, "•" if child.type == "bullet_list" else f"{number}.")
            case "table":
                rows = [row for part in child.children for row in part.children]
                table = tuple(tuple(tuple(_runs(cell)) for cell in row.children) for row in rows)
                yield from (ManualBlock("row", cells, depth, table=table) for cells in table)
        bullet = ""


def parse_page(name: str, markdown: str) -> ManualPage:
    blocks = tuple(_blocks(SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(markdown))))
    return ManualPage(name, next((block.text for block in blocks if block.kind == "heading"), name), blocks)


def folded(text: str) -> str:
    """Without case or accents, letter for letter, so that "tolvajarvi" finds Tolvajärvi and where it is."""
    return (
        text.lower() if text.isascii() else "".join(unicodedata.normalize("NFD", c)[0].lower() for c in text)
    )


class Manual:
    def __init__(self, pages: list[ManualPage]) -> None:
        self.pages = {page.name: page for page in pages}
        self._rules: dict[str, ManualPlace] = {}
        # A heading is a rule's own place, a list item or paragraph next best, and a table's row last.
        for kind in ("heading", "paragraph", "row"):
            for place, block in self._everything():
                numbers = _LEADING_NUMBERS.match(block.text)
                if numbers and block.kind == kind and place.page in _RULE_PAGES:
                    for number in re.findall(_NUMBER, numbers[0]):
                        self._rules.setdefault(number, place)

    def _everything(self) -> Iterator[tuple[ManualPlace, ManualBlock]]:
        for page in self.pages.values():
            for number, block in enumerate(page.blocks):
                yield ManualPlace(page.name, number), block

    def find(self, where: str, current: str = "") -> ManualPlace | None:
        """The place of a rule's number, or of a link such as "files", "files.md#saves" or "#saves"."""
        if re.fullmatch(_NUMBER, where):
            return self._find_rule(where.split("."))
        name, _, anchor = where.partition("#")
        page = self.pages.get(name.removesuffix(".md") or current)
        if page is None:
            return None
        for number, block in enumerate(page.blocks):
            if (
                block.kind == "heading"
                and re.sub(r"[^\w -]", "", block.text.lower()).replace(" ", "-") == anchor
            ):
                return ManualPlace(page.name, number)
        return ManualPlace(page.name)

    def _find_rule(self, parts: list[str]) -> ManualPlace | None:
        """The rule itself, else the first of its sub-rules, else the same for the next shorter number."""
        for length in range(len(parts), 0, -1):
            number = ".".join(parts[:length])
            within = [place for rule, place in self._rules.items() if rule.startswith(f"{number}.")]
            if found := self._rules.get(number) or min(within, default=None):
                return found
        return None

    def search(self, query: str) -> list[ManualPlace]:
        """The blocks that hold every word: a rule asked for by number first, then headings, then the rest."""
        words = folded(query).split()
        found = [(p, b) for p, b in self._everything() if words and all(w in folded(b.text) for w in words)]
        rule = self._rules.get(query.strip().upper())

        def rank(hit: tuple[ManualPlace, ManualBlock]) -> tuple[bool, ...]:
            place, block = hit
            opens_with_it = block.kind == "paragraph" and words[0] in folded(block.text[:_OPENING])
            return place != rule, block.kind != "heading", not opens_with_it

        return [place for place, _ in sorted(found, key=rank)]

    def section_of(self, place: ManualPlace) -> str:
        above = self.pages[place.page].blocks[: place.block + 1]
        return next((block.text for block in reversed(above) if block.kind == "heading"), "")


@cache
def manual() -> Manual:
    order = {name: rank for rank, name in enumerate(_PAGE_ORDER)}
    paths = sorted(DOCS.glob("*.md"), key=lambda path: (order.get(path.stem, len(order)), path))
    return Manual([parse_page(path.stem, path.read_text(encoding="utf-8")) for path in paths])
