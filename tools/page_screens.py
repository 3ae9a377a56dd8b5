"""Contact sheets of the page's screens, on each kind of device, light and dark."""

import io
import tempfile
from collections import defaultdict
from pathlib import Path

from PIL import Image

from tests.support.browsers import LAPTOP, PHONE, SMALL_PHONE, TV, room_of
from tests.support.page_tour import TOURS
from tools.picture import sheet

Screens = dict[tuple[str, str], dict[str, Image.Image]]  # By device and theme, and then by name.

DEVICES = {"320": SMALL_PHONE, "390": PHONE, "laptop": LAPTOP}


async def page_screens(device: str) -> Screens:
    """With those of the TV that is in the room."""
    screens: Screens = defaultdict(dict)
    for tour in TOURS:
        with tempfile.TemporaryDirectory() as folder:
            async with room_of(Path(folder)) as room:
                async for name, tab in tour(room, DEVICES[device]):
                    on = "tv" if tuple(tab.page.viewport_size.values()) == TV else device
                    await tab.page.evaluate("Promise.allSettled([...document.images].map((i) => i.src && i.decode()))")
                    for theme in ("light", "dark"):
                        await tab.page.emulate_media(color_scheme=theme)
                        image = Image.open(io.BytesIO(await tab.page.screenshot()))
                        screens[on, theme][f"{tour.__name__} {name}"] = image
    return screens


def save_sheets(screens: Screens, folder: Path) -> None:
    for (device, theme), named in screens.items():
        images = list(named.values())
        across, down = (2, 3) if images[0].width > 600 else (5, 2)
        for at in range(0, len(images), across * down):
            sheet(images[at : at + across * down], across).save(folder / f"page-{device}-{theme}-{at + 1}.png")
