"""One example of every chart, and ways to read what Vega draws from it."""

from types import SimpleNamespace

import numpy as np
import pytest
import vl_convert

from ders import gosterim as g

RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 2))
SHARES = RNG.dirichlet([1, 1], size=(3, 30))
LABELS = SHARES[-1].argmax(axis=1)
LINKAGE = [[0, 1, 0.5, 2], [2, 3, 1.5, 2], [4, 5, 6, 4]]


def _local(text):
    row = {text: np.array([1.0]), "kind": np.array([text], dtype=object)}
    neighbours = {text: X[:, 0], "kind": np.array([text, "other"], dtype=object)[LABELS]}
    return g.yerel_aciklama_grafigi(
        row, [neighbours], [LABELS], [("kind", text)], list(row), [[0.2, -0.1]], 0.3, adlar=[text], secici_adi=text
    )


# Each takes a text and puts it everywhere that a user can name something.
EXAMPLES = {
    "cubuk": lambda t: g.cubuk_grafigi(
        [t, "b"], {t: [1, -2], "u": [3, 4]}, x_adi=t, baslik=t, taban=0.5, taban_adi=t, hata={t: [0.1, 0.2]}
    ),
    "cizgi": lambda t: g.cizgi_grafigi(
        [1, 10, 100], {t: {t: [1, 2, 3]}, "u": {t: [3, 1, 2]}}, x_adi=t, y_adi=t, taban=2, isaretler={t: 10}, log_x=True
    ),
    "sacilim": lambda t: g.sacilim_grafigi(
        X, {t: np.array([t, "b"])[LABELS], "u": LABELS}, sutunlar=[t, "y"], etiket_adi=t
    ),
    "dagilim": lambda t: g.dagilim_grafigi({t: X[:, 0], "u": X[:9, 1]}, {t: 3.5}, x_adi=t, y_adi=t),
    "agac": lambda t: g.agac_grafigi(LINKAGE, kesim=4, y_adi=t),
    "tur": lambda t: g.tur_grafigi(
        X, SHARES, X[:6].reshape(3, 2, 2), np.ones((3, 2, 2)), [-3, -2.5, -2.4], taban=-3, sutunlar=[t, "y"]
    ),
    "kararsizlik": lambda t: g.kararsizlik_grafigi(X, SHARES[-1], sutunlar=[t, "y"]),
    "iki_baslangic": lambda t: g.iki_baslangic_grafigi(
        X, LABELS, LABELS[::-1], puanlar=[-1, -2], adlar=[t, "u"], sutunlar=[t, "y"]
    ),
    "selale": lambda t: g.selale_grafigi([t, "b"], [0.3, -0.1], 0.2, degerler=[None, t], x_adi=t),
    "yerel_aciklama": _local,
    "alt_grup": lambda t: g.alt_grup_grafigi(
        [t, "b"], [30, 5], [0.9, 0.95], [0.8, 0.9], [0.1, 0.5], okuma_esigi=25, baslik=t
    ),
    "kismi_bagimlilik": lambda t: g.kismi_bagimlilik_grafigi([t, "b"], X, alt_gruplar={t: [0, 1]}, x_adi=t, y_adi=t),
    "etki": lambda t: g.etki_grafigi([1, 2], [-1, 1], [[-2, 0], [0, 2]], x_adi=t, y_adi=t),
    "aralik": lambda t: g.aralik_grafigi(
        [t, "b"], {t: [0.1, 0.5], "u": [1, 2]}, [[0, 1], [0.2, 3]], taban=0.3, taban_adi=t, x_adi=t
    ),
    "isi": lambda t: g.isi_grafigi([t, "b"], [1, 2], [[1, 2], [3, 4]], bos=np.eye(2), x_adi=t, y_adi=t, renk_adi=t),
    "ari_surusu": lambda t: g.ari_surusu_grafigi(
        [t, "b"], X, {t: X[:, 0]}, paneller=np.array([t, "u"])[LABELS], x_adi=t
    ),
    "pay_deger": lambda t: g.pay_deger_grafigi(np.array([t, "b"])[LABELS], X[:, 0], gruplar=LABELS, x_adi=t, y_adi=t),
}


@pytest.fixture(params=EXAMPLES)
def example(request):
    """Makes each kind of chart in turn, from a text."""
    assert {f"{name}_grafigi" for name in EXAMPLES} == {name for name in g.__all__ if name.endswith("_grafigi")}
    return EXAMPLES[request.param]


def _items(mark):
    for item in mark.get("items", []):
        if mark["marktype"] == "group":
            for child in item.get("items", []):
                yield from _items(child)
        else:
            yield {**item, "type": mark["marktype"], "role": mark["role"]}


def _with_controls(chart, controls):
    params = [{**p, "value": controls[p["name"]]} if p["name"] in controls else p for p in chart.spec["params"]]
    return {**chart.spec, "params": params}


def _expose_tooltips(group):
    """A saved scene leaves tooltips out and keeps descriptions."""
    for mark in group.get("marks", []):
        update = mark.get("encode", {}).get("update", {})
        if "tooltip" in update:
            update["description"] = update["tooltip"]
        _expose_tooltips(mark)


@pytest.fixture
def tips():
    """Runs a chart through Vega and returns each mark's tooltip, with a bar between its lines."""

    def run(chart, **controls):
        vega = vl_convert.vegalite_to_vega(_with_controls(chart, controls))
        _expose_tooltips(vega)
        items = _items(vl_convert.vega_to_scenegraph(vega)["scenegraph"])
        return [item["description"].replace("\u2003\n", " | ") for item in items if "description" in item]

    return run


@pytest.fixture
def described():
    """The value of a chart's `aciklama` signal, with its controls at the given values."""

    def run(chart, **controls):
        vega = vl_convert.vegalite_to_vega(_with_controls(chart, controls))
        vega["marks"].append({"type": "text", "encode": {"update": {"description": {"signal": "aciklama"}}}})
        items = _items(vl_convert.vega_to_scenegraph(vega)["scenegraph"])
        return next(item["description"] for item in items if "description" in item)

    return run


@pytest.fixture
def draw():
    """Runs a chart through Vega, with its controls at the given values, and returns what was drawn."""

    def run(chart, **controls):
        scene = vl_convert.vegalite_to_scenegraph(_with_controls(chart, controls))
        items = list(_items(scene["scenegraph"]))
        texts = [item.get("text") or "" for item in items if item["type"] == "text"]
        return SimpleNamespace(
            width=scene["width"],
            texts=[" ".join(line.strip() for line in np.atleast_1d(text)) for text in texts],
            marks=lambda kind: [item for item in items if item["type"] == kind and item["role"] == "mark"],
        )

    return run
