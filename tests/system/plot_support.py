"""Reads a plot in SVG back by its own axes, and asks what it ought to show."""

import re
from xml.etree import ElementTree

from client_support import answers, local

PLAIN, ACCENT = 0, 1


class Picture:
    def __init__(self, document):
        self.size = len(document)
        self.root = ElementTree.fromstring(document)
        self.words = [element.text for element in self.root.iterfind("{*}text")]
        lines = [
            (each, label)
            for each, label in zip(self.root, self.root[1:])
            if each.get("class") == "grid"
        ]
        self.x, self.y = (
            self.scale(
                [
                    (float(re.findall(r"[\d.]+", each.get("d"))[axis]), int(label.text))
                    for each, label in lines
                    if mark in each.get("d")
                ]
            )
            for axis, mark in enumerate("Vh")
        )

    @staticmethod
    def scale(ticks):
        (near, low), *_, (far, high) = ticks
        return lambda pixel: low + (float(pixel) - near) * (high - low) / (far - near)

    def strokes(self, ink):
        path = self.root.findall("{*}path[@class='marks']")[ink].get("d")
        return [
            tuple(map(float, stroke))
            for stroke in re.findall(r"M(\S+) ([\d.]+)[hv]([-\d.]+)", path)
        ]

    def dots(self, ink):
        return {(round(self.x(x)), round(self.y(y))) for x, y, _ in self.strokes(ink)}

    def bars(self, ink):
        return {round(self.x(x)): round(self.y(y + rise) - 0.5) for x, y, rise in self.strokes(ink)}

    def heat(self):
        """For each point of a heat map, the values that the legend gives to its colour."""
        keys = {
            each.get("fill"): [int(end) for end in re.findall(r"\d+", label.text)]
            for each, label in zip(self.root, self.root[1:])
            if each.get("width") == "10"
        }
        return {
            (round(self.x(x)), row): range(ends[0], ends[-1] + 1)
            for ink, path in enumerate(self.root.findall("{*}path[@class='marks']"))
            for ends in [keys[path.get("stroke")]]
            for x, y, rise in self.strokes(ink)
            for row in range(round(self.y(y) + 0.5), round(self.y(y + rise) + 0.5))
        }

    def bands(self):
        """The first and last heap of each."""
        edges = [
            (float(each.get("x")), float(each.get("width")))
            for each in self.root.iterfind("{*}rect[@class='period']")
        ]
        return [(round(self.x(x) + 0.5), round(self.x(x + width) - 0.5)) for x, width in edges]


def picture(words):
    return Picture("\n".join(answers("plot", "-o", "-", words)))


def pairs(*request):
    return {tuple(map(int, item.split())) for item in answers(*request)}


def losers(game, positions, form):
    verdicts = local(
        input="".join(f"classify {game} {form.format(*each)}\n" for each in positions)
    ).stdout
    return {
        each
        for each, verdict in zip(positions, verdicts.splitlines(), strict=True)
        if verdict == "ok P"
    }
