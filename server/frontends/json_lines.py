"""The JSON front end: one object a line each way, and exactly one reply to each line."""

import msgspec

from games.protocol.frames import Frame
from games.protocol.requests import Answer, Command, Refusal, Request, Say
from server.frontends.line_front_end import LineFrontEnd
from server.frontends.lines import TOO_LONG

_KINDS: dict[str, type[Request]] = {"command": Command, "say": Say, "answer": Answer}


def message(kind: str, text: str) -> bytes:
    return msgspec.json.encode({"type": kind, "message": text})


def parse(line: bytes | None) -> Request | None:
    if line is None:
        raise Refusal(TOO_LONG)
    try:
        sent = msgspec.json.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"That line is not JSON: {error}") from None
    if not isinstance(sent, dict):
        raise Refusal("Each line must be a JSON object.")
    if not sent:
        return None
    kinds = [kind for field, kind in _KINDS.items() if field in sent]
    if len(kinds) != 1:
        raise Refusal('A line holds exactly one of "answer" (with "token"), "say" and "command", or is {}.')
    try:
        return msgspec.convert(sent, kinds[0])
    except msgspec.ValidationError as error:
        raise Refusal(f"That line has the wrong shape: {error}") from None


class JsonLines(LineFrontEnd):
    echoes = False  # A program would take the echo for a reply.

    def tell(self, frame: Frame) -> None:
        self.lines.write([msgspec.json.encode(frame)])

    async def answer(self, line: bytes | None) -> None:
        reply = b'{"type":"ok"}'
        try:
            if request := parse(line):
                await self.session.send(request)
        except Refusal as refusal:
            reply = message("error", str(refusal))
        self.catch_up()
        self.lines.write([reply])
