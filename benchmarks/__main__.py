"""`nox -s bench` measures everything and saves it; `nox -s bench -- mixture` only prints that part."""

import argparse
import importlib
import json
import os
import platform
import re
from dataclasses import asdict
from datetime import date
from importlib.metadata import distributions
from pathlib import Path

from threadpoolctl import threadpool_info

from benchmarks.groups_peers import mclust_version
from benchmarks.mixture_armadillo import installed_version

PARTS = ("mixture", "groups", "explanations", "course")
RESULT = Path(__file__).with_name("result.json")
PACKAGES = {"numpy", "scipy", "scikit-learn", "pandas", "polars", "shap", "shapiq", "lime", "stepmix"}
PACKAGES |= {"dice-ml", "lightgbm", "treelite", "woodelf-explainer", "xgboost"}


def normalised(name):
    return name.lower().replace("_", "-")


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    blas = next((pool for pool in threadpool_info() if pool["user_api"] == "blas"), {})
    return {
        "date": date.today().isoformat(),
        "system": platform.system(),
        "cpu": model[1] if model else platform.processor(),
        "cores": os.cpu_count(),
        "blas": f"{blas.get('internal_api')} {blas.get('version')}, {blas.get('architecture')}",
        "armadillo": installed_version(),
        "mclust": mclust_version(),
        "python": platform.python_version(),
        **{name: found.version for found in distributions() if (name := normalised(found.name)) in PACKAGES},
    }


def describe(row):
    peer = f"{row.peer_name} {row.peer:.4g}  x{row.ratio or 0:.2f}" if row.peer is not None else ""
    verdict = {None: "", True: "met", False: "MISSED"}[row.met]
    return f"{row.key:50} {row.ours:10.4g} {row.unit:6} {peer:42} {verdict}"


def main():
    parser = argparse.ArgumentParser("nox -s bench --", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    only = parser.parse_args().part
    rows = []
    for part in [only] if only else PARTS:
        for row in importlib.import_module(f"benchmarks.{part}").measure():
            print(describe(row), flush=True)
            rows.append({**asdict(row), "ratio": row.ratio, "met": row.met})
    if not only:
        RESULT.write_text(json.dumps({"machine": machine(), "rows": rows}, indent=1) + "\n")


if __name__ == "__main__":
    main()
