"""Write the screen snapshots and the README's pictures afresh, and contact sheets to look them over."""

import asyncio
import tempfile
from pathlib import Path

from PIL.Image import Image

from tests.support.players import game_night
from tests.support.tour import SIZES, TOURS, transcript
from tools.picture import DARK, LIGHT, picture, sheet

ROOT = Path(__file__).parent.parent
IN_THE_README = {"verdict": "amnesia.png", "pictures": "memoria-bluff.png"}


async def main() -> None:
    sheets = Path(tempfile.mkdtemp(prefix="misremember-screens-"))
    for tour in TOURS:
        for size in SIZES:
            stem, screens = f"{tour.__name__}-{size[0]}x{size[1]}", {}
            images: dict[tuple[str, str], list[Image]] = {DARK: [], LIGHT: []}
            with tempfile.TemporaryDirectory() as folder:
                async with game_night(Path(folder)) as night:
                    async for name, player in tour(night, size):
                        screens[name] = player.text
                        for theme, drawn in images.items():
                            drawn.append(picture(player.screen, theme))
                        if size == (80, 24) and name in IN_THE_README:
                            images[DARK][-1].save(ROOT / "docs" / IN_THE_README[name], optimize=True)
            (ROOT / "tests/tui/snapshots" / f"{stem}.txt").write_text(transcript(screens), "utf-8")
            sheet(images[DARK], 3).save(sheets / f"{stem}-dark.png")
            sheet(images[LIGHT], 3).save(sheets / f"{stem}-light.png")
    print(f"Contact sheets are in {sheets}")


if __name__ == "__main__":
    asyncio.run(main())
