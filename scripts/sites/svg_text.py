"""Prints a line for each text of an SVG file that CairoSVG or rsvg leaves unreadable.

A text is readable if taking it out of the file changes enough pixels, by enough.
"""

import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import cairosvg
from PIL import Image, ImageChops

SVG = "http://www.w3.org/2000/svg"
ZOOM = 2
# Of 255 levels of grey.
LEAST_CONTRAST = 70
# Letters of 11 pixels have about 50 each at this zoom.
LEAST_PIXELS_A_LETTER = 20

Renderer = Callable[[bytes], bytes]
Label = tuple[str, str]


def with_cairosvg(svg: bytes) -> bytes:
    png: bytes = cairosvg.svg2png(svg, scale=ZOOM, background_color="white")
    return png


def with_rsvg(svg: bytes) -> bytes:
    command = ["rsvg-convert", f"--zoom={ZOOM}", "--background-color=white"]
    return subprocess.run(command, input=svg, capture_output=True, check=True).stdout


def label(text: ElementTree.Element) -> Label:
    """Its words and its place, which a halo drawn beneath it shares."""
    return "".join(text.itertext()).strip(), " ".join(text.get(key, "") for key in ("x", "y", "transform"))


def picture(svg: bytes, render: Renderer, without: Label | None = None) -> Image.Image:
    root = ElementTree.fromstring(svg)
    for parent in list(root.iter()):
        for text in parent.findall(f"{{{SVG}}}text"):
            if label(text) == without:
                parent.remove(text)
    return Image.open(io.BytesIO(render(ElementTree.tostring(root)))).convert("L")


def unreadable(svg: bytes, render: Renderer) -> list[str]:
    labels = sorted({label(text) for text in ElementTree.fromstring(svg).iter(f"{{{SVG}}}text")})
    if not labels:
        return ["(the file has no text)"]
    whole = picture(svg, render)
    faint = []
    for words, place in labels:
        changes = ImageChops.difference(whole, picture(svg, render, (words, place))).histogram()
        if sum(changes[LEAST_CONTRAST:]) < LEAST_PIXELS_A_LETTER * sum(map(str.isalnum, words)):
            faint.append(words)
    return faint


if __name__ == "__main__":
    ElementTree.register_namespace("", SVG)
    for name, renderer in (("CairoSVG", with_cairosvg), ("rsvg", with_rsvg)):
        for lost in unreadable(Path(sys.argv[1]).read_bytes(), renderer):
            print(f"{name}: {lost}")
