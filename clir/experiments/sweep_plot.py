"""A sweep as a picture: quality against the setting, beside the baselines and the queries' size."""

from pathlib import Path
from typing import Any

from clir.experiments.plots import as_label, save_figure
from clir.experiments.sweep import Sweep
from clir.formats.io.files import FilePath

_AXES = {
    "cutoff": "Similarity cut-off",
    "top_k": "Translations a word",
    "mass": "Cumulative probability kept",
    "k": "Depth",
}
_SETS = ["Set I: all {:,} topics", "Set II: the {:,} that the thesaurus covers"]
_DASHES = ["--", ":", "-."]


def draw(sweep: Sweep, path: FilePath, force: bool = False) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.4 * (len(sweep.sets) + 1), 4.2), layout="constrained")
    *panels, sizes = figure.subplots(1, len(sweep.sets) + 1)
    for number, panel in enumerate(panels):
        panel.sharey(panels[0])
        _draw_quality(panel, sweep, number)
    panels[0].set_ylim(bottom=0)
    _draw_sizes(sizes, sweep)
    for panel in [*panels, sizes]:
        panel.set_xlabel(_AXES.get(sweep.setting, sweep.setting))
        panel.grid(alpha=0.25)
    names = [point.translator for point in [sweep.best, *sweep.baselines]]
    labels = [as_label(_short(name)) for name in names]
    lines = panels[0].get_lines()
    figure.legend(lines, labels, loc="outside lower center", ncols=4, frameon=False)
    save_figure(figure, path, force)


def _draw_quality(panel: Any, sweep: Sweep, number: int) -> None:
    curve = [(point.value, point.sets[number].map) for point in sweep.points]
    panel.plot(*zip(*curve, strict=True), marker="o")
    for n, baseline in enumerate(sweep.baselines):
        panel.axhline(baseline.sets[number].map, color=f"C{n + 1}", ls=_DASHES[n % len(_DASHES)])
    peak = max(curve, key=lambda point: point[1])
    panel.annotate(f"{peak[1]:.3f}", peak, (0, 7), textcoords="offset points", ha="center")
    panel.margins(y=0.15)
    panel.set(title=_SETS[number].format(len(sweep.sets[number])), ylabel="Mean average precision")


def _draw_sizes(panel: Any, sweep: Sweep) -> None:
    values = [point.value for point in sweep.points]
    terms = [point.sets[0].terms for point in sweep.points]
    panel.plot(values, [100 * point.sets[0].coverage for point in sweep.points], "o-", color="C0")
    panel.set(title="The queries of set I", ylim=(0, 105))
    panel.set_ylabel("Words translated (%)", color="C0")
    twin = panel.twinx()
    twin.plot(values, terms, "s-", color="0.4", markersize=4)
    twin.set_ylabel("Terms a query", color="0.4")
    twin.set_ylim(bottom=0)


def _short(translators: str) -> str:
    """Specs without their files' folders."""
    parts = [spec.partition(":") for spec in translators.split(" + ")]
    return " + ".join(kind + colon + Path(file).name for kind, colon, file in parts)
