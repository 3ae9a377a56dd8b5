"""The usual ways of saying a numeral. Numbers are spelled by Unicode's rules (CLDR); the signs' words are here."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from words.letters import letters, scripts
from words.numerals import CURRENCIES, Numeral

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

LANGUAGES = {"LATIN": ("en", "fr", "es", "de"), "CYRILLIC": ("ru",), "CJK": ("zh",)}

_COLUMNS = ("en", "fr", "es", "de", "ru", "zh")
_SIGNS = {
    "&": ("and", "et", "y e", "und", "и", "和"),
    "-": ("minus negative", "moins", "menos", "minus", "минус", "负 零下"),
    "+": ("plus", "plus", "más", "plus", "плюс", "加"),
    "=": ("equals is", "égale égalent font", "igual-a son", "gleich ist", "равно", "等于"),
    "×": ("times by", "fois", "por", "mal", "на", "乘 乘以"),
    "@": ("at", "arobase", "arroba", "at", "собака", ""),
    ".": ("point", "virgule", "coma punto", "komma", "запятая целых целая точка и", "点"),
    "#": ("number", "numéro", "número", "nummer", "номер", "第"),
    "%": ("percent", "pour-cent", "por-ciento por-cien", "prozent", "процентов процента процент", ""),
    "°": ("degrees degree", "degrés degré", "grados grado", "grad", "градусов градуса градус", "度"),
    "h": ("h hours hour", "heures heure h", "y horas h", "uhr h", "часов часа час", "点"),
    "$": ("dollars dollar", "dollars dollar", "dólares dólar pesos peso", "dollar", "долларов доллара доллар", "美元"),
    "€": ("euros euro", "euros euro", "euros euro", "euro", "евро", "欧元"),
    "£": ("pounds pound", "livres livre", "libras libra", "pfund", "фунтов фунта фунт", "英镑"),
    "¥": ("yen yuan", "yens yen yuans yuan", "yenes yen yuanes yuan", "yen yuan", "иен юаней юаня юань", "元 块 日元"),
    "₽": ("roubles rouble rubles ruble", "roubles rouble", "rublos rublo", "rubel", "рублей рубля рубль", "卢布"),
    "¢": ("cents cent", "centimes centime cents", "céntimos centavos", "cent", "центов цента копеек копейки", "分"),
    "p": ("pence penny p", "p", "p", "p", "", ""),
    "1/2": ("half a-half one-half and-a-half", "demi un-demi et-demi et-demie", "medio y-medio y-media", "halb einhalb",
            "половина с-половиной", "半 二分之一"),
    "1/3": ("a-third one-third", "un-tiers", "un-tercio", "ein-drittel", "треть", "三分之一"),
    "1/4": ("a-quarter one-quarter and-a-quarter", "un-quart", "un-cuarto", "ein-viertel", "четверть", "四分之一"),
    "3/4": ("three-quarters", "trois-quarts", "tres-cuartos", "drei-viertel", "три-четверти", "四分之三"),
}  # fmt: skip
_TEMPERATURE_SCALES = {"°c": ("", "c", "celsius", "centigrade", "цельсия"), "°f": ("", "f", "fahrenheit")}
# What speakers drop or shorten at the start of the full form: "a hundred", "tausend", "тысяча".
_SHORTER = {
    "en": (re.compile("^one(?=hundred|thousand|[mb]illion)"), ("a", "")),
    "de": (re.compile("^ein(?=hundert|tausend)"), ("",)),
    "zh": (re.compile("^一(?=[百千万])"), ("",)),
    "ru": (re.compile("^од(?:на|ну|ной|ин)(?=тысяч|миллион)"), ("",)),
}
_OF = {"fr": ("d", "de"), "es": ("de",)}  # "Un million d'euros".
_LONGEST_SPELLED = 12


@lru_cache(maxsize=2048)
def sayings(numeral: Numeral, language: str) -> tuple[str, ...]:
    """As bare letters, the plainest first. An empty one means that it may go unsaid."""
    value, hint = numeral.value, numeral.hint
    match numeral.kind:
        case "sign" if hint == "price":
            found = [*_words(value, language), *_words("p" if value == "£" else "¢", language), ""]
        case "sign" if value in _TEMPERATURE_SCALES:
            found = [word + scale for word in _words("°", language) for scale in _TEMPERATURE_SCALES[value]]
        case "sign":
            found = _words(value, language)
            found += [""] if value == "#" else []
            found += [of + each for each in found for of in _OF.get(language, ()) if value in CURRENCIES]
        case "point":
            found = [*_words(".", language), *_joints(hint, language)]
        case "number" if hint == "places":
            found = _places(value, language)
            found += ["", "oclock"] if value == "00" else []
        case "ordinal":
            found = _spelled(value, language, "ordinal")
            found += [each + "er" for each in _spelled(value, language)] if language == "de" else []  # "die 80er"
        case "decade":
            found = [re.sub("y$", "ie", each) + "s" for each in _spelled(value, language)]
        case "number":
            found = _number(value, hint, language)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=256)
def shortenings(point: Numeral, language: str) -> tuple[str, ...]:
    """Ways of saying a point and its places that leave out a zero: "point five" for .50, "pounds five" for .05."""
    found = []
    if point.value and point.value != point.places:
        found += [word + each for word in _words(".", language) for each in _places(point.value, language)]
    if point.hint and point.places.startswith("0"):
        found += [joint + each for joint in _joints(point.hint, language) for each in _spelled(point.places, language)]
    return tuple(found)


@lru_cache(maxsize=1024)
def could_start_a_word(letter: str, language: str) -> bool:
    return letter.isalpha() and language in LANGUAGES.get(scripts(letter)[0], ())


def _joints(unit: str, language: str) -> list[str]:
    """What may come between the hours and the minutes, or the dollars and the cents."""
    if not unit:
        return []
    return [word + joint for word in ("", *_words(unit, language)) for joint in ("", "con", *_words("&", language))]


def _places(digits: str, language: str) -> list[str]:
    """The zeros at the start are said, since "point five" is not .05."""
    rest = digits.lstrip("0") or "0"
    zeros = _digit_by_digit(digits.removesuffix(rest), language)
    return [*_digit_by_digit(digits, language), *(start + each for start in zeros for each in _spelled(rest, language))]


def _number(digits: str, hint: str, language: str) -> list[str]:
    found = _spelled(digits, language)
    if len(digits) > 2 or digits.startswith("0"):
        found += _digit_by_digit(digits, language)
    if hint == "article" and (digits, language) == ("1", "en"):
        found.append("a")
    elif hint == "date" or (hint == "ordinal" and language in ("de", "ru")) or (language == "ru" and len(digits) == 4):
        found += _spelled(digits, language, "ordinal")
    return found


def _words(sign: str, language: str) -> list[str]:
    return [letters(word) for word in _SIGNS[sign][_COLUMNS.index(language)].split()]


def _digit_by_digit(digits: str, language: str) -> list[str]:
    plain = "".join(_digit_names(language)[int(digit)] for digit in digits)
    return [plain, plain.replace("zero", "oh")] if language == "en" else [plain]


@cache
def _digit_names(language: str) -> list[str]:
    return [_spelled(str(digit), language)[0] for digit in range(10)]


def _spelled(digits: str, language: str, kind: str = "cardinal") -> list[str]:
    from unicode_rbnf.engine import RbnfError

    if len(digits) > _LONGEST_SPELLED:
        return []
    engine, found = _engine(language), []
    for rules in _rule_sets(language, kind, year=1000 < int(digits) < 10000):
        if (language, kind) == ("ru", "cardinal") and digits[-1] not in "12" and "masculine" not in rules:
            continue  # Only its ones and twos have genders, and each of those has six cases.
        with suppress(RbnfError):  # Some Russian cases have no rule for millions.
            found.append("".join(engine.iter_format_number(int(digits), rules)))
    found = [letters(each) for each in dict.fromkeys(found)]
    if language in _SHORTER:
        start, instead = _SHORTER[language]
        found += [start.sub(other, each) for each in found if start.match(each) for other in instead]
    return found


@cache
def _rule_sets(language: str, kind: str, year: bool) -> list[str]:
    names = [name for name, rules in _engine(language).rulesets.items() if not rules.is_private]
    wanted = [name for name in names if name.startswith(f"spellout-{kind}") and "financial" not in name]
    if kind == "ordinal":
        return wanted
    # A Russian year is an ordinal, and a Chinese one is read digit by digit.
    if year and language not in ("ru", "zh"):
        wanted.append("spellout-numbering-year")
    return ["spellout-numbering", *wanted]


@cache
def _engine(language: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)
