"""Checking that an answer is one that its prompt allows."""

from games.protocol.frames import Prompt
from games.protocol.requests import LONGEST_STORY, Refusal, Value, cleaned
from words.message import msg, plural
from words.text import excerpt, one_line, paragraphs


def checked(prompt: Prompt, answer: Value) -> Value:
    """The answer, cleaned, if it has the shape that the prompt asks for."""
    if answer in [extra.id for extra in prompt.extras]:
        return answer
    if prompt.kind == "choices":
        return _checked_list(prompt, answer)
    if not isinstance(answer, str):
        raise Refusal("bad_answer", msg("The answer to '{prompt}' must be a string, not a list.", prompt=prompt.id))
    if prompt.kind == "choice":
        return _offered(prompt, answer)
    return cleaned(answer, prompt.limit or LONGEST_STORY, paragraphs if prompt.long else one_line)


def _checked_list(prompt: Prompt, answer: Value) -> Value:
    """An extra, such as "none", counts only if nothing else is chosen."""
    if isinstance(answer, str):
        raise Refusal("bad_answer", msg("The answer to '{prompt}' must be a list of ids.", prompt=prompt.id))
    if not answer:
        nothing = plural(
            "Nothing is chosen: pick the {count} choice.",
            "Nothing is chosen: pick at least one of the {count} choices.",
            len(prompt.options),
        )
        raise Refusal("bad_answer", nothing)
    if len(set(answer)) < len(answer):
        raise Refusal("bad_answer", msg("One of those is chosen twice: each can be picked once."))
    chosen = [_offered(prompt, each) for each in answer]
    options = [option.id for option in prompt.options]
    return [each for each in chosen if each in options] or chosen[0]


def _offered(prompt: Prompt, answer: str) -> str:
    ids = [option.id for option in prompt.options + prompt.extras]
    if answer not in ids:
        raise Refusal(
            "bad_answer",
            msg(
                "'{answer}' is not one of the choices. Choose from: {ids}.", answer=excerpt(answer), ids=", ".join(ids)
            ),
        )
    return answer
