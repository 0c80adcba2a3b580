"""Bütün grafik işlevlerinin döndürdüğü nesne: gösterme ve kaydetme."""

import json
import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from ders.gosterim.metin import basilabilir

_SAYFA = """<!doctype html>
<html lang="tr">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grafik</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; font: 14px Arial, sans-serif; }}
svg {{ max-width: 100%; height: auto; }}
label {{ display: flex; align-items: center; gap: .6em; margin-block: .6em; }}
p {{ max-width: 44rem; line-height: 1.5; }}
#vg-tooltip-element {{ white-space: pre-line; }}
</style>
<main><div id="grafik"></div><p aria-live="polite">{aciklama}</p></main>
<script>{vega}</script>
<script>
const spec = {spec};
if (spec.columns && innerWidth < 700) spec.columns = 1;
vegaEmbed("#grafik", spec).then(({{ view }}) => {{
  document.querySelector("#grafik").ariaRoleDescription = "grafik";
  document.querySelector("#grafik svg").ariaHidden = true;
  if (!spec.params?.some((ayar) => ayar.name === "aciklama")) return;
  view.addSignalListener("aciklama", (_, metin) => {{
    document.querySelector("#grafik").ariaLabel = metin;
    document.querySelector("main > p").textContent = metin;
  }});
}});
</script>
</html>
"""


@dataclass(frozen=True, repr=False)
class Grafik:
    """Çizilmeye hazır bir grafik. Defterde bir hücrenin son satırına yazıldığında görünür.

    - `spec`: Vega-Lite tanımı. Verisi içindedir; hiçbir adrese başvurmaz.
    - `aciklama`: grafiğin ne gösterdiğini ve başlıca değerlerini söyleyen metin. Sürgüsü ya da listesi olan grafikte
      açılıştaki durumu anlatır; güncel metin, tanımın `aciklama` adlı parametresindedir.
    """

    spec: dict[str, Any]
    aciklama: str

    @property
    def etkilesimli(self) -> bool:
        """Grafikte sürgü ya da seçim listesi var mı?"""
        return any("bind" in ayar for ayar in self.spec.get("params", ()))

    def svg(self, *, saydam: bool = True) -> str:
        """Grafiğin durağan hâli, SVG metni olarak.

        Saydam grafik, içine konduğu sayfanın yazı rengini alır. `saydam=False` beyaz zemine siyahla çizer.
        """
        import vl_convert

        cizim = vl_convert.vegalite_to_svg(self.spec if saydam else {**self.spec, "background": "white"})
        renk = "" if saydam else 'color="black" '
        return cizim.replace("<svg ", f'<svg {renk}role="img" aria-label="{escape(self.aciklama)}" ', 1)

    def kaydet(self, yol: str | os.PathLike[str]) -> None:
        """Grafiği `yol` dosyasına kaydeder. Biçimi uzantı belirler: `.svg`, `.png` ya da `.html`.

        HTML dosyası tek başına, internet bağlantısı olmadan açılır; sürgüleri, listeleri ve ipuçları çalışır.
        """
        import vl_convert

        dosya = Path(yol)
        match dosya.suffix.lower():
            case ".svg":
                dosya.write_text(self.svg(saydam=False), encoding="utf-8")
            case ".png":
                dosya.write_bytes(vl_convert.svg_to_png(self.svg(saydam=False), scale=2))
            case ".html":
                # Verideki bir "</script>" betiği kapatmasın diye "<" kaçış dizisiyle yazılır.
                spec = json.dumps(self.spec, ensure_ascii=False).replace("<", "\\u003c")
                vega = vl_convert.javascript_bundle()  # type: ignore[call-arg]
                sayfa = _SAYFA.format(aciklama=escape(self.aciklama), vega=vega, spec=spec)
                dosya.write_text(sayfa, encoding="utf-8")
            case _:
                raise ValueError(f"Dosya adı .svg, .png ya da .html ile bitmeli; verilen ad: {dosya.name}")

    def __repr__(self) -> str:
        return basilabilir(self.aciklama)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        return {
            "application/vnd.vegalite.v5+json": self.spec,  # JupyterLab'in eklentisiz tanıdığı tür
            "image/svg+xml": self.svg(saydam=False),
            "text/plain": self.aciklama,
        }
