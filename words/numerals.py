"""Finding the numerals and signs in a text: the parts that are said in words other than those written."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Kind = Literal["number", "ordinal", "decade", "point", "sign"]


class Numeral(NamedTuple):
    kind: Kind
    value: str  # Plain digits, or the sign. For a point, the digits after it, less any last zeros that don't matter.
    hint: str = ""  # Context that adds ways of saying it, such as "date". Comparing two numerals ignores this.
    together: str = ""  # A time or a decimal that this and the next two make, such as "7:30".
    places: str = ""  # For a point, all the digits after it, which are also the next numeral.
    guessed: bool = False  # It was read by a guess at the decimal mark, and the other mark gives another number.


CURRENCIES = "$€£¥₽"
_MONEY = f"[{CURRENCIES}]"
_SCALE = r"(?:thousand|[mb]illion|trillion)\b"
# Thousands that are separated by spaces, as in 12 000.
_CLEARLY_SPACED = r"(?:[1-9]\d?|[1-9]\d\d(?=\ 0))(?:\ \d{3})+(?!\d)"  # "100 200" is more likely two numbers.
_ANY_SPACED = r"[1-9]\d{0,2}(?:\ \d{3})+(?!\d)"
_DIGITS = rf"(?:{_CLEARLY_SPACED}|\d+)(?:[.,'’]\d+)*"
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_NO_SEPARATORS = str.maketrans("", "", ".,'’٬ ")
_HAS_SEPARATOR = re.compile(r"\d[., ]\d")
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_AFTER_VERSION = r"(?:(?<=\bv)|(?<=\bversi[oó]n\ ))"
_VERSION = re.compile(_AFTER_VERSION)
_UNIT = re.compile(
    rf""" \ ?(?: {_MONEY} | [%°] | {_SCALE} | 公斤 | 公里 | [米克升元] | (?:
        [kcm]?m | [km]?g | [cm]?l | lbs? | oz | ft | mph | кг | км | [см]?м | г | л | per\ ?cent | feet | inch(?:es)?
        | (?:kilo|centi|milli)?(?:met(?:re|er)|lit(?:re|er)|gram(?:me)?)s?
        | (?:kilo|mile|yard|ounce|ton|tonne|pint|gallon|cup|degree|second|minute|dollar|euro|pound)s? )\b )""",
    re.VERBOSE,
)
# These are said in another order than they are written.
_MONEY_FIRST = re.compile(rf"(?<!\d)({_MONEY}) ?(-?{_DIGITS}(?: {_SCALE})?)")
_PERCENT_FIRST = re.compile(r"百分之([\d.零〇一二两三四五六七八九十百点]+)")
_SHORT_FORMS = (  # What is written for short, and its usual form.
    (re.compile(r"(?<![^\s(-])\.(?=\d)"), "0."),
    (re.compile(rf"({_MONEY}{_DIGITS})k\b"), r"\1 thousand"),
    (re.compile(rf"({_MONEY}{_DIGITS})m\b"), r"\1 million"),
    (re.compile(r"(?<=\d) ?руб\b"), "₽"),
    (re.compile(r"(?<=\d[:.]\d\d) ?uhr\b"), ""),  # It is said between the hour and the minutes.
    (re.compile("⁄"), "/"),
)
_HOURS_AND_MINUTES = re.compile(r"(\d\d?) ?h ?(\d\d)(?!\d)")
_MONTHS = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
    r"|(?:январ|феврал|апрел|ма|июн|июл|сентябр|октябр|ноябр|декабр)я|марта|августа"
)
_MONTH_BEFORE = re.compile(rf"\b(?:{_MONTHS})\.? $")
_HINTS = {
    "article": re.compile(rf" ?(?:{_MONEY}|{_SCALE})"),  # "$1" is "a dollar".
    "ordinal": re.compile(r"\."),  # German writes "3." for third.
    "date": re.compile(rf" (?:of )?(?:{_MONTHS})\b| год"),
}


@cache
def decimal_mark(language: str | None) -> str | None:
    """None if the language is not known."""
    if language is None:
        return None
    if language == "en":  # This avoids loading Babel's data, which takes much memory.
        return "."
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        return get_decimal_symbol(language)
    except (UnknownLocaleError, ValueError):
        return None


@cache
def _pattern(mark: str, spaced: str) -> re.Pattern[str]:
    """The decimal mark only settles a number such as 2,500. Any other shows by its shape what its separators are."""
    return re.compile(
        rf"""(?:(?=[^\w\s]|\d)|(?<=\d))  # Letters are passed over without trying all that follows.
        (?: (?P<minus>(?<![\w.,;!?%°)\-–])[-–](?=\d)|−)
        | (?P<sign>{_MONEY}|[¢%&+=×@]|\#(?=\d)|°[cf]\b|°
            | (?<![\d/])(?:1/[234]|3/4)(?![\d/])|(?<=\d)p\b|(?<=\d)\ ?h(?![^\W\d]))
        | (?P<whole>
            (?!{_AFTER_VERSION} | \d+[{mark}]\d+(?![.,]?\d))
              [1-9]\d{{0,2}}(?P<group>[.,])\d{{3}}(?:(?P=group)\d{{3}})*(?!(?P=group)?\d)
            | [1-9]\d?(?:,\d\d)+,\d{{3}}(?!,?\d)  # India writes 12,34,567.
            | [1-9]\d{{0,2}}(?:['’٬]\d{{3}})+(?!\d)
            | {spaced}
            | \d+(?!\d|\.\d+\.\d|,\d+,\d))
          (?: (?P<point>[.,٫]|:(?=\d\d(?!\d)))(?P<decimals>\d+)(?:\ ?(?P<money>{_MONEY}))?
            | (?P<ordinal>st|nd|rd|th|i?[eè]me|[eè]?re|er?|\.?[oa]|-(?:[ыо]?й|а?я|[оы]?е|о?го|о?му?|у?ю|ы?х))\b
            | (?P<decade>['’]?s)\b )?
        | (?P<series>\d+(?:(?:\.\d+)+|(?:,\d+)+))  # A date, a version or a list.
        )""",
        re.VERBOSE,
    )


def split(text: str, language: str | None = None, guess: str = ".") -> Iterator[str | Numeral]:
    """Text in lower case, as its numerals and the stretches between them. `guess` is for an unknown decimal mark."""
    if re.search(r"\d", text):  # Most cards have none, and a deck may have thousands.
        text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text)
        for short, full in _SHORT_FORMS:
            text = short.sub(full, text)
        text = _MONEY_FIRST.sub(r"\2\1", text)
    text = _PERCENT_FIRST.sub(r"\1%", text)
    mark = decimal_mark(language) if _HAS_SEPARATOR.search(text) else "."
    spaced = _ANY_SPACED if mark == "," else _CLEARLY_SPACED
    position = 0
    for found in _pattern(mark or guess, spaced).finditer(text):
        yield text[position : found.start()]
        yield from _numerals(found, mark)
        position = found.end()
    yield text[position:]


def _numerals(found: re.Match[str], mark: str | None) -> list[Numeral]:
    if found["series"]:
        return [Numeral("number", each) for each in re.split("[.,]", found["series"])]
    if found["minus"]:
        return [Numeral("sign", "-")]
    if found["sign"]:
        return [Numeral("sign", found["sign"].strip())]
    whole = found["whole"].translate(_NO_SEPARATORS)
    written = found["whole"] + (found["point"] or "") + (found["decimals"] or "")
    guessed = mark is None and bool(_THOUSANDS_OR_DECIMAL.fullmatch(written))
    if found["decimals"]:
        return _with_places(found, whole, mark, guessed)
    ending = found["ordinal"] or found["decade"]
    if ending:
        kind: Kind = "ordinal" if found["ordinal"] else "decade"
        could_be_a_unit = len(ending) == 1  # "9.580s" may be seconds, but "1,000th" is no decimal.
        return [Numeral(kind, whole, guessed=guessed and could_be_a_unit)]
    hint = _hint(found)
    if time := _HOURS_AND_MINUTES.match(found.string, found.start()):
        return [Numeral("number", whole, hint, f"{whole}:{time[2]}")]
    return [Numeral("number", whole, hint, guessed=guessed)]


def _hint(found: re.Match[str]) -> str:
    """What the text around a whole number says about it."""
    text = found.string
    before = text[max(0, found.start() - 12) : found.start()]
    if _MONTH_BEFORE.search(before):
        return "date"
    for hint, what_follows in _HINTS.items():
        if what_follows.match(text, found.end()):
            return hint
    return ""


def _with_places(found: re.Match[str], whole: str, mark: str | None, guessed: bool) -> list[Numeral]:
    """A decimal, a price or a time: the whole number, the point, the digits after it, and any currency."""
    places = found["decimals"]
    money = found["money"] or ""
    # Two places may be the minutes of a time or the cents of a price, which are said with no "point".
    has_two_places = len(places) == 2
    if money and places == "00":
        return [Numeral("number", whole, "article"), Numeral("sign", money)]
    if money and whole == "0" and has_two_places:
        return [Numeral("number", str(int(places))), Numeral("sign", "p" if money == "£" else "¢")]
    is_amount = _is_an_amount(found, mark)
    significant = places.rstrip("0") if is_amount else places
    separator = ":" if has_two_places and not is_amount else "."
    unit = ""  # What may be said in place of "point": the currency, or "h" for hours.
    if has_two_places:
        unit = money or "h"
    parts = [
        Numeral("number", whole, "article" if money else "", together=whole + separator + significant),
        Numeral("point", significant, unit, places=places, guessed=guessed),
        Numeral("number", places, "places"),
    ]
    if money:
        parts.append(Numeral("sign", money, "price" if has_two_places else ""))
    return parts


def _is_an_amount(found: re.Match[str], mark: str | None) -> bool:
    """Whether it can only be a decimal. In a time, a date or a version, such as 1.10, a last zero counts."""
    point = found["point"]
    if point == ":" or _VERSION.match(found.string, found.start()):
        return False
    if _UNIT.match(found.string, found.end("decimals")) or not found["whole"].isdecimal():
        return True
    if len(found["decimals"]) > 2 or point == "٫":
        return True
    return point == "," and mark != "."
