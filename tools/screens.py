"""Write the screen snapshots and the README's pictures afresh, and contact sheets to look them over."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.players import game_night
from tests.support.tour import SIZES, TOURS, transcript
from tools.page_screens import DEVICES, Screens, page_screens, save_sheets
from tools.picture import DARK, LIGHT, picture, sheet

ROOT = Path(__file__).parent.parent


async def terminal_screens(sheets: Path) -> Image.Image:
    """Gives the one for the README."""
    for tour in TOURS:
        for size in SIZES:
            stem, screens = f"{tour.__name__}-{size[0]}x{size[1]}", {}
            images: dict[tuple[str, str], list[Image.Image]] = {DARK: [], LIGHT: []}
            with tempfile.TemporaryDirectory() as folder:
                async with game_night(Path(folder)) as night:
                    async for name, player in tour(night, size):
                        screens[name] = player.text
                        for theme, drawn in images.items():
                            drawn.append(picture(player.screen, theme))
                        if (name, size) == ("verdict", (80, 24)):
                            chosen = images[DARK][-1]
            (ROOT / "tests/tui/snapshots" / f"{stem}.txt").write_text(transcript(screens), "utf-8")
            sheet(images[DARK], 3).save(sheets / f"{stem}-dark.png")
            sheet(images[LIGHT], 3).save(sheets / f"{stem}-light.png")
    return chosen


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
    terminal = await terminal_screens(sheets)
    for device in DEVICES:
        pages |= await page_screens(device)
    save_sheets(pages, sheets)
    shown = [terminal, pages["390", "light"]["memoria pictures"], pages["tv", "dark"]["amnesia verdict"]]
    side_by_side(shown).save(ROOT / "docs/screens.png", optimize=True)
    print(f"Contact sheets are in {sheets}")


if __name__ == "__main__":
    asyncio.run(main())
