"""Takes the Matplotlib figure that a block drew, as a notebook would. Matplotlib is imported only if the page did."""

import io
import sys

from coursekit.checking.record import Plot


def take(closing: object = None) -> list[Plot]:
    """The open figures, and the block's closing value if that is one. They are closed."""
    if "matplotlib.figure" not in sys.modules:
        return []
    from matplotlib import pyplot, rc_context
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    if isinstance(closing, Figure) and closing not in figures:
        figures.append(closing)
    plots = []
    for figure in figures:
        svg = io.StringIO()
        # With no date and fixed ids, the same figure is the same file.
        with rc_context({"svg.hashsalt": "ders"}):
            figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
        plots.append(Plot(svg.getvalue(), tuple(text.get_text() for text in figure.findobj(Text))))
    pyplot.close("all")
    return plots


def reset() -> None:
    """No figure and no style is carried from one page to the next."""
    if "matplotlib.figure" in sys.modules:
        from matplotlib import pyplot

        pyplot.close("all")
        pyplot.rcdefaults()
