"""Lists that were made for something else. Each is a suffix, its text, and the cards that it should give."""

import json
import textwrap

from decks.model import PhraseCard

SAID = (
    "The ladder lives at number twelve now",
    "Nobody has ever finished the marmalade",
    "Our goat prefers the front seat",
    "Tuesday is for looking at maps",
    "Please stop labelling the cheese",
    "Every torch in this house is flat",
)
WHO = ("Dad", "Aunt Bea", "Kit", "The Vet", "Mo", "Gran")
LONG = tuple(f"{said}, or so we were told by the people who were there before the flood came" for said in SAID)
WORDS = ("otter", "text", "kettle", "source", "violin", "ladder", "moon", "wig")
THINGS = ("otter", "tent", "kettle", "sock", "violin", "ladder", "moon", "wig", "fig")
RUSSIAN = ("Кот опять съел варенье", "Чайник никогда не закипает", "Дед спит на даче")
CHINESE = ("谁又把饺子吃完了", "这个水壶从来不烧开", "奶奶的猫在冰箱上")

PLAIN = [PhraseCard(None, said) for said in SAID]
SIGNED = [PhraseCard(None, said, None, who) for said, who in zip(SAID, WHO, strict=True)]
GROUPED = [PhraseCard("Home" if at < 3 else "Away", said) for at, said in enumerate(SAID)]


def plain(texts):
    return [PhraseCard(None, text) for text in texts]


def each(form, between="\n", texts=SAID):
    parts = (
        form.format(said=said, who=WHO[at % 6], n=at + 1, letter="abcdefgh"[at], level=("easy", "hard")[at % 2])
        for at, said in enumerate(texts)
    )
    return between.join(parts) + "\n"


def grouped(heading, form="{said}", between="\n"):
    halves = ("Home", SAID[:3]), ("Away", SAID[3:])
    return between.join(heading.format(name) + "\n" + each(form, texts=texts) for name, texts in halves)


def wrapped(texts, width, between="\n\n", **how):
    return between.join(textwrap.fill(text, width, **how) for text in texts)


def as_json(value):
    return json.dumps(value, indent=1, ensure_ascii=False)


