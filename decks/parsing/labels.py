"""A photo's label, from its file's name."""

import re
from pathlib import PurePath

from decks.limits import LONGEST_LABEL
from decks.parsing.cards import tidy

# How cameras, phones and chat programs begin a name: a counter, a time or a code.
_CODE = r"[\da-f]{8}(?:-?[\da-f]{4}){2,}[\da-f-]*"
_CAMERA = r"_?(?:img|mg|dsc[fn]?|pxl|mvimg|dji|gopr|pict|imgp|cimg|sam_|pano|wp|fb_img|received|snapchat)[ _-]?e?\d{3}"
_PROGRAM = (
    r"(?:p|photo|image|signal|screen ?shot|capture d.écran|bildschirmfoto"
    r"|(?:\w+ de )?whatsapp(?: \w+)?|微信图片|mmexport)[ _-]?\d{4}"
)
_UNNAMED = r"fullsizerender|image\d|\d(?=\w{0,2}[a-z])[a-z\d]{3}\d{4}\b"  # The last is a Canon's own four characters.
_TIME = r"\d{6}|\d{4}-\d\d-\d\d"
_MORE = (
    r"(?<=_)[\da-f]{8}\b|[\d _.:()~-]|\b(?:at|à|um|a las)(?= \d)|\b[ap]m\b"
    r"|(?:wa|burst|hdr|mp|portrait|night|cover|edited|copy|ios)(?![a-z])"
)
_MADE_UP = re.compile(f"{_CODE}|(?:{_CAMERA}|{_PROGRAM}|{_UNNAMED}|{_TIME})(?:{_MORE})*", re.IGNORECASE)


def label_of(file: PurePath) -> str | None:
    """None if nobody has named it. "IMG_2041 Beach" is "Beach"."""
    name = tidy(file.stem)
    if made_up := _MADE_UP.match(name):
        name = name[made_up.end() :] if sum(map(str.isalpha, name[made_up.end() :])) > 1 else ""
    return tidy(name.replace("_", " "))[:LONGEST_LABEL].strip() or None
