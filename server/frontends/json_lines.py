"""The JSON front end: one object a line each way, and exactly one reply to each line."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from games.protocol.frames import NeedsChoice, Thumbnail
from games.protocol.requests import Answer, Command, Refusal, Request, Say
from server.frontends.line_front_end import LineFrontEnd
from server.frontends.lines import TOO_LONG
from server.session.guest_session import GuestSession
from tui.terminal import Terminal
from words.language import Language
from words.message import Message, msg

T = TypeVar("T")

KINDS: dict[str, type[Request]] = {"command": Command, "say": Say, "answer": Answer}


def line(language: Language, **fields: object) -> str:
    return f"{msgspec.json.encode(fields, enc_hook=language.say).decode()}\n"


def parse(sent_line: bytes | None, known: Mapping[str, type[T]]) -> T | None:
    """Returns None for `{}`. `known` maps a field's name to the type of a line that has that field.

    `sent_line` is None in place of a line that was too long.
    """
    if sent_line is None:
        raise Refusal(*TOO_LONG)
    try:
        sent = msgspec.json.decode(sent_line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("bad_line", msg("That line is not JSON: {detail}", detail=str(error))) from None
    if not isinstance(sent, dict):
        raise Refusal("bad_line", msg("Each line must be a JSON object."))
    if not sent:
        return None
    kinds = [kind for field, kind in known.items() if field in sent]
    if len(kinds) != 1:
        shapes = msg('A line holds exactly one of "answer" (with "token"), "say" and "command", or is {{}}.')
        raise Refusal("bad_line", shapes)
    try:
        return msgspec.convert(sent, kinds[0])
    except msgspec.ValidationError as error:
        raise Refusal("bad_line", msg("That line has the wrong shape: {detail}", detail=str(error))) from None


class JsonLines(LineFrontEnd):
    echoes = False  # A program would take the echo for a reply.

    def __init__(self, terminal: Terminal, session: GuestSession, has_pty: bool) -> None:
        super().__init__(terminal, session, has_pty)
        self._sent_version = -1
        session.on_change = self.changed.set

    def write_changes(self) -> None:
        if self._sent_version != self.session.version and not self.session.over:
            self._sent_version = self.session.version
            self._write(self.session.frame())

    async def answer(self, line: bytes | None) -> None:
        reply: dict[str, object] = {"type": "ok"}
        try:
            request = parse(line, KINDS)
            if request:
                await self.session.send(request)
            else:
                await self.session.caught_up()
        except Refusal as refusal:
            reply = {"type": "error", "code": refusal.code, "message": refusal.message}
            if isinstance(refusal, NeedsChoice):
                reply["prompt"] = refusal.prompt
        self.write_changes()
        self._write(reply)

    def _write(self, value: object) -> None:
        self.lines.write([msgspec.json.encode(value, enc_hook=self._as_json_value)])

    def _as_json_value(self, value: Message | Thumbnail) -> str | None:
        if isinstance(value, Thumbnail):
            return self.session.pictures.thumbnail(value.asset)
        return self.session.languages.current.say(value)
