"""The mixture against scikit-learn and Armadillo: the same start, the same rounds, the same result."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from benchmarks import mixture_calls
from benchmarks.harness import Row, best_times, peak_mib
from benchmarks.mixture_armadillo import armadillo
from benchmarks.mixture_data import blobs
from benchmarks.settings import COLLINEAR, LARGE_FULL_ROUNDS, LESSON_ROUNDS, ROUNDS, SIZES, STARTS, WIDE
from ders import KarisimModeli
from ders.kumeleme import em, m_adimi, rastgele_atama
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.baslangic import baslangiclar
from ders.kumeleme.arama.hazirlik import hazirla
from ders.veri import Akis, abone_bolmesi, matris, standartlastir

PEER = "scikit-learn"
COVARIANCES = {"diag": "kosegen", "full": "tam"}


def peer_from(start, rounds):
    """scikit-learn, handed the start that our `fit` has to find for itself, so that it skips its k-means."""
    return GaussianMixture(
        len(start.agirliklar),
        covariance_type="full" if start.tam else "diag",
        max_iter=rounds,
        tol=0,
        reg_covar=0,
        init_params="random_from_data",
        weights_init=start.agirliklar / start.agirliklar.sum(),
        means_init=start.merkezler,
        precisions_init=np.linalg.inv(start.degiskenlikler) if start.tam else 1 / start.degiskenlikler,
    )


def models(x, k, form, rounds=ROUNDS):
    """Our model, scikit-learn's, and the start that both run from."""
    ours = KarisimModeli(k, COVARIANCES[form], baslangic_sayisi=1, tur=rounds, tolerans=0)
    start = baslangiclar(hazirla(x, Ayarlar(**ours.get_params())).problem, k, 1, ours.tohum)[0]
    return ours, peer_from(start, rounds), start


def fit_and_predict(name, form, time_armadillo):
    rows, columns, k = SIZES[name]
    x = blobs(rows, columns, k)
    ours, peer, start = models(x, k, form, ROUNDS if form == "diag" or rows < 10**6 else LARGE_FULL_ROUNDS)
    target = 2 if form == "full" else 5
    times = best_times(partial(ours.fit, x), partial(peer.fit, x))
    order = peer.means_[:, 0].argsort()
    np.testing.assert_allclose(ours.merkezler_, peer.means_[order], atol=1e-6)
    yield Row(f"em.{form}.{name}.sklearn", *times, PEER, target_ratio=target)

    if form == "diag" and time_armadillo:
        seconds, score = time_armadillo(x, start, ROUNDS)
        np.testing.assert_allclose(ours.score(x), score, atol=1e-6)
        (ours_seconds,) = best_times(partial(em, x, start, tur=ROUNDS, alt_sinir=1e-12), seconds=1)
        yield Row(f"em.diag.{name}.armadillo", ours_seconds / ROUNDS, seconds / ROUNDS, "Armadillo", target_ratio=2)

    np.testing.assert_allclose(ours.predict_proba(x), peer.predict_proba(x)[:, order], atol=1e-6)
    np.testing.assert_allclose(ours.score_samples(x), peer.score_samples(x), atol=1e-6)
    for method in ("predict_proba", "score_samples"):
        times = best_times(partial(getattr(ours, method), x), partial(getattr(peer, method), x), seconds=0.5)
        yield Row(f"{method}.{form}.{name}.sklearn", *times, PEER, target_ratio=2)


def wide(form):
    x = blobs(*WIDE[form])
    ours, peer, _ = models(x, WIDE[form][-1], form)
    times = best_times(partial(ours.fit, x), partial(peer.fit, x))
    np.testing.assert_allclose(ours.score(x), peer.score(x), atol=1e-6)
    return Row(f"em.{form}.wide.sklearn", *times, PEER, target_ratio=2 if form == "full" else 5)


def many_starts():
    x = standartlastir(matris(abone_bolmesi(20260218)[0], ["ort_tuketim", "oynaklik", "kisi_basi"]))
    starts = rastgele_atama(Akis(1, np.arange(STARTS)), len(x), 3)
    peers = [peer_from(start, LESSON_ROUNDS) for start in m_adimi(x, starts, 0.02)]
    ours = partial(em, x, starts, tur=LESSON_ROUNDS, alt_sinir=0.02)
    times = best_times(ours, lambda: [peer.fit(x) for peer in peers], seconds=6)
    np.testing.assert_allclose(ours().puan, [peer.lower_bound_ for peer in peers], atol=1e-6)
    yield Row("em.starts.200.sklearn", *times, PEER, target_ratio=25)


def collinear():
    """A default fit, with all its starts, beside one start of scikit-learn's at the same tolerance."""
    rows, columns, k = COLLINEAR
    rng = np.random.default_rng(0)
    sizes = 2 + 0.1 * rng.normal(size=(rows, 4)) + 0.15 * rng.normal(size=(k, 4))[rng.integers(k, size=rows)]
    x = np.exp(np.log(sizes) @ rng.normal(size=(4, columns))) * rng.normal(1, 1e-4, (rows, columns))
    ours = KarisimModeli(k, "tam")
    peer = GaussianMixture(k, tol=ours.tolerans, max_iter=ours.tur, reg_covar=1e-12, random_state=0)
    times = best_times(partial(ours.fit, x), partial(peer.fit, x), least_rounds=1)
    assert ours.score(x) >= peer.score(x) - 1e-3
    return Row("em.full.collinear.sklearn", *times, PEER)


def memory_and_scaling():
    """Peak memory beyond the input, and the cost per row at ten million rows relative to one million."""
    large = blobs(10**7, 20, 10)
    small = large[: 10**6]
    ours, peer, _ = models(small, 10, "diag", rounds=3)
    peak = peak_mib(partial(ours.fit, small))
    yield Row("em.memory.1m_20_10.sklearn", peak, peak_mib(partial(peer.fit, small)), PEER, "MiB", target_ratio=4)
    large_peak = peak_mib(partial(ours.fit, large))
    yield Row("em.memory.10m_20_10", large_peak, unit="MiB", target_most=10 * peak)
    small_time, large_time = best_times(partial(ours.fit, small), partial(ours.fit, large))
    yield Row("em.scaling.10m_over_1m", large_time / small_time / 10, unit="x", target_most=1.2)


def measure() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), armadillo() as time_armadillo:
        for form in COVARIANCES:
            for name in SIZES:
                yield from fit_and_predict(name, form, time_armadillo)
            yield wide(form)
        yield collinear()
        yield from many_starts()
        yield from memory_and_scaling()
    yield from mixture_calls.measure()
