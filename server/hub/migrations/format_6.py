"""Format 6: a table's fields are grouped into parts, and some have plainer names."""

from typing import Any

from decks.pictures import PictureStore

SCHEMA = ()

# For each part, the old name of each field and its new one.
_PARTS = {
    "roster": {
        "everyone": "everyone",
        "next_seat": "next_id",
        "departed": "departed",
        "seats_by_key": "seats_by_key",
        "owner": "owner",
        "host": "host",
        "locked": "locked",
        "barred": "barred",
        "readmitted": "readmitted",
        "tallies": "tallies",
        "screens": "screens",
    },
    "clock": {
        "changed_at": "changed_at",
        "grace": "reconnect_seconds",
        "played": "played",
        "moment": "step",
        "timers": "timers",
        "paused": "paused",
        "faulty": "faulty",
        "holders": "held_by",
        "deserted_at": "deserted_at",
        "regroup": "regroup_seconds",
    },
    "chat": {"chat": "lines", "news": "news", "lines": "count"},
    "night": {"starts": "games_started", "games": "games_finished", "wins": "wins", "result": "result"},
    "lobby": {"other_settings": "other_games", "chosen": "chosen", "before_preset": "before_preset"},
}
_SEAT = {
    "earlier": "earlier_seats",
    "grace": "reconnect_seconds_left",
    "asking": "open_prompt",
    "asked": "prompts_asked",
    "closed": "closed_prompt",
    "overtaken": "expired_tokens",
    "lapses": "timeouts",
    "claims": "claimed_seat",
    "held": "delayed_chat",
}


def convert(table: Any, deck: Any, pictures: PictureStore) -> None:
    barred_seats = [each["seat"] for each in table.get("barred", ()) if each.get("seat")]
    for seat in (*table["everyone"], *table.get("readmitted", ()), *barred_seats):
        seat |= _taken_from(seat, _SEAT)
        if prompt := seat.get("open_prompt"):
            prompt |= _taken_from(prompt, {"needless": "informational"})
    if table["game"] == "amnesia":
        for match in filter(None, (table["match"], table.get("checkpoint"))):
            # A reveal now makes its own offer of a Long Shot, which used to wait in the agenda.
            match["agenda"] = [phase for phase in match["agenda"] if phase["type"] != "offer"]
    for part, names in _PARTS.items():
        table[part] = _taken_from(table, names)
    # When the step began was not saved. A reading starts again, so that nobody misses it.
    table["clock"]["step_began"] = table["clock"]["played"]


def _taken_from(fields: Any, names: dict[str, str]) -> dict[str, Any]:
    """A table from an earlier format lacks some fields, and gets their defaults when it is read."""
    return {new: fields.pop(old) for old, new in names.items() if old in fields}
