"""Upload format 3: an upload is its owner's, and can't have a built-in deck's name.

Each change to a file is whole or not made at all, and an old file is read as if it had been changed. So a kill or a
failure loses nothing, and the next start carries on.
"""

import logging
from itertools import count

from decks.library import uploads
from decks.library.built_in import is_built_in
from decks.library.catalog import Catalog, GuestDeck
from decks.model import Deck

log = logging.getLogger(__name__)


def upgrade(catalog: Catalog) -> None:
    taken = {name.casefold() for name in (*catalog.decks, *catalog.broken, *(each.name for each in catalog.uploads))}
    for upload in catalog.uploads:
        name = upload.name
        if is_built_in(name):
            name = next(new for number in count(2) if (new := f"{name}-{number}").casefold() not in taken)
            taken.add(name.casefold())
        try:
            _upgrade(upload, name)
        except OSError as error:
            log.warning("The upload '%s' can't be upgraded: %s. It opens as it is.", upload.name, error.strerror)


def _upgrade(upload: GuestDeck, name: str) -> None:
    """Each step is logged before it is made, so that no kill keeps it from the log."""
    path = upload.path
    if name != upload.name:
        log.warning("The upload '%s' has a built-in deck's name, so it is now called '%s'.", upload.name, name)
        path = path.rename(uploads.free_path(path.parent, name))
    header = uploads.header_of(path)
    if header is None or header.format == uploads.FORMAT or not isinstance(upload.outcome, Deck):
        return
    if not upload.shared:
        why = "only where its owner sits" if upload.owner else "to no table, since it has photos and no owner"
        log.warning(
            "The deck '%s' is now offered %s. To offer it to all: misremember decks share '%s'", name, why, name
        )
    uploads.set_shared(path, upload.shared)
