"""Reading a QR code as a phone would: from a picture."""

import io
import subprocess

from PIL import Image, ImageDraw

from tests.support import programs
from tools.picture import colour


def scanned(png):
    command = [
        programs.program("zbarimg", "zbar-tools"),
        "--quiet",
        "--raw",
        "--nodbus",
        "-Sdisable",
        "-Sqr.enable",
        "-",
    ]
    return subprocess.run(command, input=png, capture_output=True).stdout.decode().split()


def photographed(screen, theme):
    """A pyte screen's colours and blocks. Letters are left out, so that it needs no font."""
    image = Image.new("RGB", (screen.columns * 8, screen.lines * 16))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = colour(cell.fg, theme[0]), colour(cell.bg, theme[1])
            for half, blocks in enumerate(("▀█", "▄█")):
                top = y * 16 + half * 8
                draw.rectangle((x * 8, top, x * 8 + 7, top + 7), ink if cell.data and cell.data in blocks else paper)
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
