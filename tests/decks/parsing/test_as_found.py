"""Lists that were made for something else, and what is said about them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.model import DeckError, PhraseCard
from tests.decks.found import FOUND, SAID, WORDS, each
from tests.decks.saving import english, phrases, problems, read, reading

SAVED = {
    "as it is": lambda text: text.encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as Unicode text": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with blanks": lambda text: f"\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("kind", FOUND)
def test_it_gives_its_cards_as_a_file_and_as_an_upload(kind):
    suffix, text, cards = FOUND[kind]
    for how, save in SAVED.items():
        assert list(read(save(text), suffix).phrases) == cards, how
        assert list(read(save(text)).phrases) == cards, how


@pytest.mark.parametrize("text", ["A. A. Milne had a bear\nSo did I\nNot Jo", "Tea - then bed\nUp - or down\nIn - out"])
def test_what_only_might_be_a_mark_or_a_signature_is_kept(text):
    assert phrases(text) == text.split("\n")


@pytest.mark.parametrize(
    "text",
    [
        "Eggs, flour, butter, jam, soap\nNorth, left, up, back, down\nRed, red, blue, red, pink",
        each("{said}, please", texts=WORDS),
        each("Room 310{n}"),
        each("19{n}0 {said}", texts=WORDS),
        each("*{said}*", texts=WORDS),
        "Soup is on (again)\nThe cat is out (probably)\nMind the step (please)",
        "🐶 The dog has had my slippers\n🐱 The cat is on the piano\n🐟 The fish was here first",
    ],
)
def test_what_only_resembles_a_list_of_words_or_of_marked_lines_is_kept(text):
    assert phrases(text) == text.strip().split("\n")


def test_pictures_with_one_emoji_are_still_pictures():
    assert [card.white.label for card in read("🐶 Rex\n🐶 Fido\n🐶 Spot").pictures] == ["Rex", "Fido", "Spot"]


def test_our_own_key_keeps_what_players_wrote():
    found = reading('{"cards": [{"easy": "<b>Salt</b> &amp; more"}, {"easy": "- 1. Two"}]}')
    assert [card.easy for card in found.deck().phrases] == ["<b>Salt</b> &amp; more", "- 1. Two"] and not found.doubts


EXACT = ("1984. What a time", "> 9000 letters", "[Coughs]", "It is __main__ again", "-5 and sunny", "*nods*", "Note:")


@pytest.mark.parametrize("suffix", [".txt", ".csv", ""])
@pytest.mark.parametrize("odd", EXACT)
def test_a_line_is_a_card_exactly_as_written_and_nothing_is_asked(odd, suffix):
    lines = [*SAID[:3], odd, *SAID[3:]]
    found = reading("\n".join(lines), suffix)
    assert [card.easy for card in found.deck().phrases] == lines and not found.doubts


@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_years_are_not_list_marks(suffix):
    lines = ["1984. What a time", "1999. What a party"]
    assert phrases("\n".join(lines), suffix) == lines
    assert phrases("- 1984. What a time\n- 1999. What a party", suffix) == lines


@pytest.mark.parametrize(
    ("text", "suffix", "doubts"),
    [
        ("Our sayings\n\n" + each("{said}"), ".txt", ["header"]),
        ("Name,What they say a lot\n" + each("{who},{said}"), ".csv", ["header", "column"]),
        ("name,age,town\nKit,40,York\nMo,9,Hull", ".csv", ["header", "column"]),
        (each("{said}; {who}"), ".txt", ["separator", "header", "column"]),
        ("easy,phrase\nSit,Stay", ".csv", ["column"]),
        ("phrase\nSalt &amp; pepper", ".csv", ["markup"]),
        (each("- {said}") + "And one more", ".txt", ["marks"]),
        (each("{said} ({who})"), ".txt", ["separator"]),
        ("[Coughs]\n" + each("{said}"), ".txt", ["headings"]),
        ('{"Home": ["Sit"], "Away": ["Stay"]}', ".json", ["list"]),
        (", ".join(WORDS), ".txt", ["cards"]),
        ("# Home\n" + each("{n}. {said}"), ".txt", []),
        ("Quote,Author\n" + each("{said},{who}"), ".csv", []),
        ("#separator:tab\n#guid column:1\n" + each("x{n}\t{said}\t{who}"), ".txt", []),
    ],
)
def test_what_is_in_doubt_is_asked(text, suffix, doubts):
    assert [choice.name for choice in reading(text, suffix).doubts] == doubts


@pytest.mark.parametrize("kind", FOUND)
def test_the_suggested_answers_settle_every_doubt_and_every_other_answer_can_be_given(kind):
    suffix, text, cards = FOUND[kind]
    found = reading(text, suffix)
    settled = reading(text, suffix, **{choice.name: choice.answer for choice in found.doubts})
    assert list(settled.deck().phrases) == cards and not settled.doubts
    for choice in found.choices:
        for answer in choice.answers:
            chosen = reading(text, suffix, **{choice.name: answer})
            assert (choice.name, answer) in [(each.name, each.answer) for each in chosen.choices]


PAIRS = "en,fr\ncat,chat\ndog,chien"


@pytest.mark.parametrize(
    ("text", "chosen", "first"),
    [
        (PAIRS, {"column": "FR"}, PhraseCard(None, "chat")),
        (PAIRS, {"column": "2", "header": "1", "reference": "en"}, PhraseCard(None, "chat", None, "cat")),
        (PAIRS, {"separator": "none"}, PhraseCard(None, "en,fr")),
        (each("{said}\t{who}"), {"column": "2"}, PhraseCard(None, "Dad")),
        ("easy,hard\nSit,Sit down", {"column": "hard"}, PhraseCard(None, "Sit down")),
        ('[{"q": "Who is there at the door", "a": "Kit"}]', {"column": "a"}, PhraseCard(None, "Kit")),
        ("Sayings\n" + each("{said}"), {"header": "none"}, PhraseCard(None, "Sayings")),
        (each("{n}. {said}"), {"marks": "no"}, PhraseCard(None, f"1. {SAID[0]}")),
        ("Hello there\n" + each("- {said}"), {"marks": "only"}, PhraseCard(None, SAID[0])),
    ],
)
def test_a_choice_overrules_the_suggestion(text, chosen, first):
    found = reading(text, **chosen)
    assert found.deck().phrases[0] == first and not found.doubts


def test_an_answer_that_is_not_possible_is_refused_with_those_that_are():
    with pytest.raises(DeckError, match=r"'de' is not one of the answers. Choose from 1 \(en\) or 2 \(fr\)"):
        read(PAIRS, ".csv", column="de", header="1")


def test_yaml_is_refused_by_name():
    assert all("YAML" in problems(each("- quote: {said}\n  author: {who}"), suffix)[0] for suffix in (".yml", ""))


FORMS = (
    *("{}", "{}", "- {}", "  - {}", "a) {}", "# {}", "{}:", "— {}", "> {}", "**{}**", "<!-- {} -->", "{}\tKit", "{},2"),
    *('"{}', "| {} |", "[{}]: x", "![{}](x)", "<p>{}</p>", "{} " + "long " * 70, "%", "---", "===", "", "text"),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(FORMS), min_size=1, max_size=6), st.sampled_from(["", ".txt", ".md", ".csv"]))
def test_no_line_is_lost_in_silence(forms, suffix):
    lines = [form.format(said) for form, said in zip(forms, SAID, strict=False)]
    found = reading("\n".join(lines), suffix)
    if found.doubts or isinstance(found.outcome, DeckError):
        return
    deck = found.deck()
    cards, notes = str(deck.phrases), " ".join(english(deck.notes))
    ranges = re.findall(r"(?:Line |\d, )(?=(\d+)(?:-(\d+))?)", notes)
    noted = {number for first, last in ranges for number in range(int(first), int(last or first) + 1)}
    for number, (line, said) in enumerate(zip(lines, SAID, strict=False), 1):
        is_markup = suffix == ".md" and line.startswith(("<", "[", "!"))
        is_in_a_card_left_out = bool(noted) and (line.startswith("# ") or line.endswith(":") or min(noted) < number)
        told = number in noted or is_in_a_card_left_out or is_markup or "is ignored" in notes
        assert said not in line or said in cards or told, (line, notes)
