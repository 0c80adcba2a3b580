"""`nox -s update`: rewrites output blocks and bound values in the pages' files, and says what to reread."""

import argparse
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from coursekit.checking.comparing import Checked, misreadings
from coursekit.checking.rewriting import rewritten
from coursekit.checking.spelling import PERCENT_ADVICE, ambiguity, looks_like_a_percentage
from coursekit.checking.workers import run
from coursekit.files import README, all_pages, homework_templates, write_whole
from coursekit.reading import decode
from coursekit.reading.shown import plain
from coursekit.reading.spans import Edit, Problem, Span, masked, splice
from coursekit.reading.tree import Mark, Page, Prose, nodes

_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?![\sa-zçğıöşü])|\n\s*(?=\|)")


def update(path: Path) -> tuple[list[str], list[str]]:
    """Returns what changed, and the problems that remain for the author."""
    content = path.read_bytes()
    page = decode(content, path)
    untouched = f"{path}: left untouched"
    if problems := misreadings(page) or sorted((record := run(page)).errors):
        return [], [*map(page.describe, problems), untouched]

    values = {page.marks[index]: value for index, value in record.values.items()}
    doubtful = [
        mark for mark, value in values.items() if looks_like_a_percentage(mark, value) and not ambiguity(mark, value)
    ]
    new, edits = rewritten(page, record, sparing=doubtful)
    if edits:
        if misreadings(new) or (len(new.blocks), len(new.marks)) != (len(page.blocks), len(page.marks)):
            return [], [f"{untouched}: a bound text holds Markdown that would change the page's structure"]
        try:
            write_whole(path, _edited(content, edits), replacing=content)
        except OSError as error:
            return [], [f"{untouched}: {error}. Run the command again."]

    advice = f"was kept, since it reads as a percentage: {PERCENT_ADVICE}. If it is none, type 0 for its digits"
    kept = [page.describe(Problem(mark.span.start, f"[{mark.literal}] {advice}")) for mark in doubtful]
    return [new.describe(change) for change in sorted(set(_changes(page, new)))], [
        *Checked(new, record).report(),
        *kept,
    ]


def _edited(content: bytes, edits: list[Edit]) -> bytes:
    """Makes the edits in the file's own bytes, so that its BOM and every other line's ending stay."""
    raw = content.decode("utf-8")
    bom = int(raw.startswith("\ufeff"))
    crlfs = [found.start() - bom - earlier for earlier, found in enumerate(re.finditer("\r\n", raw))]
    newline = "\r\n" if crlfs else "\n"
    moved = [
        (Span(*(edge + bom + bisect_left(crlfs, edge) for edge in span)), text.replace("\n", newline))
        for span, text in edits
    ]
    return splice(raw, moved).encode("utf-8")


def _changes(old: Page, new: Page) -> Iterator[Problem]:
    for was, now in zip(old.blocks, new.blocks, strict=True):
        if (was.output and was.output.body) != (now.output and now.output.body):
            yield Problem(now.span.start, "output rewritten")
    for (before, old_sentence), (after, sentence) in zip(_sentences(old), _sentences(new), strict=True):
        if (before.literal, before.suffix) != (after.literal, after.suffix):
            yield Problem(sentence.offset, f"reread\n  was: {old_sentence.message}\n  now: {sentence.message}")


def _sentences(page: Page) -> Iterator[tuple[Mark, Problem]]:
    """Each mark, with the sentence or the table row that it stands in."""
    text = masked(page.text, (mark.span for mark in page.marks))
    for prose in nodes(page.body, Prose):
        gaps = list(_SENTENCE_BREAK.finditer(text, *prose.span))
        for mark in prose.marks:
            start = max((gap.end() for gap in gaps if gap.end() <= mark.span.start), default=prose.span.start)
            end = min((gap.start() for gap in gaps if gap.start() >= mark.span.end), default=prose.span.end)
            yield mark, Problem(start, " ".join(plain(page, prose, within=Span(start, end)).split()))


def main() -> int:
    parser = argparse.ArgumentParser("nox -s update --", description="Rewrite output blocks and bound values.")
    parser.add_argument("pages", nargs="*", type=Path, help="default: every page")
    paths = parser.parse_args().pages or [*all_pages(), *homework_templates(), README]
    if missing := [path for path in paths if not path.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    failed = False
    for path in paths:
        changes, problems = update(path)
        print(*changes or [f"{path}: nothing rewritten"], sep="\n")
        if problems:
            print("Still to mend:", *problems, sep="\n", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
