"""A chart's wide and phone layouts, as the page's script takes them. The browser runs this file too."""

from typing import Any

from ders.gosterim import Grafik


def for_the_page(chart: Grafik) -> dict[str, Any]:
    """The data stands once, beside the two layouts."""
    wide = {key: value for key, value in chart.spec.items() if key != "datasets"}
    shared = {"datasets": chart.spec.get("datasets", {}), "description": chart.aciklama}
    return {"wide": wide, "narrow": in_one_column(wide), **shared}


def in_one_column(spec: dict[str, Any]) -> dict[str, Any]:
    """The chart with each panel below the one before. `ders` sizes a single panel to fit a phone."""
    if "hconcat" in spec:
        return {"vconcat" if key == "hconcat" else key: value for key, value in spec.items()}
    if spec.keys() & {"concat", "facet"} and spec.get("columns") != 1:
        # Lining the panels up would add one's wide labels to the other's wide plot.
        return spec | {"columns": 1, "align": "none"}
    return spec
