"""What a bound mark should show, given its value, and when that cannot be told for certain."""

from coursekit.checking import numbers, suffixes
from coursekit.checking.record import Value
from coursekit.reading.tree import Mark, MarkKind

PERCENT_ADVICE = "put `yüzde` or % straight before the mark, or multiply the expression by 100"


def correct_spelling(mark: Mark, value: Value) -> tuple[str, str | None]:
    """The literal and the suffix that the mark should have. The suffix is None if it is not one that we know."""
    if mark.kind is MarkKind.NOT_A_RESULT:
        literal = mark.literal
    elif isinstance(value, str):
        literal = value
    else:
        scaled = value * 100 if mark.percent and value is not None else value
        literal = numbers.spell(scaled, mark.literal, mark.notation)
    if not mark.suffix or not numbers.is_number(literal):
        return literal, mark.suffix
    return literal, suffixes.fit(mark.suffix, mark.literal, literal)


def ambiguity(mark: Mark, value: Value) -> str | None:
    """Why the value cannot be written here without a guess."""
    if isinstance(value, str) or mark.kind is not MarkKind.BOUND:
        return None
    if any(map(str.isdigit, mark.literal)) and not numbers.is_number(mark.literal):
        return f"[{mark.literal}] is bound to a number, so only the number goes inside the brackets"
    written = numbers.magnitude(mark.literal)
    if mark.continues_percent and (share := _share(mark, value)) and not (written and written < min(1, 10 * share)):
        return f"[{mark.literal}] reads as a percentage, but `{mark.expression}` is a share: {PERCENT_ADVICE}"
    return None


def looks_like_a_percentage(mark: Mark, value: Value) -> bool:
    """Whether writing the value would wipe out what the author most likely meant as a hundred times it."""
    share, written = _share(mark, value), numbers.magnitude(mark.literal)
    if not share or not written or written <= 1:
        return False
    decimals = len(mark.literal.partition(",")[2].lstrip("}"))
    return decimals == 0 or (decimals <= 2 and abs(written / (100 * share) - 1) < 0.25)


def _share(mark: Mark, value: Value) -> float | None:
    return abs(value) if isinstance(value, float) and abs(value) <= 1 and not mark.percent else None
