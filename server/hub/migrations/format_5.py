"""Format 5: tables, seats and albums have owners, and what was open by default is private.

An album goes to all who played in it, even those who had lost it by leaving. A closed table's also stays open to
every token and key that could open it before.
"""

import re
import sqlite3
from hashlib import sha256
from typing import Any

import msgspec

from decks.pictures import PictureStore
from server.hub import rows

SCHEMA = ("ALTER TABLE albums RENAME COLUMN tokens TO claims",)

_BOT = re.compile(r"(Marge|Otto|Pixel|Dot|Gus|Wanda|Bolt|Tilly) bot( \d+)?")
_BEFORE_THE_CHILDRENS_PRESET = {"cards": "6", "timers": "normal"}


def convert(table: Any, deck: Any, pictures: PictureStore) -> None:
    people = [seat for seat in table["everyone"] if seat["role"] != "watcher" and not seat["bot"]]
    table["owner"] = table["host"]
    for seat in table["everyone"]:
        seat["own_keys"], seat["met_owner"] = [seat["key"]] if seat["key"] else [], True
    chose_to_list = any(name.endswith(".listed") for name in table.get("chosen") or ())
    for settings in (table["settings"], *table.get("other_settings", {}).values()):
        settings["listed"] = settings.get("listed", "no") if chose_to_list else "no"
        if settings.get("preset") == "children":
            table["before_preset"] = _BEFORE_THE_CHILDRENS_PRESET
    if table.get("result"):
        _mark_bots(table["result"])
    (table.get("checkpoint") or {}).pop("told", None)
    told = (table["match"] or {}).pop("told", {}).values()
    # An album is stored apart from its table. This is how `convert_albums` gets the table's share of it.
    table["album"] = {
        "told": [story for story in told if any(seat["id"] == story["seat"] for seat in people)],
        "owners": [_owner_in(seat, table) for seat in people],
        "changed_at": table["changed_at"],
    }


def convert_albums(db: sqlite3.Connection) -> None:
    shares = {}
    for saved in rows.read_all(db):
        table = msgspec.json.decode(saved.snapshot)
        night = _digest(table["dealer"]["seed"] + " night")
        shares[night] = table["album"]
        if table["status"] != "lobby":
            row = night, saved.code, table["album"]["changed_at"]
            db.execute("INSERT OR IGNORE INTO albums VALUES (?, ?, ?, '', '{}')", row)
    found = db.execute("SELECT night, code, claims, CAST(album AS BLOB) FROM albums").fetchall()
    for night, code, old_claims, stored in found:
        try:
            album = _converted(msgspec.json.decode(stored), code, old_claims.split(), shares.get(night))
        except rows.DECODE_ERRORS:  # It could not be opened before either, and must not keep the rest from opening.
            db.execute("UPDATE albums SET claims = '' WHERE night = ?", (night,))
            continue
        claims = " ".join(claim for owner in album["owners"] for claim in owner["claims"])
        db.execute(
            "UPDATE albums SET claims = ?, album = ? WHERE night = ?", (claims, msgspec.json.encode(album), night)
        )


def _converted(album: Any, code: str, old_claims: list[str], share: Any) -> Any:
    share = share or {"told": [], "owners": []}
    owners: dict[int, Any] = {}

    def note(seat: int, name: str, key: str | None) -> None:
        owner = owners.setdefault(seat, {"seat": seat, "name": name, "claims": []})
        owner["claims"] += [_key_claim(code, key)] if key else []

    for game in album.get("games", ()):
        _mark_bots(game)
        for each in game["finishers"]:
            if not each["bot"]:  # Where people share a key, a guest is the key, a space and a name.
                note(each["seat"], each["name"], (each["guest"] or "").partition(" ")[0])
    for story in (*album.get("stories", ()), *share["told"]):
        note(story["seat"], story["teller"], story.pop("key"))
    for seated in share["owners"]:
        if seated["playing"]:
            note(seated["seat"], seated["name"], None)
        if seated["seat"] in owners:
            owners[seated["seat"]]["claims"] += seated["claims"]
    # A closed table's claims do not say whose seat each is.
    unnamed = [{"seat": 0, "name": "", "claims": old_claims}] if old_claims else []
    named = [{**owner, "claims": sorted(set(owner["claims"]))} for owner in owners.values()]
    return {**album, "told": share["told"], "owners": [*named, *unnamed]}


def _mark_bots(game: Any) -> None:
    for each in game["finishers"]:
        each["bot"] = each["guest"] is None and _BOT.fullmatch(each["name"]) is not None


def _owner_in(seat: Any, table: Any) -> Any:
    by_token = [_digest(seat["rejoin"])] if seat["rejoin"] else []
    by_key = [_key_claim(table["code"], seat["key"])] if seat["key"] else []
    playing = seat["role"] == "player" and table["status"] != "lobby"
    return {"seat": seat["id"], "name": seat["name"], "claims": by_token + by_key, "playing": playing}


def _key_claim(code: str, key: str) -> str:
    return _digest(f"KEY {code} {key}")


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]
