"""People at a table, with no server: events go straight to the rules, and the time is passed in."""

from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import Catalog
from games.engine import events, play, view
from games.kit.dealer import Dealer
from games.protocol.panels import Chat
from games.protocol.requests import Answer, Command, Say
from tests.support.english import in_english, on_the_wire

NAMES = ("Ana", "Bo", "Chidi", "Dee", "Eli", "Fay", "Gil", "Hui")
CATALOG = Catalog(map(builtin, BUILT_IN))
GRACE = 20


class Party:
    def __init__(self, game, people=3, bots=0, seed=0, catalog=CATALOG, preselect=False, practice=False, **settings):
        names = NAMES[:people] if isinstance(people, int) else people
        self.now, self.catalog = 0.0, catalog
        plan = events.Plan(game, settings, bots, practice, preselect)
        self.table = events.open_table(
            "TSTB", Dealer(str(seed)), plan, events.Arrive(names[0], "t0"), GRACE, 0.0, catalog
        )
        for name in names[1:]:
            self.arrive(name)

    @property
    def typed(self):
        return self.table.settings["mode"] == "typed"

    def apply(self, event):
        self.table = events.apply(self.table, event, self.now, self.catalog)

    def arrive(self, name, watching=False, key=None, **how):
        self.apply(events.Arrive(name, f"t{self.table.roster.next_id}", key, watching=watching, **how))

    def id(self, name):
        return next(seat.id for seat in self.table.roster.everyone if seat.name == name)

    def frame(self, name):
        return in_english(self._frame(name))

    def tv(self):
        return self._frame(None)

    def _frame(self, name):
        seat = self.id(name) if name else view.SHARED_SCREEN
        return view.views(self.table, [seat], self.catalog)[seat].at(self.table.clock.played)

    def wire(self, name):
        """Every byte that this seat would be sent."""
        return on_the_wire(self._frame(name)).decode()

    def options(self, name):
        prompt = self._frame(name).prompt
        return [option.id for option in prompt.options + prompt.extras]

    def scores(self):
        return {seat.name: seat.score for seat in self.frame(self.table.seats[0].name).seats}

    def start(self):
        self.answer(self.table.name(self.table.roster.host), "start")
        return self

    def asked(self):
        """The id of the prompt of each person whose turn it is."""
        prompts = {seat.name: self._frame(seat.name).prompt for seat in self.table.seats if seat.human}
        return {
            name: prompt.id for name, prompt in prompts.items() if prompt and not prompt.early and prompt.id != "here"
        }

    def answer(self, name, value):
        self.apply(events.Sent(self.id(name), Answer(self._frame(name).prompt.token, value)))

    def command(self, name, command, **arguments):
        self.apply(events.Sent(self.id(name), Command(command, **arguments)))

    def share(self, name, *others):
        """Seat the others on that player's device."""
        for other in others:
            self.command(name, "add_seat", text=other)
        return self

    def use(self, client, *names):
        for name in names:
            self.apply(events.Return(self.id(name), client=client))
        return self

    def offered(self, name):
        return [control.command for control in self._frame(name).controls]

    def news(self):
        return [line.text for line in self.frame(self.table.roster.everyone[0].name).panel(Chat).news]

    def say(self, name, text):
        self.apply(events.Sent(self.id(name), Say(text)))

    def drop(self, name):
        self.apply(events.Drop(self.id(name)))

    def come_back(self, name):
        self.apply(events.Return(self.id(name)))

    def wait(self, seconds):
        until = self.now + seconds
        while (deadline := play.deadline(self.table)) is not None and deadline <= until:
            self.now = max(self.now, deadline)
            self.apply(events.Tick())
        self.now = until
        self.apply(events.Tick())

    def answer_all(self, *prompt_ids):
        """Give the first option of these prompts for as long as any is open."""
        while waiting := [name for name, asked in self.asked().items() if asked in prompt_ids]:
            self.answer(waiting[0], self.frame(waiting[0]).prompt.options[0].id)
