"""Each library's own way of choosing the number of groups. A function returns its seconds and each row's group."""

import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.mixture import GaussianMixture

from benchmarks.settings import MCLUST_SECONDS, PEER_COMPONENTS
from ders import KarisimModeli

COUNTS = range(1, PEER_COMPONENTS + 1)


def mclust_version() -> str | None:
    if not shutil.which("Rscript"):
        return None
    probe = subprocess.run(["Rscript", "-e", 'cat(format(packageVersion("mclust")))'], capture_output=True, text=True)
    return None if probe.returncode else probe.stdout


def timed(choose):
    def run(table):
        start = time.perf_counter()
        labels = choose(table)
        return time.perf_counter() - start, labels

    return run


def as_numbers(table):
    """What a careful user does for a library that takes only complete numbers."""
    numbers = pd.get_dummies(table.drop(columns="sno", errors="ignore"), drop_first=True).astype(float)
    return numbers.fillna(numbers.mean())


@timed
def ders(table):
    return KarisimModeli().fit_predict(table)


@timed
def sklearn(table):
    x = as_numbers(table).to_numpy()
    forms = ("spherical", "diag", "tied", "full")
    grid = (GaussianMixture(k, covariance_type=form, random_state=0).fit(x) for form in forms for k in COUNTS)
    return min(grid, key=lambda model: model.bic(x)).predict(x)


@timed
def stepmix(table):
    from stepmix import StepMix
    from stepmix.utils import get_mixed_descriptor

    table = table.drop(columns="sno", errors="ignore")
    discrete = [name for name in table if table[name].nunique() <= 7 or not pd.api.types.is_numeric_dtype(table[name])]
    table = table.assign(**{name: pd.factorize(table[name])[0] for name in discrete})
    measured = "continuous_nan" if table.isna().any(axis=None) else "continuous"
    kinds = {"categorical": discrete, measured: [name for name in table if name not in discrete]}
    x, description = get_mixed_descriptor(table, **{kind: names for kind, names in kinds.items() if names})
    # Its default tolerance is far stricter than anyone else's here.
    options = {"measurement": description, "abs_tol": 1e-4, "random_state": 0, "progress_bar": 0}
    return min((StepMix(k, **options).fit(x) for k in COUNTS), key=lambda model: model.bic(x)).predict(x)


def mclust(table):
    """No labels if it gives no answer in time. R's start and the file are not timed."""
    with TemporaryDirectory() as folder:
        as_numbers(table).to_csv(path := Path(folder, "table.csv"), index=False)
        try:
            command = ["Rscript", Path(__file__).with_name("mclust.R"), path]
            seconds, *labels = subprocess.check_output(command, timeout=MCLUST_SECONDS + 1).split()
        except subprocess.TimeoutExpired:
            return MCLUST_SECONDS, None
    return float(seconds), np.array(labels, dtype=int)
