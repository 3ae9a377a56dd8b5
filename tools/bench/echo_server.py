"""The floor: asyncssh on uvloop and nothing more. It echoes keys, and Enter sends the line to a table of eight."""

import asyncio
import sys

import asyncssh
import uvloop

SEATS = 8
present: list["Echo"] = []


class Echo(asyncssh.SSHServerSession[bytes]):
    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel, self.line = channel, b""

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        present.append(self)
        self.channel.write(b"menu")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if data == b"\r":
            first = present.index(self) // SEATS * SEATS
            for neighbour in present[first : first + SEATS]:
                neighbour.channel.write(self.line)
        else:
            self.channel.write(data)
        self.line = b"" if data == b"\r" else self.line + data

    def connection_lost(self, error: Exception | None) -> None:
        present.remove(self)


class OpenDoor(asyncssh.SSHServer):
    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        return True

    def session_requested(self) -> Echo:
        return Echo()


async def serve(port: int) -> None:
    key = asyncssh.generate_private_key("ssh-ed25519")
    await asyncssh.listen(
        "127.0.0.1", port, server_factory=OpenDoor, server_host_keys=[key], encoding=None, line_editor=False
    )
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