RECORDS = [{"id": at, "quote": said, "author": WHO[at], "tags": ["a"]} for at, said in enumerate(SAID)]
BY_NAME = {"Home": SAID[:3], "Away": SAID[3:]}
FOUND = {
    **{
        f"marks: {mark}": (".txt", each(mark + "{said}"), PLAIN)
        for mark in (
            "{letter}) ",
            "({letter}) ",
            "{letter}. ",
            "{n} - ",
            "{n}: ",
            "{n}.",
            "{n}、",
            "☐ ",
            "→ ",
            "[ ] ",
            "-",
            "{n}.- ",
            "{n}/ ",
            "#{n} ",
            "{n}\ufe0f\u20e3 ",
            "👉 ",
            "[12/03/2024, 19:4{n}:02] {who}: ",
            "3/12/24, 7:4{n} PM - {who}: ",
        )
    },
    **{
        f"signed: {dash}": (".txt", each("{said}\n" + dash + "{who}", "\n\n"), SIGNED)
        for dash in ("— ", "- ", "\t\t-- ", "~")
    },
    "signed, with no gaps": (".txt", each("“{said}”\n– {who}"), SIGNED),
    "signed on the same line": (".txt", each('"{said}" - {who}'), SIGNED),
    "signed close to the dash": (".txt", each("“{said}” -{who}"), SIGNED),
    "signed in brackets": (".txt", each("{said} ({who})"), SIGNED),
    "signed with no dash": (".txt", each("“{said}”\n{who}", "\n\n"), SIGNED),
    "ticks among bullets": (".txt", each("\t◦\t{said}").replace("◦", "✓", 2), PLAIN),
    "signed block quotes": (".md", each("> {said}\n>\n> — {who}", "\n\n"), SIGNED),
    **{f"between: {rule}": (".txt", each("{said}", f"\n{rule}\n"), PLAIN) for rule in ("%", "%%", "---", "* * *")},
    "rules in Markdown": (".md", each("{said}", "\n---\n"), PLAIN),
    "fortunes on several lines": (".txt", each("{said}\n\t-- {who}", "\n%\n").replace(" the ", "\nthe "), SIGNED),
    **{
        f"headings: {heading}": (".txt", grouped(heading), GROUPED)
        for heading in (
            "{}:",
            "{} :",
            "{}：",
            "== {} ==",
            "{}\n----",
            "{}\n====",
            "【{}】",
            "*{}*",
            "{}\n",
        )
    },
    "headings with a mark of their own": (".txt", grouped("■{}", "・{said}"), GROUPED),
    "comments": (".txt", "// Ours\n// One on each line\n" + each("{said}"), PLAIN),
    "gaps and sounds": (".txt", each("{said}[sound:{n}.mp3]\t{who}").replace("goat", "{{c1::goat::pet}}"), PLAIN),
    "bare headings over items": (".txt", grouped("{}", "- {said}"), GROUPED),
    "bold headings": (".md", grouped("**{}**", "* {said}"), GROUPED),
    "nested items": (".md", grouped("- {}", "    - {said}", ""), GROUPED),
    "shouted headings": (
        ".txt",
        grouped("{}").replace("Home", "HOME").replace("Away", "AWAY"),
        [PhraseCard(card.category.upper(), card.easy) for card in GROUPED],
    ),
    "wrapped": (".txt", wrapped(LONG, 60), plain(LONG)),
    "wrapped, in lower case": (".txt", wrapped(map(str.lower, LONG), 72), plain(map(str.lower, LONG))),
    "wrapped items": (".md", wrapped(LONG, 40, "\n", initial_indent="- ", subsequent_indent="  "), plain(LONG)),
    "wrapped Chinese": (".txt", wrapped((text * 3 for text in CHINESE), 20), plain(text * 3 for text in CHINESE)),
    "groups are not paragraphs": (".txt", "\n".join((*SAID[:3], "", *SAID[3:])), PLAIN),
    "front matter": (".md", "+++\ntitle = 'Ours'\n+++\n" + each("{n}. {said}"), PLAIN),
    "Markdown's marks": (
        ".md",
        "<!-- a\nb -->\n" + each("- [x] _{said}_").replace("goat", "[goat](a.md)").replace("maps", "`maps`"),
        PLAIN,
    ),
    "stars in a word": (".md", "- **What** is 2*3*4\n- Fish \\& chips", plain(["What is 2*3*4", "Fish & chips"])),
    "Markdown tables": (".md", grouped("## {}\n| Saying | Level |\n|---|---|", "| **{said}** | {level} |"), GROUPED),
    "a web page": (
        ".html",
        "<!DOCTYPE html><title>x</title><nav><li>Menu</li></nav><![if x]><p>Hello\n"
        + grouped("<h2>{}</h2><ul>", "<li><p>{said}</li>"),
        GROUPED,
    ),
    "a web page's table": (
        ".html",
        "<table><tr><th>Quote<th>Author\n" + each("<tr><td><i>{said}</i><td>{who}"),
        SIGNED,
    ),
    "HTML in cells": (
        ".csv",
        "phrase\nSalt &amp; <b>pepper</b>\nUp<br/>down",
        plain(["Salt & pepper", "Up down"]),
    ),
    "flash cards": (".txt", "#separator:Semicolon\n#html:true\n" + each("<div>{said}</div>;{who}"), PLAIN),
    **{
        f"no header: {cut!r}": (".txt", each(cut.join(("{n}", "{who}", "{said}"))), PLAIN)
        for cut in ("\t", ",", ";", " | ")
    },
    "unknown header": (".csv", "Nr,Wat,Wie\n" + each("{n},{said},{who}"), PLAIN),
    "familiar header": (".csv", "Quote, Author\n" + each("{said}, {who}"), SIGNED),
    "a title and a header": (".csv", "Our list,\n\nCitation,Auteur\n" + each("{said},{who}"), SIGNED),
    "words and levels": (".csv", "word,level\n" + each("{said},{level}", texts=WORDS), plain(WORDS)),
    "words and levels, no header": (".csv", each("{said},{level}", texts=WORDS), plain(WORDS)),
    "words and levels, strange header": (".csv", "Ding,Graad\n" + each("{said},{level}", texts=WORDS), plain(WORDS)),
    "Russian": (".csv", "Фраза;Уровень\n" + each("{said};{n}", texts=RUSSIAN), plain(RUSSIAN)),
    "Chinese": (".csv", "难度,句子\n" + each("{n},{said}", texts=CHINESE), plain(CHINESE)),
    "Chinese prose": (".txt", each("{said},对吗", texts=CHINESE), plain(text + ",对吗" for text in CHINESE)),
    "thousands": (".txt", "It cost 1,000 pounds\nAll 2,500 came", plain(["It cost 1,000 pounds", "All 2,500 came"])),
    "a word list": (".csv", each("{said}", texts=WORDS), plain(WORDS)),
    "a header's word among cards": (
        ".csv",
        "\n".join((SAID[0], "Phrase", *SAID[1:])),
        plain((SAID[0], "Phrase", *SAID[1:])),
    ),
    "a header's row among cards": (
        ".txt",
        "\n".join((*SAID, "Easy,hard", *LONG[:1])),
        plain((*SAID, "Easy,hard", LONG[0])),
    ),
    "an empty column": (".csv", "Sayings,\n" + each("{said},"), PLAIN),
    "a title over no header": (".txt", "Our report\n\n" + each("{said}\t{who}"), PLAIN),
    "its own title": (".csv", "Family sayings\n" + each("{said}"), PLAIN),
    "a quoted column": (".csv", 'Phrase\n"Sit, Rex"\nStay there', plain(["Sit, Rex", "Stay there"])),
    "one line of words": (".txt", ", ".join(WORDS), plain(WORDS)),
    "wrapped words": (".txt", textwrap.fill(", ".join(THINGS), 32), plain(THINGS)),
    "words and levels, as typed": (".txt", each("{said}, {level}", texts=WORDS), plain(WORDS)),
    "words and levels, lined up": (".txt", "Word      Level\n" + each("{said:<10}{level}", texts=WORDS), plain(WORDS)),
    "words and counts": (".txt", each("{said} {n}000", texts=WORDS), plain(WORDS)),
    "words for dice": (".txt", each("1111{n} {said}", texts=WORDS), plain(WORDS)),
    "a form's answers": (
        ".csv",
        "Timestamp,Your name,Which word would you like to draw\n"
        + each("2024/03/1{n} 7:40:02 PM GMT,Kit,{said}", texts=WORDS),
        plain(WORDS),
    ),
    "dates in words": (".csv", "Name,Created\n" + each('{said},"March {n}, 2024 7:40 PM"', texts=WORDS), plain(WORDS)),
    "one heading over tabs": (".txt", "phrase\n" + each("{said}\t{who}"), PLAIN),
    "records": (".json", as_json({"meta": {"by": "us"}, "data": {"items": RECORDS}}), SIGNED),
    "unknown keys": (".json", as_json([{"q": said, "a": "Kit"} for said in SAID]), PLAIN),
    "JSON lines": (".json", "\n".join(map(json.dumps, RECORDS)), SIGNED),
    "records by id": (".json", as_json({str(each["id"]): {"saying": each["quote"]} for each in RECORDS}), PLAIN),
    "phrases by id": (".json", as_json(dict(enumerate(SAID))), PLAIN),
    "rows": (".json", as_json(list(zip(WHO, SAID, strict=True))), PLAIN),
    "lists by name": (".json", as_json({"tags": ["a"], **BY_NAME}), GROUPED),
    "groups": (".json", as_json([{"name": name, "words": texts} for name, texts in BY_NAME.items()]), GROUPED),
    "white cards": (".json", as_json([{"name": "Ours", "black": [{"text": "Why _?"}], "white": SAID}]), PLAIN),
    "tables of TOML": (".toml", each('[[quotes]]\nquote = "{said}"\nauthor = "{who}"'), SIGNED),
}
