"""Whole games with the longest of everything, which stop at each new thing that a page shows."""

from tests.support.ssh_json import catch_up, fair_answer, panel

_SURNAMES = "Abbott Acosta Adeyemi Ahmed Aiken Akers Albers Allard Alonso Amato Anand Archer Arnold Ashby Aubert Avery"
NAMES = [f"Alexandra Maria {surname}" for surname in _SURNAMES.split()]
_SENTENCE = "The ferry was late, so we ate the wedding cake on the quay. "
STORIES = (
    (_SENTENCE * 70)[:3996] + "End.",
    "\n".join(f"Line {number}." for number in range(1, 46)),
    "Donaudampfschiff" * 40,
    "ذهبت إلى السوق واشتريت عنزة صغيرة. " * 12,
    "It was long ago.",
)


def loud_answer(guest):
    """Long stories, questions and reasons. The first player remembers their phrase, and the others bluff."""
    prompt, you = guest.prompt, guest.frame["you"]
    number = NAMES.index(you) if you in NAMES else 0
    if prompt["id"] == "commit" and number >= len(STORIES):
        return "skip"
    if prompt["id"] == "tell" and prompt["kind"] == "text":
        return STORIES[number % len(STORIES)]
    if prompt["id"] in ("question", "answer", "reason") and prompt["kind"] == "text":
        return f"{_SENTENCE * (1 + number % 3)}Why, {number}?"
    if prompt["id"] == "cards":
        return [option["id"] for option in prompt["options"][: 6 - number % 6]]
    if prompt["id"] == "vote":
        return prompt["options"][number % 2]["id"]
    if prompt["id"] == "declare":
        return prompt["options"][-1 if number % 3 == 0 else 1 if number % 5 == 2 else 0]["id"]
    if prompt["id"] == "steal" and prompt["kind"] == "text":
        return "Something else altogether, and rather longer than the card"
    if prompt["id"] == "recall" and prompt["kind"] == "text" and number:
        return f"{fair_answer(guest)} or so they say"
    return fair_answer(guest)


async def seat_everyone(guests, game, people, **settings):
    options = "".join(f" --set {key}={value}" for key, value in settings.items())
    host = await guests.enter(f"new {game}{options}", NAMES[0])
    return [host, *[await guests.enter(f"join {host.code}", name) for name in NAMES[1:people]]]


async def steps(party, last_round=2):
    """Plays, and yields a name each time that the kind of moment changes. The host ends the game in `last_round`."""
    host, rounds, last = party[0], [], None
    while True:
        await catch_up(party)
        frame = host.frame
        asked = [guest for guest in party if guest.prompt and not guest.prompt["early"]]
        if frame["status"] == "over":
            yield "over"
            return
        rounds += [frame["stage"]] if frame["status"] == "playing" and frame["stage"] not in rounds else []
        ids = sorted({guest.prompt["id"] for guest in asked})
        name = f"{frame['stage']}: {' '.join(ids)}{' with a verdict' if panel(frame, 'verdict') else ''}"
        if name != last:
            yield name
        last = name
        if len(rounds) == last_round:
            await host.do(command="end")
            continue
        await catch_up(party)
        asked = [guest for guest in party if guest.prompt]
        for guest in asked if asked[0].prompt["id"] in ("read", "ready", "roll") else asked[:1]:
            await guest.do(token=guest.prompt["token"], answer=loud_answer(guest))
