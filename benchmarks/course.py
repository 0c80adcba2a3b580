"""What readers and authors wait for: the import, a core lesson's main thread, the checks and the build."""

import contextlib
import io
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, best_times
from coursekit.files import DOCS, all_pages
from coursekit.reading import read

CORE = {"mixture": "kumeleme/olasiliksal-kumeleme.md", "explanations": "yorumlama/yerel-aciklama.md"}
END_OF_MAIN_THREAD = "## Sonuçlar nereye kadar geçerli?"


def command(*words):
    return partial(subprocess.run, words, cwd=DOCS.parent, check=True, capture_output=True)


def main_thread(uri):
    """The visible blocks before the experiments, without the charts."""
    page = read(DOCS / uri)
    end = page.text.index(END_OF_MAIN_THREAD)
    blocks = [block for block in page.blocks if block.span.end < end and not (block.hidden or block.caption)]
    code = compile("\n".join(block.code.body for block in blocks), uri, "exec")

    def run():
        with contextlib.redirect_stdout(io.StringIO()):
            exec(code, {})

    return run


def once(call):
    return best_times(call, seconds=0, least_rounds=1)[0]


def measure() -> Iterator[Row]:
    imports = ["import numpy", "import ders", "from ders.kumeleme import em; from ders.veri import abone_bolmesi"]
    numpy, bare, used = best_times(*(command(sys.executable, "-c", line) for line in imports))
    yield Row("import.ders", bare, numpy, "import numpy", target_ratio=1 / 1.5)
    yield Row("import.lesson", used, numpy, "import numpy")
    for name, uri in CORE.items():
        yield Row(f"main_thread.{name}", best_times(main_thread(uri))[0], target_most=0.1)

    # Through nox, as an author runs them. The first two calls make the environments ready.
    tests, docs = partial(command, "nox", "-s", "tests", "--"), partial(command, "nox", "-s", "docs")
    own_seed = partial(tests, "-k", "not other-seeds")
    own_seed(DOCS / "tablo.md")()
    docs("--install-only")()
    yield Row("check.slowest_page", max(once(own_seed(page)) for page in all_pages()), target_most=10)
    yield Row("check.all_pages", once(own_seed(DOCS)), target_most=60)
    yield Row("check.other_seeds", once(tests("-k", "other-seeds", DOCS)))
    with TemporaryDirectory() as site:
        yield Row("build", once(docs("--", "--site-dir", site)), target_most=180)
