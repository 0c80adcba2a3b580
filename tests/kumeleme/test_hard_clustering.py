"""k-means and the merge tree against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from ders.kumeleme import agaci_kes, birlesme_agaci, k_ortalamalar, uzakliklar
from ders.veri import Akis

RULES = {"ward": "ward", "tam": "complete", "ortalama": "average", "tek": "single"}


def starts(count=10):
    return Akis(3, range(count))


def test_distances_are_scipys_even_far_from_the_origin(groups):
    x = groups + 1e8
    np.testing.assert_allclose(uzakliklar(x, x[:7]), cdist(x, x[:7]), rtol=1e-12)


@pytest.mark.parametrize("k", [1, 2, 3, 8])
def test_k_means_stops_where_scikit_learn_would_and_is_as_good(groups, k):
    found = k_ortalamalar(groups, k, starts(30))
    continued = KMeans(k, init=found.merkezler, n_init=1, tol=0).fit(groups)
    assert np.array_equal(found.etiketler, continued.labels_)
    np.testing.assert_allclose(found.merkezler, continued.cluster_centers_, atol=1e-12)
    assert found.toplam == pytest.approx(continued.inertia_)
    assert found.toplam < 1.01 * KMeans(k, n_init=30, random_state=0).fit(groups).inertia_
    assert (np.diff(found.merkezler[:, 0]) > 0).all()


def test_k_means_keeps_the_best_of_its_starts(groups):
    singles = [k_ortalamalar(groups, 3, Akis(3, start)).toplam for start in range(0, 10, 2)]
    assert k_ortalamalar(groups, 3, starts()).toplam <= min(singles) < max(singles)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_k_means_ignores_a_common_unit_and_leaves_its_input_alone(groups, scale, shift):
    moved = np.asfortranarray(groups * scale + shift)
    assert np.array_equal(k_ortalamalar(moved, 4, starts()).etiketler, k_ortalamalar(groups, 4, starts()).etiketler)
    assert np.array_equal(moved, groups * scale + shift)


@pytest.mark.parametrize("values", [[5, 5, 5, 5], [5, 1, 5, 1]])
def test_k_means_returns_no_empty_cluster(values):
    found = k_ortalamalar(np.c_[values], 3, starts())
    assert found.merkezler.ravel().tolist() == sorted(set(values))
    assert found.merkezler[found.etiketler].ravel().tolist() == values


@pytest.mark.parametrize("rule", RULES)
def test_the_tree_and_its_cuts_are_scipys(groups, rule):
    tree = birlesme_agaci(groups, rule)
    theirs = linkage(groups, RULES[rule])
    np.testing.assert_allclose(tree, theirs, rtol=1e-10)
    for k in (1, 2, 7, 150):
        assert adjusted_rand_score(agaci_kes(tree, k), fcluster(theirs, k, "maxclust")) == 1
    for height in (0, tree[100, 2], 1e9):
        assert adjusted_rand_score(agaci_kes(tree, yukseklik=height), fcluster(tree, height, "distance")) == 1


@pytest.mark.parametrize("rule", RULES)
def test_tied_distances_still_give_a_tree_and_exactly_k_clusters(rng, rule):
    tree = birlesme_agaci(rng.integers(3, size=(60, 2)), rule)
    assert is_valid_linkage(tree)
    assert np.diff(tree[:, 2]).min() > -1e-12
    assert [agaci_kes(tree, k).max() + 1 for k in range(1, 61)] == list(range(1, 61))


def test_one_row_is_one_cluster():
    assert agaci_kes(birlesme_agaci([[1, 2]]), 1).tolist() == [0]
    assert k_ortalamalar([[1, 2]], 1, Akis(0)).toplam == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: uzakliklar([[1, 2]], [[1]]), "sütun sayıları"),
        (lambda: k_ortalamalar([[1], [np.nan]], 1, Akis(0)), "boş"),
        (lambda: k_ortalamalar([[1], [2]], 3, Akis(0)), "en çok 2"),
        (lambda: birlesme_agaci([[1], [2]], "single"), "'tek'"),
        (lambda: agaci_kes([1, 2], 1), "birlesme_agaci"),
        (lambda: agaci_kes([[0, 1, 1, 2]]), "tam olarak biri"),
        (lambda: agaci_kes([[0, 1, 1, 2]], 1, yukseklik=1), "tam olarak biri"),
        (lambda: agaci_kes([[0, 1, 1, 2]], 3), "en çok 2"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
