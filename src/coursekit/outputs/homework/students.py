"""One seed per student. Homework that has been handed out depends on it, so it never changes."""

from hashlib import sha256
from itertools import pairwise

from ders.veri.abone import ADAY_SAYISI


def seed_for(student: str, term: str = "") -> int:
    """Hashed, because consecutive ids used as seeds would give nearly the same table."""
    return int.from_bytes(sha256(f"{term}:{student}".encode()).digest()[:4])


def seeds(students: list[str], term: str) -> dict[str, int]:
    chosen = {student: seed_for(student, term) for student in students}
    for one, other in pairwise(sorted(chosen, key=chosen.__getitem__)):
        if chosen[other] - chosen[one] < ADAY_SAYISI:
            raise ValueError(f"{one} ile {other} örtüşen tablolar alıyor. --donem için başka bir değer verin.")
    return chosen
