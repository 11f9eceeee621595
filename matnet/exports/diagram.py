"""An exercise's network with its weights, drawn for a printed sheet: as SVG, or for LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from matnet.equations.latex import latex, numeral
from matnet.equations.questions import Paper
from matnet.equations.steps import subscript

_WIDTH, _MARGIN, _WIDEST_GAP = 620, 50, 230
_RADIUS, _LINE, _LETTER = 16, 13, 5.5
"""Sizes are in CSS pixels. A line of text is `_LINE` high, and a letter `_LETTER` wide."""
_POINTS_PER_PIXEL = 0.75


class Point(NamedTuple):
    x: float
    y: float
    """From the top."""

    def towards(self, other: Point, share: float) -> Point:
        return Point(self.x + share * (other.x - self.x), self.y + share * (other.y - self.y))


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    edges: list[tuple[Point, Point]]
    nodes: list[tuple[Point, str]]
    labels: list[tuple[Point, str]]


def svg(paper: Paper) -> str:
    diagram = lay_out(paper)
    lines = (f"M{a.x:.1f} {a.y:.1f}L{b.x:.1f} {b.y:.1f}" for a, b in diagram.edges)
    circles = (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{_RADIUS}"/>' for (x, y), _ in diagram.nodes)
    grounds = (_svg_ground(*label) for label in diagram.labels)
    return (
        f'<svg class="diagram" role="img" aria-label="The {paper.shape} network and its weights" '
        f'width="{diagram.width:.0f}" viewBox="0 0 {diagram.width:.0f} {diagram.height:.0f}">'
        f'<path d="{"".join(lines)}"/>{"".join(circles)}{"".join(grounds)}'
        f"{''.join(_svg_text(*each) for each in diagram.nodes + diagram.labels)}</svg>"
    )


def picture(paper: Paper) -> str:
    """LaTeX's own picture environment. The labels' white ground needs the package color."""
    diagram = lay_out(paper)

    def at(point: Point) -> str:
        return f"({point.x:.1f},{diagram.height - point.y:.1f})"

    def put(point: Point, text: str) -> str:
        return rf"\put{at(point)}{{\makebox(0,0){{{text}}}}}"

    return "\n".join(
        [
            r"\begin{center}\scriptsize\setlength{\fboxsep}{1.5pt}",
            rf"\setlength{{\unitlength}}{{{_POINTS_PER_PIXEL}pt}}",
            rf"\begin{{picture}}({diagram.width:.0f},{diagram.height:.0f})",
            *(rf"\qbezier{at(a)}{at(a.towards(b, 0.5))}{at(b)}" for a, b in diagram.edges),
            *(rf"\put{at(point)}{{\circle{{{2 * _RADIUS}}}}}" for point, _ in diagram.nodes),
            *(put(point, f"${latex(name)}$") for point, name in diagram.nodes),
            *(put(p, rf"\colorbox{{white}}{{${latex(text)}$}}") for p, text in diagram.labels),
            r"\end{picture}\end{center}",
        ]
    )


def lay_out(paper: Paper) -> Diagram:
    """Layers from left to right, spaced so that no two weights' labels meet."""
    sizes = paper.network.sizes
    gap = min(_WIDEST_GAP, (_WIDTH - 2 * _MARGIN) / paper.network.depth)
    spacing = max(2 * (_RADIUS + _LINE) + 6, _LINE * (max(sizes[:-1]) + 1))
    middle = (max(sizes) - 1) / 2 * spacing + _RADIUS + _LINE + 4
    layers = [
        [Point(_MARGIN + k * gap, middle + (i - (size - 1) / 2) * spacing) for i in range(size)]
        for k, size in enumerate(sizes)
    ]
    diagram = Diagram(layers[-1][0].x + _MARGIN, 2 * middle - _LINE, [], [], [])
    for k, points in enumerate(layers):
        diagram.nodes.extend(zip(points, _node_names(paper, k), strict=True))
    for k, (senders, receivers) in enumerate(pairwise(layers), 1):
        _connect(diagram, paper, k, senders, receivers)
    return diagram


def _node_names(paper: Paper, layer: int) -> Iterator[str]:
    symbol, first = paper.script.layers[layer].values.symbol, paper.script.first_index
    return (symbol + subscript(first + i) for i in range(paper.network.sizes[layer]))


def _connect(
    diagram: Diagram, paper: Paper, layer: int, senders: list[Point], receivers: list[Point]
) -> None:
    weights = paper.case.weights(layer).read(paper.moment)
    present = paper.network.matrices(paper.network.present)[layer - 1]
    # This near to their receivers, the labels of a layer lie evenly one below the other.
    share = 1 / max(len(senders) + 1, 3) if len(receivers) > 1 else 0.5
    labels, bias = [], "θ" if paper.exercise.has_thresholds else "b"
    for row, column in np.argwhere(present):
        receiver, text = receivers[row], numeral(weights[row, column])
        if column == len(senders):
            above = Point(receiver.x, receiver.y - _RADIUS - _LINE / 2 - 1)
            diagram.labels.append((above, f"{bias} = {text}"))
            continue
        sender = senders[column]
        rim = _RADIUS / float(np.hypot(receiver.x - sender.x, receiver.y - sender.y))
        diagram.edges.append((sender.towards(receiver, rim), receiver.towards(sender, rim)))
        labels.append((receiver.towards(sender, share), text))
    # Where the labels would run into the nodes, the matrices have to do.
    room = share * (receivers[0].x - senders[0].x) - _RADIUS
    if all(len(text) * _LETTER / 2 <= room for _, text in labels):
        diagram.labels.extend(labels)


def _svg_ground(point: Point, text: str) -> str:
    """It stops an edge short of its label, where the edge would pass for a minus sign."""
    width, height = len(text) * _LETTER + 6, _LINE - 2
    left, top = point.x - width / 2, point.y - height / 2
    return f'<rect x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height}"/>'


def _svg_text(point: Point, text: str) -> str:
    return f'<text x="{point.x:.1f}" y="{point.y + 3.5:.1f}">{raised(text, "tspan")}</text>'


def raised(text: str, tag: str) -> str:
    """Escaped text with each layer number in a tag, as few fonts have legible raised brackets."""
    layer_number = r"⁽.+?⁾|\[\d+\]"
    return re.sub(layer_number, lambda m: f"<{tag}>{normalize('NFKC', m[0])}</{tag}>", escape(text))
