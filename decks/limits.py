"""How much a deck, and the work of reading one, may take."""

from words.message import msg

MEGABYTE = 1024 * 1024

MAX_BYTES = 5 * MEGABYTE
TOO_LARGE = msg(
    "The file is too large: a deck may be {most} MB at most. Split it into smaller decks.", most=MAX_BYTES // MEGABYTE
)
MAX_CARDS = 20_000
MAX_UNPACKED_BYTES = 40 * MEGABYTE  # A full deck is about 12 MB of a workbook's XML.

LONGEST_NAME = 40
LONGEST_LABEL = 60

MAX_PHOTOS = 200
MAX_PHOTO_BYTES = 50 * MEGABYTE
MAX_ZIP_BYTES = 100 * MEGABYTE  # Of photos, packed or unpacked.
MAX_JPEG_PIXELS = 170_000_000  # A large JPEG is decoded at a fraction of its size; other images are decoded whole.
MAX_PIXELS = 65_000_000
LONGEST_PICTURE_SIDE = 1280  # In pixels, as it is stored.

MAX_UPLOADS = 100
MAX_UPLOADED_CARDS = 100_000  # All uploads together, since the server keeps every deck in memory.

READER_MEMORY = 768 * MEGABYTE
SECONDS_FOR_A_FILE = 20
SECONDS_FOR_A_FOLDER = 180
