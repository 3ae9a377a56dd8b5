"""Markdown and HTML as the plain lines that they would show: "# " before a heading, and tabs between cells."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token

from decks.parsing.rows import Line

MARKDOWN_SIGNS = re.compile(
    r"\*\*\w[^*\n]*\*\*|\[[^\]\n]+\]\([^)\s]+\)|^\|? *:?-{3,}:? *\||^```|^={3,}$|^>$|<!--", re.MULTILINE
)
HTML_SIGNS = re.compile(r"</[a-z]+>|<br ?/?>|&(?:[a-z]{2,6}|#\d+|#x[\da-f]+);|\[sound:|\{\{c\d+::", re.IGNORECASE)

_MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {*_HEADINGS, "p", "div", "li", "tr", "br", "blockquote", "dt", "dd", "ul", "ol", "table", "pre"}
_NOT_SHOWN = {"script", "style", "title", "nav", "footer"}
_FLASH_CARD_MARKS = re.compile(r"\[sound:[^\]]*\]|\{\{c\d+::([^:}]*)(?:::[^}]*)?\}\}")


def markdown_lines(lines: list[Line]) -> list[Line]:
    """A list item is one line, however it was wrapped. Its mark stays, since "1984." may be a part of the card."""
    shown: list[Line] = []
    marks = ""
    depth = 0  # Of list items.
    for token in _MARKDOWN.parse("\n".join(line.text for line in lines)):
        number = lines[token.map[0]].number if token.map else 0
        match token.type:
            case "list_item_open":
                marks += f"{token.info}{token.markup} "
                depth += 1
            case "list_item_close":
                marks = ""
                depth -= 1
            case "blockquote_open":
                marks += "> "
            case "bullet_list_open" | "ordered_list_open" if depth == 1 and not marks and shown:
                parent = shown.pop()  # An item with a list inside it names that list.
                shown.append(parent._replace(text="# " + parent.text.partition(" ")[2]))
            case "heading_open" if token.markup != "-":  # People also put --- between one card and the next.
                marks = "# "
            case "tr_open":
                shown.append(Line(number, ""))
            case "td_open" | "th_open":
                marks = "\t"
            case "inline" if marks == "\t":
                row = shown.pop()
                shown.append(row._replace(text=f"{row.text}{_inline_text(token)}\t"))
                marks = ""
            case "inline" | "fence" | "code_block":
                text = _inline_text(token) if token.type == "inline" else token.content
                texts = [text.replace("\n", " ")] if depth else text.split("\n")
                shown += [Line(number + below, marks + each) for below, each in enumerate(texts)]
                shown += [] if depth else [Line(number, "")]
                marks = ""
    return shown


def _inline_text(token: Token) -> str:
    text = ""
    inside_a_word: list[bool] = []  # For each emphasis that is open. The stars in 2*3*4 are meant to be seen.
    for child in token.children or ():
        if child.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif child.type in ("text", "code_inline"):
            text += child.content
        elif child.type == "html_inline" and child.content.startswith("<br"):
            text += " "
        elif child.type == "em_open":
            inside_a_word.append(text[-1:].isalnum())
            text += child.markup if inside_a_word[-1] else ""
        elif child.type == "em_close" and inside_a_word.pop():
            text += child.markup
    return text


def page_lines(html: str) -> list[Line]:
    page = _Page()
    page.feed(html)
    page.close()
    return [line._replace(text=re.sub(" +", " ", line.text)) for line in page.lines if line.text.strip("#- \t")]


def without_html(cell: str) -> str:
    """A flash-card program's sounds and gaps go too."""
    page = _Page(marks=False)
    page.feed(_FLASH_CARD_MARKS.sub(r"\1", cell))
    page.close()
    return " ".join(line.text for line in page.lines)


class _Page(HTMLParser):
    def __init__(self, marks: bool = True) -> None:
        super().__init__()
        self.lines = [Line(1, "")]
        self._marks = marks
        self._hidden_by: str | None = None
        self._in_an_item = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_SHOWN:
            self._hidden_by = self._hidden_by or tag
        elif tag in ("li", "tr") or tag in _HEADINGS:
            self._in_an_item = True
            mark = "# " if tag in _HEADINGS else "- " if tag == "li" else ""
            self._start_a_line(mark if self._marks else "")
        elif tag in ("td", "th"):
            self._write("\t" if self.lines[-1].text.strip() else "")
        elif tag in _BLOCKS:
            self._end_a_block()

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        if tag in ("li", "tr", "ul", "ol", "table") or tag in _HEADINGS:
            self._in_an_item = False
        if tag in _BLOCKS:
            self._end_a_block()

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._write(re.sub(r"\s+", " ", data))

    def _end_a_block(self) -> None:
        if self._in_an_item:
            self._write(" ")
        else:
            self._start_a_line("")

    def _start_a_line(self, mark: str) -> None:
        self.lines.append(Line(self.getpos()[0], mark))

    def _write(self, text: str) -> None:
        last = self.lines.pop()
        self.lines.append(last._replace(text=last.text + text))
