"""The core lessons' figures are fixed, so `nox -s update` must not be able to move or drop one unnoticed."""

import re

import pytest

from coursekit.files import DOCS
from coursekit.reading import read

FIGURES = {
    "kumeleme/olasiliksal-kumeleme.md": """
        756 3 | -4.2424 -3.7755 +0.4669 | -4.2443 -3.9085 +0.3358 | +0.1311 28
        | 74 | 0.5418 | 28 | 94 | 0.3797 | 0.0000 | 1.0986
        | 0 217.8 189 -28.8 | 1 200.3 213 +12.7 | 2 337.9 354 +16.1
        | -3.7827 | 0 1 2 1 0 2 | 756 125 | 74 32 0.4324 | 403 29 0.0720
    """,
    "yorumlama/yerel-aciklama.md": """
        756 252 252 | 0.7579 | 0.8016 | 13 25 12 | 252 0.9417 | 41 | 211 0.9303 | 211 145 0.6872 | 252 27
        | 138 24.6700 +0.1335 | 138 +0.1631 | 138 +0.0428 | 138 0 | 0.4885 | 0.7750
        | 68 0.9401 0.0441 0.7231 | 58 0.9586 0.2414 0.7273 | 36 0.9028 0.1389 0.7097 | 32 0.9664 0.4688 0.4118
        | 58 0.9371 0.0690 0.6852 | 12 0.9688 0.5833 1.0000 | 193 0.9495 0.1503 0.7012 | 47 0.9027 0.1064 0.5952
        | 73 0.9538 0.2603 0.6852 | 143 0.9320 0.1329 0.7097 | 36 0.9556 0.0833 0.6061 | 85 0.9456 0.2353 0.8154
        | 167 0.9397 0.1257 0.6301 | 0.9027 0.9664 0.0637 | 0.4118 0.8154 | 32 15
    """,
}


def holds_in_order(line, figures):
    numbers = iter(re.findall(r"[-+]?\d+(?:\.\d+)?", line))
    return all(figure in numbers for figure in figures.split())


@pytest.mark.parametrize("uri", FIGURES)
def test_each_group_of_figures_is_printed_on_one_line(uri):
    lines = [line for block in read(DOCS / uri).blocks if block.output for line in block.output.body.splitlines()]
    missing = [group for group in FIGURES[uri].split("|") if not any(holds_in_order(line, group) for line in lines)]
    assert missing == []
