"""How much a deck, and the work of reading one, may take."""

from words.message import listing, msg

MEGABYTE = 1024 * 1024

ZIP = b"PK\x03\x04"  # The first bytes of a zip file. Zips have higher limits than other files.

MAX_BYTES = 5 * MEGABYTE
TOO_LARGE = msg(
    "The file is too large: a deck may be {most} MB at most. Split it into smaller decks.", most=MAX_BYTES // MEGABYTE
)
MAX_CARDS = 20_000
TOO_MANY_CARDS = msg("The deck has more than {most} cards. Split it into smaller decks.", most=MAX_CARDS)
MAX_UNPACKED_BYTES = 40 * MEGABYTE  # A full deck is about 12 MB of a workbook's XML.

LONGEST_NAME = 40
LONGEST_LABEL = 60

PHOTO_FORMATS = listing(("PNG", "JPEG", "WebP", "GIF", "HEIC", "AVIF"), "or")
MAX_PHOTOS = 500
MAX_FILES = 5_000  # In a folder or a zip, with the videos and other files that are passed over.
MAX_PHOTO_BYTES = 50 * MEGABYTE
MAX_ZIP_BYTES = 2_000 * MEGABYTE  # Of photos, packed or unpacked.
ZIP_TOO_LARGE = msg("The zip holds more than {most} MB. Split it.", most=MAX_ZIP_BYTES // MEGABYTE)
MAX_JPEG_PIXELS = 170_000_000  # A large JPEG is decoded at a fraction of its size; other images are decoded whole.
MAX_PIXELS = 65_000_000
LONGEST_PICTURE_SIDE = 1280  # In pixels, as it is stored.

MAX_UPLOADS = 100
MAX_UPLOADED_CARDS = 100_000  # All uploads together, since the server keeps every deck in memory.
MAX_UPLOADED_PHOTOS = 5_000  # All uploads together, to limit the space that they take on the disk.
MAX_ARRIVING_BYTES = 4 * MAX_ZIP_BYTES  # Of all the files that are being received or read.

READER_MEMORY = 768 * MEGABYTE
SECONDS_FOR_A_FILE = 20  # In a folder or a zip, each photo gets this long.


def seconds_to_upload(size: int) -> int:
    """The time allowed grows with the bytes received, so a big zip can arrive over a weak Wi-Fi."""
    return 120 + 4 * (size // MEGABYTE)
