"""The core against SciPy and scikit-learn, and the properties that hold for any table."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax
from scipy.stats import entropy, multivariate_normal, nbinom, norm
from sklearn.mixture import GaussianMixture

from ders import kumeleme as ku
from ders.kumeleme.aileler import AILELER
from ders.kumeleme.aileler.karma import Karma
from ders.kumeleme.aileler.kategorik import Kategorik
from ders.kumeleme.aileler.sayim import Sayim
from ders.veri import Akis

quick = settings(max_examples=40, deadline=None, derandomize=True)


@st.composite
def problems(draw):
    """A table, some shares to start from, and whether the covariance is full."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    rows, columns, k = draw(st.integers(8, 60)), draw(st.integers(1, 4)), draw(st.integers(1, 4))
    x = rng.normal(size=(rows, columns)) + draw(st.sampled_from([0, 4, 1e5])) * rng.integers(2, size=(rows, 1))
    full = draw(st.booleans())
    if draw(st.booleans()):
        x = x.round()
    if draw(st.booleans()):
        x[1:][rng.random((rows - 1, columns)) < 0.2] = np.nan
    return x, rng.dirichlet(np.ones(k), rows), full


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize(("rows", "columns"), [(300, 4), (20_000, 4), (1500, 70)])
def test_equals_scikit_learn_from_the_same_start(rng, rows, columns, full):
    x = rng.normal(size=(rows, columns)) @ (np.eye(columns) + rng.random(columns) / 4) + 3 * rng.integers(
        3, size=(rows, 1)
    )
    start = ku.m_adimi(x, ku.rastgele_atama(Akis(1), rows, 3), 1e-12, tam=full)
    ours = ku.em(x, start, tur=25, alt_sinir=1e-12)
    precisions = np.linalg.inv(start.degiskenlikler) if full else 1 / start.degiskenlikler
    peer = GaussianMixture(3, covariance_type="full" if full else "diag", max_iter=25, tol=0, reg_covar=0)
    peer.set_params(weights_init=start.agirliklar, means_init=start.merkezler, precisions_init=precisions).fit(x)
    np.testing.assert_allclose(ours.puan, peer.lower_bound_, atol=1e-8)
    np.testing.assert_allclose(ours.agirliklar, peer.weights_, atol=1e-7)
    np.testing.assert_allclose(ours.merkezler, peer.means_, atol=1e-7)
    np.testing.assert_allclose(ours.degiskenlikler, peer.covariances_, atol=1e-7)
    np.testing.assert_allclose(ours.karisim.bic(ku.e_adimi(x, ours.karisim)[1], rows), peer.bic(x))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("name", "peer_name"), [("ortak", "tied"), ("kuresel", "spherical")])
def test_the_constrained_families_equal_scikit_learns(groups, rng, name, peer_name):
    start = ku.m_adimi(groups, rng.dirichlet(np.ones(3), 200), 1e-12, aile=AILELER[name])
    ours = ku.em(groups, start, tur=15, alt_sinir=1e-12)
    precisions = np.linalg.inv(start.degiskenlikler[0]) if start.tam else 1 / start.degiskenlikler[:, 0]
    peer = GaussianMixture(3, covariance_type=peer_name, max_iter=15, tol=0, reg_covar=0, precisions_init=precisions)
    peer.set_params(weights_init=start.agirliklar, means_init=start.merkezler).fit(groups)
    np.testing.assert_allclose(ours.merkezler, peer.means_, atol=1e-7)
    np.testing.assert_allclose(ours.karisim.bic(ku.e_adimi(groups, ours.karisim)[1], 200), peer.bic(groups))


def test_a_mixed_rows_density_is_the_product_of_its_observed_cells(rng):
    group = rng.integers(2, size=4000)
    level = np.where(rng.random(4000) < 0.7, group, 2)
    x = np.c_[rng.normal(3 * group), rng.negative_binomial(4, 4 / (4 + 2 + 8 * group)), np.eye(3)[level]]
    x[rng.random((4000, 3))[:, [0, 1, 2, 2, 2]] < 0.1] = np.nan
    family = Karma((AILELER["tam"], Sayim(), Kategorik((3,), (False,))), (1, 1, 3))
    fitted = ku.em(x, ku.m_adimi(x, ku.sert_paylar(group, 2), 1e-9, aile=family), tur=30, alt_sinir=1e-9).karisim
    means, (variance, excess) = fitted.merkezler, fitted.degiskenlikler.T
    np.testing.assert_allclose(means, [[0, 2, 0.7, 0, 0.3], [3, 10, 0, 0.7, 0.3]], rtol=0.04, atol=0.04)
    np.testing.assert_allclose(excess, 1 / 4, rtol=0.15)
    cells = [
        norm.logpdf(x[:, :1], means[:, 0], np.sqrt(variance)),
        nbinom.logpmf(x[:, 1:2], 1 / excess, 1 / (1 + excess * means[:, 1])),
        x[:, 2:] @ np.log(np.maximum(means[:, 2:], 1e-7)).T,
    ]
    expected = logsumexp(np.nansum(cells, axis=0) + np.log(fitted.agirliklar), axis=1)
    np.testing.assert_allclose(ku.log_yogunluk(x, fitted), expected, atol=1e-8)
    assert fitted.parametre_sayisi == 1 + 2 * 2 + (2 + 1) + 2 * 2


