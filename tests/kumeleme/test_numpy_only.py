"""The browser has no SciPy, pandas or scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.special import chdtri, gammaln

from ders.kumeleme.ozel_islevler import ki_kare_esigi, log_gama

ANALYSES = """
import numpy as np
from ders import kumeleme as ku
from ders.veri import Akis

rng = np.random.default_rng(0)
group = np.arange(120) % 2
x = rng.normal(size=(120, 2)) + 6 * group[:, None]
x[3, 0] = np.nan
mixed = {"length": x[:, 0], "count": rng.poisson(3 + 20 * group), "flag": group == 1, "skew": np.exp(x[:, 1])}
for table, settings in [(x, {"kovaryans": "kosegen"}), (mixed, {})]:
    print(ku.bic_analizi(table, [1, 2], **settings))
    print(ku.kazanc_analizi(table, 2, karistirma=2, **settings))
    print(ku.kirilganlik_analizi(table, 2, baslangic_sayisi=4, **settings))
    print(ku.belirsizlik_analizi(table, 2, **settings))
print(ku.belirsizlik_analizi(x))
print(ku.k_ortalamalar(x[4:], 2, Akis(0)).etiketler, ku.agaci_kes(ku.birlesme_agaci(x[4:]), 2))
"""


def printed(blocked):
    # A progress bar opens only on a slow machine; the page runner turns it off in the same way.
    setup = f"""
import importlib, sys
sys.modules.update(dict.fromkeys({blocked}))
importlib.import_module("ders.gosterim.ilerleme")._BEKLEME_SANIYESI = float("inf")
"""
    run = subprocess.run([sys.executable, "-X", "utf8", "-c", setup + ANALYSES], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_the_analyses_print_the_same_without_those_packages():
    assert printed(["scipy", "pandas", "sklearn", "polars", "threadpoolctl", "tqdm"]) == printed([])


def test_log_gamma_is_scipys():
    x = np.append(np.geomspace(1e-9, 1e15, 500), np.arange(1, 21)).reshape(2, -1)
    np.testing.assert_allclose(log_gama(x), gammaln(x), rtol=1e-14, atol=1e-13)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 7, 30, 501, 5000])
def test_the_chi_square_threshold_is_scipys(freedom):
    chances = [1e-3, 1e-6, 1e-12, 1e-40]
    np.testing.assert_allclose([ki_kare_esigi(freedom, p) for p in chances], chdtri(freedom, chances), rtol=1e-10)
