"""Turkish text as ASCII."""

import re
import unicodedata


def slugify(text: str, separator: str = "-") -> str:
    """A readable ASCII anchor. Markdown's own drops the dotless ı, which Unicode does not decompose."""
    letters = unicodedata.normalize("NFKD", text.replace("ı", "i")).lower()
    # Accents, apostrophes, and the private characters that bracket a mark.
    letters = re.sub(r"[\u0300-\u036f'’\U000f0000-\U000ffffd]", "", letters)
    return separator.join(re.findall(r"[a-z0-9_]+", letters))
