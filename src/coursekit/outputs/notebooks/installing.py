"""The cells with which a downloaded notebook installs the library."""

from nbformat import NotebookNode, v4

_PUBLISHED = "Aşağıdaki hücre, `ders` kitaplığı kurulu değilse onu [dersin sitesinden]({site}) indirip kurar."
_BESIDE = (
    "Aşağıdaki hücre, `ders` kitaplığı kurulu değilse onu kurar. Bunun için önce `{wheel}` dosyasını sitedeki "
    "“Kendi verinizle” sayfasının “Kurulum” bölümünden indirip bu defterin yanına koyun."
)
# Not a trial import, which any folder named `ders` would satisfy.
_CODE = """from importlib.metadata import distributions

if not any(distributions(name="ders")):
    %pip install --quiet "{source}"
"""


def with_install(notebook: NotebookNode, wheel: str, site_url: str | None) -> NotebookNode:
    """`wheel` is the wheel's address from the site's root. A site with no address of its own can only name the file."""
    name = wheel.rpartition("/")[2]
    words = _PUBLISHED.format(site=site_url) if site_url else _BESIDE.format(wheel=name)
    code = _CODE.format(source=f"{site_url.rstrip('/')}/{wheel}" if site_url else name)
    notebook.cells[:0] = [
        v4.new_markdown_cell(f"**Kurulum.** {words}", id="kurulum"),
        v4.new_code_cell(code.rstrip(), id="kurulum-kodu"),
    ]
    return notebook