@quick
@given(problems(), st.integers(0, 99))
def test_whole_weights_equal_repeated_rows(problem, seed):
    x, shares, full = problem
    counts = np.random.default_rng(seed).integers(1, 4, len(x))
    start = ku.m_adimi(x, shares, 0.02, tam=full)
    weighted = ku.em(x, start, tur=3, alt_sinir=0.02, agirlik=counts)
    repeated = ku.em(x.repeat(counts, axis=0), start, tur=3, alt_sinir=0.02)
    np.testing.assert_allclose(weighted.puanlar, repeated.puanlar, atol=1e-4)


@pytest.mark.parametrize("distance", [3, 1e7])
def test_steps_use_each_rows_observed_cells(groups, rng, distance):
    groups[100:] += distance
    groups[rng.random(groups.shape) < 0.2] = np.nan
    labels = np.repeat([0, 1], 100)
    mixture = ku.m_adimi(groups, ku.sert_paylar(labels, 2), 1e-9)
    np.testing.assert_allclose(mixture.degiskenlikler, np.nanvar(groups.reshape(2, 100, 3), axis=1), rtol=1e-6)
    cells = norm.logpdf(groups[:, None], mixture.merkezler, np.sqrt(mixture.degiskenlikler))
    joint = np.nansum(cells, axis=2) + np.log(mixture.agirliklar)
    np.testing.assert_allclose(ku.e_adimi(groups, mixture)[0], softmax(joint, axis=1), atol=1e-10)
    np.testing.assert_allclose(ku.log_yogunluk(groups, mixture), logsumexp(joint, axis=1), atol=1e-10)


def test_a_full_round_with_gaps_equals_the_textbook_one(rng):
    x = rng.normal(size=(60, 4)) @ rng.normal(size=(4, 4))
    start = ku.m_adimi(x, rng.dirichlet(np.ones(2), (3, 60)), 1e-9, tam=True)
    x[:, 1:][rng.random((60, 3)) < 0.4] = np.nan
    runs = ku.em(x, start, tur=1, alt_sinir=1e-9)
    for run, before in zip(runs, start, strict=True):
        joint, filled, unknown = np.empty((2, 60)), np.empty((2, 60, 4)), np.zeros((2, 60, 4, 4))
        for k, i in np.ndindex(2, 60):
            mean, cov, seen = before.merkezler[k], before.degiskenlikler[k], ~np.isnan(x[i])
            joint[k, i] = before.agirliklar[k] * multivariate_normal.pdf(x[i, seen], mean[seen], cov[seen][:, seen])
            slopes = np.linalg.solve(cov[seen][:, seen], cov[seen])
            filled[k, i] = mean + (x[i, seen] - mean[seen]) @ slopes
            unknown[k, i] = cov - cov[:, seen] @ slopes
        assert run.puan == pytest.approx(np.log(joint.sum(axis=0)).mean())
        for k, shares in enumerate(joint / joint.sum(axis=0)):
            spread = np.cov(filled[k].T, aweights=shares, ddof=0) + np.average(unknown[k], 0, shares)
            np.testing.assert_allclose(run.merkezler[k], np.average(filled[k], 0, shares), atol=1e-8)
            np.testing.assert_allclose(run.degiskenlikler[k], spread, atol=1e-8)


@pytest.mark.parametrize("full", [False, True])
def test_the_loop_is_the_two_public_steps_in_turn(groups, rng, full):
    shares = rng.dirichlet(np.ones(3), len(groups))
    run = ku.em(groups, shares, tur=4, alt_sinir=0.02, tam=full)
    for score in run.puanlar:
        shares, by_hand = ku.e_adimi(groups, ku.m_adimi(groups, shares, 0.02, tam=full))
        assert score == pytest.approx(by_hand, abs=1e-10)


@quick
@given(problems())
def test_shares_sum_to_one_and_the_score_never_falls(problem):
    x, shares, full = problem
    run = ku.em(x, shares, tur=30, alt_sinir=0.02, tam=full)
    np.testing.assert_allclose(run.paylar.sum(axis=1), 1)
    assert np.diff(run.puanlar).min() > -1e-5
    np.testing.assert_allclose(ku.belirsizlik(run.paylar), entropy(run.paylar, axis=1), atol=1e-12)


