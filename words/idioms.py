"""Ways of saying a time or a decimal that do not follow its digits, such as "half past seven" for 7:30."""

from functools import lru_cache

from words.letters import letters
from words.numerals import Numeral
from words.spoken import sayings

# `n` is the number before the colon or the point, `next` the hour after it, and `nth` that hour's ordinal.
# `past` is the minutes, and `to` those that are left.
_IDIOMS = {
    ":30": {
        "en": "half past {n}|half {n}",
        "fr": "{n} heures et demie|{n} heure et demie",
        "es": "{n} y media",
        "de": "halb {next}",
        "ru": "пол {nth}|половина {nth}|половине {nth}",
        "zh": "{n}点半",
    },
    ":15": {
        "en": "quarter past {n}|a quarter past {n}",
        "fr": "{n} heures et quart|{n} heure et quart",
        "es": "{n} y cuarto",
        "de": "viertel nach {n}",
        "ru": "четверть {nth}",
        "zh": "{n}点一刻",
    },
    ":45": {
        "en": "quarter to {next}|a quarter to {next}",
        "fr": "{next} heures moins le quart|{next} heure moins le quart",
        "es": "{next} menos cuarto",
        "de": "viertel vor {next}",
        "ru": "без четверти {next}",
        "zh": "{n}点三刻",
    },
    ":": {
        "en": "{past} past {n}|{to} to {next}",
        "fr": "{next} heures moins {to}",
        "es": "{next} menos {to}",
        "de": "{past} nach {n}|{to} vor {next}",
        "ru": "без {to} {next}|{past} минут {nth}",
        "zh": "{n}点{past}分",
    },
    "12:00": {"en": "noon|midday|midnight", "fr": "midi|minuit", "es": "mediodía", "de": "mittag", "ru": "полдень"},
    ".5": {
        "en": "{n} and a half",
        "fr": "{n} et demi|{n} et demie",
        "es": "{n} y medio|{n} y media",
        "de": "{n} einhalb",
        "ru": "{n} с половиной|{n} целых пять десятых",
    },
    "0.5": {"en": "point five|half|half a|a half"},
    "1.5": {"de": "anderthalb", "ru": "полтора|полторы"},
}


@lru_cache(maxsize=256)
def idioms(written: str, language: str) -> tuple[str, ...]:
    """As bare letters. `written` is as in `Numeral.together`."""
    if len(written) > len("999.5"):
        return ()
    if ":" in written:
        return _time_idioms(written, language)
    whole, point, places = written.partition(".")
    templates = _templates([written, point + places], language)
    return _filled_in(templates, {"n": Numeral("number", whole)}, language)


def _time_idioms(written: str, language: str) -> tuple[str, ...]:
    hour, _, minutes = written.partition(":")
    if int(hour) > 24 or int(minutes) > 59:
        return ()
    next_hour = str(int(hour) % 12 + 1)
    numbers = {
        "n": Numeral("number", hour),
        "next": Numeral("number", next_hour),
        "nth": Numeral("ordinal", next_hour),
        "past": Numeral("number", str(int(minutes))),
        "to": Numeral("number", str(60 - int(minutes))),
    }
    return _filled_in(_templates([written, f":{minutes}", ":"], language), numbers, language)


def _templates(keys: list[str], language: str) -> list[str]:
    found = []
    for key in keys:
        if language in _IDIOMS.get(key, {}):
            found += _IDIOMS[key][language].split("|")
    return found


def _filled_in(templates: list[str], numbers: dict[str, Numeral], language: str) -> tuple[str, ...]:
    """Each template, with each way of saying each of its numbers."""
    for name, number in numbers.items():
        placeholder = "{" + name + "}"
        filled = []
        for template in templates:
            if placeholder in template:
                filled += [template.replace(placeholder, word) for word in sayings(number, language)]
            else:
                filled.append(template)
        templates = filled
    return tuple(map(letters, templates))
