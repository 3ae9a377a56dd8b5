"""From a file or a folder to its cards. These functions wait while the workers do the reading."""

import stat
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from decks.library import workers
from decks.library.folder import files_under
from decks.library.uploads import cannot_open
from decks.library.workers import FOR_MANY_FILES, FOR_ONE_FILE, WorkersError
from decks.limits import MAX_BYTES, PHOTO_FORMATS, ZIP
from decks.model import MEMORIA, Deck, DeckError, Picture, PictureCard
from decks.parsing import photo_files, reading
from decks.parsing.builder import DeckBuilder
from decks.parsing.cards import quoted
from decks.parsing.photo_files import PhotoFile
from decks.parsing.reading import Reading
from decks.parsing.rows import Place
from decks.pictures import Arrival, PictureStoreError, Progress, picture_name
from words.message import msg, verbatim

PASSING_FAULTS = (PictureStoreError, WorkersError)  # The deck is not to blame, so it is worth reading again.


class PhotoSink(NamedTuple):
    """Where a deck's photos go as they are read. With no arrival they are named, and not stored."""

    arrival: Arrival | None = None
    progress: Progress = lambda number, total: None


def read_bytes(data: bytes, name: str, suffix: str, chosen: Mapping[str, str]) -> Reading:
    try:
        return FOR_ONE_FILE.run(reading.read, data, name, suffix, dict(chosen))
    except DeckError as error:
        return Reading(error)


def read_path(path: Path, name: str, chosen: Mapping[str, str], sink: PhotoSink, suffix: str | None = None) -> Reading:
    """`suffix` is that of the file's own name, if `path` is only a copy of it."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            folder = path.resolve()
            return Reading(_read_photos(photo_files.in_folder(folder, files_under(folder)), name, chosen, sink))
        if not stat.S_ISREG(mode):  # Opening a pipe would wait for ever.
            raise DeckError(msg("This is neither a file nor a folder. Remove it."))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        # A path such as /dev/stdin would mean another file to a worker.
        if data.startswith(ZIP) and (photos := FOR_ONE_FILE.run(photo_files.in_zip, path.resolve())):
            return Reading(_read_photos(photos, name, chosen, sink))
    except OSError as error:
        return Reading(DeckError(cannot_open(error)))
    except DeckError as error:
        return Reading(error)
    return read_bytes(data, name, path.suffix if suffix is None else suffix, chosen)


def store_photo(path: Path, arrival: Arrival) -> str:
    """Gives its name in the picture store."""
    return arrival.add(*FOR_ONE_FILE.run(photo_files.image_and_thumbnail, PhotoFile(path)))


def _read_photos(files: list[PhotoFile], name: str, chosen: Mapping[str, str], sink: PhotoSink) -> Deck:
    deck = DeckBuilder(name, chosen.get("game"))
    deck.declare_game(MEMORIA)
    known = sink.arrival.store.names_by_original() if sink.arrival else {}
    threads = ThreadPoolExecutor(workers.COUNT)
    try:
        assets = {file: threads.submit(_store, file, sink.arrival, known) for file in files if file.is_an_image}
        number = 0
        for file in files:
            place = Place(verbatim(quoted(str(file.name) if len(str(file.name)) <= 40 else file.name.name)))
            if file not in assets:
                deck.leave_out(place, msg("it is not a {formats} image.", formats=PHOTO_FORMATS))
                continue
            number += 1
            sink.progress(number, len(assets))
            try:
                face = Picture(file.label or f"Photo {number}", asset=assets[file].result())
            except PASSING_FAULTS:
                raise
            except DeckError as error:
                deck.leave_out(place, error.problems[0])
                continue
            if file.label is None:
                deck.note(msg("A photo that a camera named is numbered instead."))
            deck.add_picture(place, PictureCard(face, face))
    finally:
        threads.shutdown(cancel_futures=True)
    return deck.finish()


def _store(file: PhotoFile, arrival: Arrival | None, names_by_original: Mapping[str, str]) -> str:
    if arrival is None:
        image, _ = FOR_MANY_FILES.run(photo_files.image_and_thumbnail, file)
        return picture_name(image)
    original = FOR_MANY_FILES.run(photo_files.digest, file)
    name = names_by_original.get(original, original)  # It may be one of our own copies.
    if not arrival.has(name):
        name = arrival.add(*FOR_MANY_FILES.run(photo_files.image_and_thumbnail, file))
        arrival.store.note_original(name, original)
    return name