@quick
@given(problems(), st.integers(-40, 40))
def test_units_change_only_the_score(problem, power):
    x, shares, full = problem
    scale = np.r_[3.0**power, np.ones(x.shape[1] - 1)]
    plain = ku.em(x, shares, tur=5, alt_sinir=0.02, tam=full)
    scaled = ku.em(x * scale, shares, tur=5, alt_sinir=0.02 * scale**2, tam=full)
    np.testing.assert_allclose(scaled.paylar, plain.paylar, atol=1e-4)
    assert scaled.puan == pytest.approx(plain.puan - np.log(scale[0]) * np.mean(~np.isnan(x[:, 0])), abs=1e-4)


@pytest.mark.parametrize("full", [False, True])
def test_a_batch_equals_its_starts_run_alone(groups, full):
    starts = ku.rastgele_atama(Akis(5, range(6)), len(groups), 3)
    settings = {"tur": 60, "alt_sinir": 0.02, "tolerans": 1e-4, "tam": full, "gecmis": True}
    batch = ku.em(groups, starts, **settings)
    assert len(set(batch.tur)) > 1
    for start, together in zip(starts, batch, strict=True):
        alone = ku.em(groups, start, **settings)
        assert (alone.tur, alone.yakinsadi) == (together.tur, together.yakinsadi)
        np.testing.assert_allclose(together.puanlar, alone.puanlar)
        np.testing.assert_allclose(together.paylar, alone.paylar, atol=1e-9)
        np.testing.assert_allclose(together.gecmis.merkezler, alone.gecmis.merkezler, atol=1e-9)


def test_a_race_stops_laggards_early_and_keeps_the_winner(groups):
    starts = ku.rastgele_atama(Akis(5, range(10)), len(groups), 3)
    plain, race = (ku.em(groups, starts, tur=999, alt_sinir=0.02, tolerans=1e-8, yaris=flag) for flag in (False, True))
    assert race.tur.sum() < plain.tur.sum()
    assert race.en_iyi().puan == pytest.approx(plain.en_iyi().puan, abs=1e-6)


def test_full_floor_lifts_only_the_thin_direction(rng):
    along = rng.normal(size=(500, 1))
    mixture = ku.m_adimi(along * [0.6, 0.8], np.ones((500, 1)), 0.02, tam=True)
    np.testing.assert_allclose(np.linalg.eigvalsh(mixture.degiskenlikler[0]), [0.02, along.var()])


def test_an_empty_cluster_is_marked_and_harmless(groups):
    run = ku.em(groups, ku.sert_paylar(np.repeat([0, 1], 100), 3), tur=5, alt_sinir=0.02)
    assert run.coktu
    assert ku.sert_sayim(run.paylar).tolist() == [100, 100, 0]


@quick
@given(st.integers(0, 999), st.sampled_from([1, 2, 3, 7, 40]), st.booleans())
def test_matching_has_the_least_total_distance(seed, k, ties):
    first, second = np.random.default_rng(seed).normal(size=(2, 3, k, 2)).round(0 if ties else 9)
    for a, b, pairs in zip(first, second, ku.esle(first, second), strict=True):
        cost = cdist(b, a)
        assert sorted(pairs) == list(range(k))
        assert cost[np.arange(k), pairs].sum() == pytest.approx(cost[linear_sum_assignment(cost)].sum())


@pytest.mark.parametrize("stream", [Akis(1), Akis(1, range(3)), Akis(1, np.arange(6).reshape(2, 3))])
def test_shuffling_keeps_each_column_and_breaks_their_link(groups, stream):
    for table in ku.sutunlari_karistir(groups, stream).reshape(-1, *groups.shape):
        np.testing.assert_array_equal(np.sort(table, axis=0), np.sort(groups, axis=0))
        assert abs(np.corrcoef(table.T)[0, 1]) < 0.25


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tur": 0}, "tur"),
        ({"alt_sinir": 0}, "alt_sinir"),
        ({"alt_sinir": [1, 1, 1]}, "alt_sinir"),
        ({"baslangic": [0, 1]}, "Paylar"),
        ({"x": [1.0, 2.0]}, "Satır × sütun"),
        ({"x": [[1.0], [np.inf]]}, "sonsuz"),
    ],
)
def test_bad_arguments_are_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        ku.em(**{"x": [[1.0], [2.0]], "baslangic": np.eye(2), "tur": 1, "alt_sinir": 1} | changes)


def test_the_core_needs_only_numpy():
    code = (
        "import sys; from ders.kumeleme import em, esle, rastgele_atama, sutunlari_karistir, Kazanc, Kirilganlik;"
        "print(em([[1.0], [2.0]], [[1], [1]], tur=1, alt_sinir=1));"
        "assert not {'sklearn', 'scipy', 'pandas', 'altair', 'narwhals'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
