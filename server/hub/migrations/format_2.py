"""Format 2: facts where format 1 kept English sentences and panels, pictures by name, albums and standings."""

import re
from base64 import b64decode
from typing import Any
from zlib import crc32

from decks.pictures import PictureStore

SCHEMA = (
    "ALTER TABLE set_aside ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
    "CREATE TABLE albums (night TEXT PRIMARY KEY, code TEXT, at REAL, tokens TEXT DEFAULT '', album BLOB NOT NULL)",
    "CREATE TABLE results (guest TEXT, night TEXT, game INTEGER, name TEXT, won INTEGER, at REAL)",
    "CREATE INDEX results_by_guest ON results (guest)",
)

# Every sentence that format 1 could announce. Those that a name could imitate come last.
_NEWS = {
    "server_restarted": r"The server was restarted\. Nothing was lost\.",
    "reordered": r"The seats change places from the next round\.",
    "practice_over": r"Practice lasts (?P<rounds>\d+) rounds, so the furthest pawn wins\.",
    "gone": r"The game no longer waits for (?P<name>.+), whose seat is kept\.",
    "long_shot_taken": r"(?P<name>.+) takes the Long Shot\. It is read when this round ends\.",
    "deck_kept": r"(?P<host>.+) kept the room's phrases as the deck '(?P<deck>.*)'\.",
    "sat_down_late": r"(?P<name>.+) sat down, and plays from the next round\.",
    "sat_down": r"(?P<name>.+) sat down\.",
    "watching": r"(?P<name>.+) is watching\.",
    "away": r"(?P<name>.+) is away\.",
    "back": r"(?P<name>.+) is back\.",
    "left": r"(?P<name>.+) left\.",
    "new_host": r"(?P<name>.+) is now the host\.",
    "locked": r"(?P<host>.+) locked the table\.",
    "unlocked": r"(?P<host>.+) unlocked the table\.",
    "undone": r"(?P<host>.+) undid the last verdict\.",
    "ended": r"(?P<host>.+) ended the game\.",
    "skipped": r"(?P<host>.+?) skipped (?P<names>.+)\.",
    "removed": r"(?P<host>.+?) removed (?P<name>.+)\.",
}
_CLOSED = {
    "answered": r"You have already answered that\.",
    "timed_out": r"Too late: time ran out\.",
    "skipped": r"The host skipped you\.",
    "moved_on": r"Too late: the game has moved on\.",
    "beaten": r"Too late: (?P<by>.+) got there first\.",
}


def convert(table: Any, deck: Any, pictures: PictureStore) -> None:
    seats, match = table["everyone"], table["match"]
    ids = {name: int(seat) for seat, name in table["departed"].items()}
    ids |= {seat["name"]: seat["id"] for seat in seats if seat["role"] == "player"}
    table["changed_at"] = table.pop("wall")
    table["news"] = [_news(line) for line in table["news"]]
    levels = {seat["id"]: level for seat in seats if (level := seat.pop("habits").get("level"))}
    table["between_games"] = {"amnesia": {"written": table.pop("written"), "levels": levels}}
    table["seats_by_key"] = {}
    for seat in seats:
        seat["bot"] = seat.pop("mind")
        if seat["closed"]:
            why, values = _parse(_CLOSED, seat["closed"][1])
            seat["closed"] = {"token": seat["closed"][0], "why": why, **values}
        if seat["key"]:
            table["seats_by_key"].setdefault(seat["key"], []).append(seat["id"])
        if seat["guessing"] and seat["guessing"]["pending"]:
            seat["guessing"]["about"] = _question(table["game"], match)
    if match:
        {"amnesia": _amnesia, "memoria": _memoria}[table["game"]](match, ids)
    if match and (before_verdict := match.pop("before_verdict", None)):
        _amnesia(before_verdict, ids)
        before_verdict["phase"]["card_shown"] = True
        table["checkpoint"] = before_verdict
    if deck:
        _deck(deck, table["dealer"], pictures)


