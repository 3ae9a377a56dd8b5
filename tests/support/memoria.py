"""A game of Memoria Bluff that a test can play a story at a time."""

from games.memoria.panels import Pictures, StoryVerdict
from tests.support.party import Party


class MemoriaParty(Party):
    def __init__(self, people=4, start=True, **settings):
        super().__init__("memoria", people, **settings)
        if start:
            self.start()

    @property
    def verdict(self):
        return self.frame(self.table.seats[0].name).panel(StoryVerdict)

    def pictures(self, name):
        panel = self.frame(name).panel(Pictures)
        return [card.id for card in panel.cards] if panel else []

    def tell(self, name, truth="memory", pictures=1):
        self.answer(name, truth)
        if self.asked()[name] == "cards":
            self.answer(name, self.options(name)[:pictures])
        self.answer(name, f"The secret tale of {name}" if self.typed else "done")

    def prepare(self, truth="memory", pictures=1):
        """Up to the next story's questions or votes."""
        self.answer_all("ready")
        for name in [name for name, prompt in self.asked().items() if prompt == "commit"]:
            self.tell(name, truth, pictures)
        return self

    def say_nothing(self, *prompt_ids):
        """As far as the verdict."""
        while not self.verdict and (waiting := [name for name, asked in self.asked().items() if asked in prompt_ids]):
            self.answer(waiting[0], "" if self.typed else "ready")

    def answer_all(self, *prompt_ids):
        """Going on from a verdict includes its speaker's keeping the story behind it to themselves."""
        if "ready" in prompt_ids and self.verdict and self.asked().get(self.verdict.speaker) == "reason":
            self.answer(self.verdict.speaker, "")
        super().answer_all(*prompt_ids)

    def vote(self, **votes):
        """Up to the verdict. Whoever is not named votes Memoria."""
        self.say_nothing("question", "answer")
        for name in [name for name, prompt in self.asked().items() if prompt == "vote"]:
            self.answer(name, votes.get(name, "memory"))
        self.say_nothing("ready")
        return {move.seat: move.by for move in self.verdict.moves}

    def play_stories(self, count):
        """True stories that everyone believes. Gives their speakers."""
        speakers = []
        for _ in range(count):
            self.prepare().vote()
            speakers.append(self.verdict.speaker)
        self.answer_all("ready")
        return speakers
