"""Write the screen snapshots and the README's pictures afresh, and contact sheets to look them over."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.players import ON_WHITE, game_night
from tests.support.tour import SIZES, TOURS, transcript
from tools.page_screens import DEVICES, Screens, page_screens, save_sheets
from tools.picture import picture, sheet

ROOT = Path(__file__).parent.parent
USUAL_TERMINAL = {"TERM": "xterm-256color"}


async def terminal_screens(sheets: Path, size: tuple[int, int], theme: str) -> dict[str, Image.Image]:
    images = {}
    for tour in TOURS:
        stem, screens = f"{tour.__name__}-{size[0]}x{size[1]}", {}
        with tempfile.TemporaryDirectory() as folder:
            async with game_night(Path(folder)) as night:
                night.environment = USUAL_TERMINAL
                night.replies = ON_WHITE if theme == "light" else ""
                async for name, player in tour(night, size):
                    screens[name], images[name] = player.text, picture(player.screen)
        (ROOT / "tests/tui/snapshots" / f"{stem}.txt").write_text(transcript(screens), "utf-8")
    every, across = list(images.values()), {40: 5, 80: 3, 140: 2}[size[0]]
    for at in range(0, len(every), most := across * (across + 1)):
        sheet(every[at : at + most], across).save(sheets / f"terminal-{size[0]}-{theme}-{at + 1}.png")
    return images


async def record_a_reveal() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with game_night(Path(folder)) as night:
            night.environment = USUAL_TERMINAL
            player = await anext(player async for name, player in TOURS[0](night, (80, 24)) if name == "suspense")
            frames = []
            for _ in range(70):
                assert player.rows
                frames.append(picture(player.screen))
                await night.wait(0.1)
    frames[0].save(
        ROOT / "docs/reveal.gif", save_all=True, append_images=frames[1:], duration=100, loop=0, optimize=True
    )


def side_by_side(images: list[Image.Image], height: int = 520, gap: int = 16) -> Image.Image:
    scaled = [
        image.resize((image.width * height // image.height, height), Image.Resampling.LANCZOS) for image in images
    ]
    whole, left = Image.new("RGBA", (sum(image.width + gap for image in scaled) - gap, height)), 0
    for image in scaled:
        whole.paste(image, (left, 0))
        left += image.width + gap
    return whole


async def main() -> None:
    sheets, pages = Path(tempfile.mkdtemp(prefix="misremember-screens-")), Screens()
    terminals = {
        (size, theme): await terminal_screens(sheets, size, theme) for size in SIZES for theme in ("dark", "light")
    }
    await record_a_reveal()
    for device in DEVICES:
        pages |= await page_screens(device)
    save_sheets(pages, sheets)
    shown = [
        terminals[(80, 24), "light"]["declare"],
        pages["390", "light"]["amnesia declare"],
        pages["tv", "dark"]["amnesia verdict"],
    ]
    side_by_side(shown).save(ROOT / "docs/screens.png", optimize=True)
    large = terminals[(140, 42), "dark"]
    sheet([large["verdict"], large["commit"]], 2).quantize(256).save(ROOT / "docs/terminal.png", optimize=True)
    print(f"Contact sheets are in {sheets}")


if __name__ == "__main__":
    asyncio.run(main())
