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

_SIGN_LANGUAGES = ("en", "fr", "es", "de", "ru", "zh")
# The words for each sign, in the order of _SIGN_LANGUAGES. Spaces separate the choices, so "per cent" needs a hyphen.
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
_MOST_DIGITS_SPELLED = 12


@lru_cache(maxsize=2048)
def sayings(numeral: Numeral, language: str) -> tuple[str, ...]:
    """As bare letters, the plainest first. An empty one means that it may go unsaid."""
    value = numeral.value
    hint = numeral.hint
    match numeral.kind:
        case "sign" if hint == "price":
            small_coin = "p" if value == "£" else "¢"
            found = [*_words_for_sign(value, language), *_words_for_sign(small_coin, language), ""]
        case "sign" if value in _TEMPERATURE_SCALES:
            found = [word + scale for word in _words_for_sign("°", language) for scale in _TEMPERATURE_SCALES[value]]
        case "sign":
            found = _words_for_sign(value, language)
            if value == "#":
                found.append("")
            if value in CURRENCIES:
                found += [of + each for each in found for of in _OF.get(language, ())]
        case "point":
            found = [*_words_for_sign(".", language), *_joining_words(hint, language)]
        case "number" if hint == "places":
            found = _decimal_places(value, language)
            if value == "00":
                found += ["", "oclock"]
        case "ordinal":
            found = _spelled(value, language, "ordinal")
            if language == "de":  # As in "die 80er".
                found += [each + "er" for each in _spelled(value, language)]
        case "decade":
            found = [re.sub("y$", "ie", each) + "s" for each in _spelled(value, language)]
        case "number":
            found = _whole_number(value, hint, language)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=256)
def shortenings(point: Numeral, language: str) -> tuple[str, ...]:
    """Ways of saying a point and its places that leave out a zero: "point five" for .50, "pounds five" for .05."""
    found = []
    if point.value and point.value != point.places:
        found += [
            word + each for word in _words_for_sign(".", language) for each in _decimal_places(point.value, language)
        ]
    if point.hint and point.places.startswith("0"):
        found += [
            joiner + each
            for joiner in _joining_words(point.hint, language)
            for each in _spelled(point.places, language)
        ]
    return tuple(found)


@lru_cache(maxsize=1024)
def could_start_a_word(letter: str, language: str) -> bool:
    return letter.isalpha() and language in LANGUAGES.get(scripts(letter)[0], ())


def _joining_words(unit: str, language: str) -> list[str]:
    """What may come between the hours and the minutes, or the dollars and the cents."""
    if not unit:
        return []
    return [
        word + joiner
        for word in ("", *_words_for_sign(unit, language))
        for joiner in ("", "con", *_words_for_sign("&", language))
    ]


def _decimal_places(digits: str, language: str) -> list[str]:
    """The zeros at the start are said, since "point five" is not .05."""
    rest = digits.lstrip("0") or "0"
    zeros = _digit_by_digit(digits.removesuffix(rest), language)
    return [*_digit_by_digit(digits, language), *(start + each for start in zeros for each in _spelled(rest, language))]


def _whole_number(digits: str, hint: str, language: str) -> list[str]:
    found = _spelled(digits, language)
    if len(digits) > 2 or digits.startswith("0"):
        found += _digit_by_digit(digits, language)
    if hint == "article" and digits == "1" and language == "en":
        found.append("a")
    has_ordinal_dot = hint == "ordinal" and language in ("de", "ru")
    may_be_russian_year = language == "ru" and len(digits) == 4
    if hint == "date" or has_ordinal_dot or may_be_russian_year:
        found += _spelled(digits, language, "ordinal")
    return found


def _words_for_sign(sign: str, language: str) -> list[str]:
    return [letters(word) for word in _SIGNS[sign][_SIGN_LANGUAGES.index(language)].split()]


def _digit_by_digit(digits: str, language: str) -> list[str]:
    plain = "".join(_digit_names(language)[int(digit)] for digit in digits)
    return [plain, plain.replace("zero", "oh")] if language == "en" else [plain]


@cache
def _digit_names(language: str) -> list[str]:
    return [_spelled(str(digit), language)[0] for digit in range(10)]


def _spelled(digits: str, language: str, kind: str = "cardinal") -> list[str]:
    from unicode_rbnf.engine import RbnfError

    if len(digits) > _MOST_DIGITS_SPELLED:
        return []
    engine = _engine(language)
    # A Russian number has genders only if it ends in 1 or 2. Skipping them saves spelling six cases of each.
    one_gender_is_enough = language == "ru" and kind == "cardinal" and digits[-1] not in "12"
    found = []
    for rules in _rule_sets(language, kind, year=1000 < int(digits) < 10000):
        if one_gender_is_enough and "masculine" not in rules:
            continue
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
