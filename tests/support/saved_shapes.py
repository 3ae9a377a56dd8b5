"""Every field that can be saved, as text to compare with a released format's."""

from msgspec import inspect

from decks.model import Deck
from games.engine.registry import GAMES
from games.engine.snapshot import any_phase_of
from games.kit.records import Album
from games.table.table import Table
from server.hub.store import Profile


def saved_shapes():
    """A line for each path to a value. It names no class, since renaming one does not change the format."""
    roots = {"table": Table, "deck": Deck, "album": Album, "profile": Profile}
    for game in (GAMES["amnesia"], GAMES["memoria"]):
        roots |= {f"{game.id} match": game.state, f"{game.id} phase": any_phase_of(game.id)}
        roots[f"{game.id} between games"] = game.contributions.state
    found = (line for name, root in roots.items() if root for line in _paths(name, inspect.type_info(root), {}))
    return "".join(f"{line}\n" for line in found)


def _paths(path, kind, first_met):
    match kind:
        case inspect.StructType(cls=cls) if cls in first_met:
            yield f"{path}: as {first_met[cls]}"
        case inspect.StructType():
            path = first_met[kind.cls] = f"{path}({kind.tag})" if kind.tag else path
            for field in kind.fields:
                if field.name not in ("deck", "album", "notes"):  # The first two have rows of their own.
                    yield from _paths(f"{path}.{field.encode_name}", field.type, first_met)
        case inspect.UnionType(types=kinds):
            for each in kinds:
                yield from _paths(path, each, first_met)
        case inspect.TupleType(item_types=kinds):
            for at, each in enumerate(kinds):
                yield from _paths(f"{path}[{at}]", each, first_met)
        case inspect.CollectionType(item_type=item) | inspect.DictType(value_type=item):
            yield from _paths(f"{path}[]", item, first_met)
        case inspect.LiteralType(values=values):
            yield f"{path}: {' | '.join(values)}"
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"