def _parse(patterns: dict[str, str], sentence: str) -> tuple[str, dict[str, Any]]:
    for kind, pattern in patterns.items():
        if found := re.fullmatch(pattern, sentence):
            return kind, found.groupdict()
    raise ValueError("Format 1 never wrote that sentence.")


def _news(line: Any) -> Any:
    kind, values = _parse(_NEWS, line["text"])
    if kind == "practice_over":
        values["rounds"] = int(values["rounds"])
    if kind == "skipped":
        most, _, last = values["names"].rpartition(" and ")
        values["names"] = [*most.split(", "), last] if most else [] if last == "nobody" else [last]
    return {"id": line["id"], "kind": kind, "values": values}


def _question(game: str, match: Any) -> str:
    """A pending guess was always at the question in hand."""
    if game == "memoria":
        return f"{match['lap']}:{match['tellings'][0]['speaker']}"
    return f"{match['round']}:{match['phase']['pawn']}:{match['phase']['long_shot']:d}"


def _amnesia(match: Any, ids: dict[str, int]) -> None:
    for holder in (match["phase"], match["best_bluff"] or {}):
        if verdict := holder.pop("verdict", None):
            holder["result"] = _result(verdict, ids)
    for hand in filter(None, (*match["hands"], match["long_shot"])):
        if hand["author"] is not None:
            hand["category"] = hand["card"]["category"] = None


def _result(verdict: Any, ids: dict[str, int]) -> Any:
    roles = {verdict["thief"]: "thief", verdict["speaker"]: "speaker"}
    stolen_rightly = verdict["headline"] == "Stolen, word for word"
    return {
        "speaker": ids[verdict["speaker"]],
        "card": verdict["card"],
        "reference": verdict["reference"],
        "author": verdict["author"] and ids[verdict["author"]],
        "said": "".join(piece["said"] for piece in verdict["said"]) or None,
        "stolen": "".join(piece["said"] for piece in verdict["stolen"]) or None,
        "calls": [(ids[call["seat"]], call["call"]) for call in verdict["calls"]],
        "outcome": {
            "repeat": "nothing" if verdict["blank"] else "exact" if verdict["exact"] else "bluff",
            "challenged": any(call["call"] == "challenge" for call in verdict["calls"]),
            "steal": verdict["thief"] and ("right" if stolen_rightly else "wrong"),
            "long_shot": verdict["long_shot"],
            "harder": any("for level 2" in move["why"] for move in verdict["moves"]),
        },
        "moves": [_move(move, ids) | {"role": roles.get(move["seat"], "challenger")} for move in verdict["moves"]],
    }


def _move(move: Any, ids: dict[str, int]) -> dict[str, Any]:
    return {"seat": ids[move["seat"]], "before": move["before"], "after": move["after"]}


def _memoria(match: Any, ids: dict[str, int]) -> None:
    if verdict := match["phase"].pop("verdict", None):
        match["phase"]["voters"] = [ids[vote["seat"]] for vote in verdict["votes"]]
        match["phase"]["gains"] = [_move(move, ids) for move in verdict["moves"]]
    if best := match["best_bluff"]:
        best["speaker"], best["fooled"] = ids[best["speaker"]], [ids[name] for name in best["fooled"]]


def _deck(deck: Any, dealer: Any, pictures: PictureStore) -> None:
    """Format 1 kept only a photo's thumbnail, so that has to serve as the picture too."""
    del deck["notes"]
    marks = {}
    for face in (face for card in deck["pictures"] for face in card.values()):
        if uri := face.pop("image", None):
            png = b64decode(uri.partition(",")[2])
            face["asset"] = pictures.add(png, png)
            marks[_mark(face["label"] + uri[-64:])] = _mark(face["label"] + face["asset"])
    dealer["seen"] = [marks.get(mark, mark) for mark in dealer["seen"]]


def _mark(text: str) -> int:
    """How the dealer knows a card that has been out."""
    return crc32(text.casefold().encode())
