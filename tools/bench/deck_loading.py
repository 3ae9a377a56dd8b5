"""Whether reading a deck takes time in proportion to its size."""

from time import process_time

from decks.parsing.reading import read_bytes

SIZES = (1_000, 10_000)
TRIES = 5


def measure() -> dict[str, list[float]]:
    """For each form, the milliseconds of CPU at each size."""
    return {suffix: [_best_time(suffix, _file(suffix, size)) for size in SIZES] for suffix in (".txt", ".csv", ".toml")}


def _file(suffix: str, size: int) -> bytes:
    heading, card = {
        ".txt": ("# Kitchen\n", "{easy}\n"),
        ".csv": ("category,easy,hard\n", "Kitchen,{easy},{easy} and always will be\n"),
        ".toml": ("", '[[cards]]\ncategory = "Kitchen"\neasy = "{easy}"\nhard = "{easy} and always will be"\n'),
    }[suffix]
    return (heading + "".join(card.format(easy=f"Mug number {at} has always been mine") for at in range(size))).encode()


def _best_time(suffix: str, data: bytes) -> float:
    times = []
    for _ in range(TRIES):
        began = process_time()
        read_bytes("mugs", data, suffix)
        times.append(1000 * (process_time() - began))
    return min(times)
