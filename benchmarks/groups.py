"""The automatic fit: how often it finds the right groups, and how long it takes, beside the other libraries."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks import groups_peers
from benchmarks.groups_data import generated, real
from benchmarks.harness import Row, best_times, peak_mib
from benchmarks.mixture_data import blobs
from benchmarks.settings import GROUPS_LARGE, GROUPS_SEED, NO_GROUPS_SEEDS
from ders import KarisimModeli

PEERS = {"mclust": "mclust", "sklearn": "scikit-learn", "stepmix": "StepMix"}


def outcomes(library, cases):
    rows = []
    for case in cases:
        seconds, labels = getattr(groups_peers, library)(case.table)
        right = labels is not None and len(set(labels)) == case.groups
        ari = np.nan if labels is None else adjusted_rand_score(case.labels, labels)
        rows.append({"kind": case.kind, "seconds": seconds, "right": right, "ari": ari})
    return pd.DataFrame(rows)


def compare(ours, peer, key):
    row = partial(Row, peer_name=PEERS[key])
    more = partial(row, larger_is_better=True)
    reference = key == "mclust"
    counts = (int(side["right"].sum()) for side in (ours, peer))
    yield more(f"groups.right.{key}", *counts, unit="tables", target_ratio=2 if reference else None)
    for kind, chosen in ours.groupby("kind").groups.items():
        counts = (int(side["right"][chosen].sum()) for side in (ours, peer))
        yield more(f"groups.right.{kind}.{key}", *counts, unit="tables")
    answered = (ours["kind"] == "real") & peer["ari"].notna()
    our_ari, peer_ari = (float(side["ari"][answered].mean()) for side in (ours, peer))
    yield more(f"groups.ari.{key}", our_ari, peer_ari, unit="ARI", target_least=peer_ari - 0.04 if reference else None)
    yield Row(f"groups.unanswered.{key}", int(peer["ari"].isna().sum()), unit="tables")
    totals = (float(side["seconds"].sum()) for side in (ours, peer))
    yield row(f"groups.time.{key}", *totals, target_ratio=5 if reference else None)
    yield Row(f"groups.five_times_as_fast.{key}", int((peer["seconds"] >= 5 * ours["seconds"]).sum()), unit="tables")


def without_groups():
    cases = [case for seed in NO_GROUPS_SEEDS for case in generated(seed) if case.kind == "none"]
    yield Row("groups.none.tables", len(cases), unit="tables")
    yield Row(
        "groups.none.one_cluster", 100 * float(outcomes("ders", cases)["right"].mean()), unit="%", target_least=95
    )


def large():
    rows, columns, k = GROUPS_LARGE
    tenfold = pd.DataFrame(3 * blobs(10 * rows, columns, k)).add_prefix("s")
    fits = [partial(KarisimModeli().fit, table) for table in (tenfold[:rows], tenfold)]
    small_time, large_time = best_times(*fits)
    yield Row(
        "groups.large.sklearn", small_time, groups_peers.sklearn(tenfold[:rows])[0], "scikit-learn", target_ratio=2
    )
    yield Row("groups.scaling.time", large_time / small_time, unit="x", target_most=10)
    yield Row("groups.scaling.memory", peak_mib(fits[1]) / peak_mib(fits[0]), unit="x", target_most=10)


def measure() -> Iterator[Row]:
    cases = [*generated(GROUPS_SEED), *real()]
    with warnings.catch_warnings(action="ignore"):
        ours = outcomes("ders", cases)
        for kind, count in ours["kind"].value_counts().items():
            yield Row(f"groups.tables.{kind}", count, unit="tables")
        for key in PEERS:
            if key == "mclust" and not groups_peers.mclust_version():
                print("mclust is left out: it needs R and its mclust package.")
            else:
                yield from compare(ours, outcomes(key, cases), key)
        yield from without_groups()
        yield from large()
