"""Format 7 adds fields for TVs, the audience and shared devices, and an older table gets their defaults.

Memoria Bluff has no phase for spoken questions any more, and it lists the speakers who owe the story behind a story.
"""

from typing import Any

from decks.pictures import PictureStore

SCHEMA = ()


def convert(table: Any, deck: Any, pictures: PictureStore) -> None:
    if table["game"] != "memoria":
        return
    is_spoken = table["settings"]["mode"] == "spoken"
    for match in filter(None, (table["match"], table.get("checkpoint"))):
        phase = match["phase"]["type"]
        if phase == "questions" and is_spoken:
            match["phase"] = {"type": "voting"}
        elif phase == "reveal" and not is_spoken:
            _note_what_is_owed(table, match)


def _note_what_is_owed(table: Any, match: Any) -> None:
    telling = match["tellings"][0]
    speaker = telling["speaker"]
    if str(speaker) not in telling["reasons"] and speaker not in match["phase"]["ready"]:
        story_id = f"{table['night'].get('games_started', 0)}.{match['lap']}.{speaker}"
        match["owed"] = {str(speaker): {"story_id": story_id, "bluff": telling["committed"] == "bluff"}}
