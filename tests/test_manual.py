"""The manual's commands and examples are read from its pages, and run as they are written."""

import asyncio
import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from subprocess import STDOUT

import pytest

from decks.parsing.reading import read
from tests.support.programs import ROOT, program
from tests.support.serving import ssh_command
from tests.support.ssh_json import PATIENCE, new_key, play
from tests.support.ssh_lines import listener, run, started
from tools.catalogues import wanted
from words.sameness import same

PAGES = {page: page.read_text() for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
BIN = Path(sys.executable).parent

# These would change the computer or the checkout, or need a program that only some hosts have.
NOT_RUN = ("sudo ", "brew ", "pipx ", "nano ", "xterm ", "python -m tools.store_fixture", ".venv/bin/python -m tools.")
# These need a terminal or a damaged table. test_hosting.py and test_owner_commands.py run them.
RUN_ELSEWHERE = ("misremember play", "make play", "misremember tables restore CODE")
# These take minutes, or would run this test again. Make only says what it would do.
TOO_LONG = re.compile(r"make (setup|test|lint|bench|simulate|tournament|screens|wheels)\b")


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def commands():
    fenced = [line.partition("  #")[0].strip() for block in blocks("sh") for line in block.splitlines()]
    prose = " ".join(re.sub(r"```.*?```", "", text, flags=re.DOTALL).replace("\n", " ") for text in PAGES.values())
    inline = re.findall(
        r"`((?:ssh [^`]*@|misremember (?!decks`)|(?:\w+=\w+ )?make |sudo |brew |xterm |python -m )[^`]*)`", prose
    )
    service = re.findall(r"ExecStart=\S*/(misremember .*)", "".join(blocks("ini")))
    return sorted({*fenced, *inline, *service} - set(RUN_ELSEWHERE))


SSH = [each for each in commands() if each.startswith("ssh ")]
SERVERS = [each for each in commands() if re.search(r"(make|misremember) serve", each)]
DRY = [each for each in commands() if TOO_LONG.match(each)]
LOCAL = [each for each in commands() if each not in SSH + SERVERS + DRY and not each.startswith(NOT_RUN)]


def filled(command, **values):
    """Leaves out the parts in brackets, and puts in a value for each word in capitals."""
    command = re.sub(r" \[[^]]*\](\.\.\.)?| \.\.\.$", "", command)
    return re.sub(r"\b[A-Z]{4,}\b", lambda word: str(values.get(word[0], word[0])), command)


@pytest.fixture
async def night(server, guests, tmp_path):
    """Ana has played a game, and has a deck. Gives the values for the words in capitals."""
    key = new_key()
    key.write_private_key(tmp_path / "key")
    (tmp_path / "key").chmod(0o600)
    (tmp_path / "party").mkdir()
    for file in (tmp_path / "list.txt", tmp_path / "party/office.txt"):
        file.write_text(blocks("text")[0])
    assert (await guests.run("deck add office", (tmp_path / "list.txt").read_bytes(), key=key))[0] == 0
    ana = await guests.enter("new memoria --set length=quick --set mode=spoken", "Ana", key=key)
    bo = await guests.enter(f"join {ana.code}", "Bo", key=new_key())
    await play([ana, bo])
    await server.hub.settled()
    return {"CODE": ana.code, "TOKEN": ana.frame["rejoin"], "GAME": "amnesia", "NAME": "office", "FILE": "list.txt"}


@pytest.mark.parametrize("command", SSH)
async def test_an_ssh_command(command, server, night, tmp_path):
    line = filled(command, **night | ({"NAME": "another"} if "deck add" in command else {}))
    line = re.sub(r"@(local)?host", "@127.0.0.1", line).replace(" -p 2222", "").replace(" -t ", " -tt ")
    client = shlex.join(ssh_command(server.port, "-i", "key"))
    line, _, saved = f"exec {client} {line.removeprefix('ssh ')}".partition(" > ")
    async with started("sh", "-c", line, cwd=tmp_path) as process:
        if " -tt " in line:  # The full screen stays until the guest leaves.
            await asyncio.wait_for(process.stdout.readuntil(b"\x1b[?1049h"), PATIENCE)
            return
        process.stdin.close()
        out, error = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert (process.returncode, error) == (0, b"") and out
    assert (b"<html" in out) == saved.endswith(".html")


@pytest.mark.parametrize("command", LOCAL)
async def test_a_command_on_the_servers_computer(command, server, night, tmp_path):
    line = filled(command, **night | ({"NAME": "Ana"} if "standings" in command else {}))
    folders = {"MISREMEMBER_DATA": str(server.options.data), "MISREMEMBER_DECKS": str(server.options.decks)}
    env = {"HOME": str(tmp_path), "PATH": f"{BIN}:{os.environ['PATH']}", **folders}
    status, _, error = await run("sh", "-c", line.removeprefix(".venv/bin/"), cwd=tmp_path, env=env)
    assert status == 0, error


@pytest.mark.parametrize("command", SERVERS)
async def test_a_command_that_starts_the_server(command, tmp_path):
    line = filled(command, PATH=sys.executable).replace("2200", "0").replace("/var/lib", str(tmp_path))
    line = line.replace("make ", f"exec {program('make', 'make')} --old-file=setup BIN={BIN} ")
    line = re.sub("^misremember", f"exec {BIN}/misremember", line)
    # With nothing on the path, --share can't find a real cloudflared.
    env = {"HOME": str(tmp_path), "PATH": str(tmp_path), "MISREMEMBER_PORT": "0", "MISREMEMBER_BIND": "127.0.0.1"}
    async with started(shutil.which("sh"), "-c", line, cwd=ROOT, env=env, stderr=STDOUT) as process:
        banner = await asyncio.wait_for(process.stdout.readuntil(b"stops it.\n"), PATIENCE)
        process.terminate()
        await process.wait()
    assert b"game@127.0.0.1" in banner


@pytest.mark.parametrize("command", DRY)
async def test_make_knows_a_long_command(command):
    status, _, error = await run(program("make", "make"), "--dry-run", *shlex.split(command)[1:], cwd=ROOT)
    assert status == 0, error


async def test_the_example_of_json_lines(server):
    (example,) = blocks("console")
    typed, lobby, answer, playing, ok = example.splitlines()
    async with listener(server.port, typed.partition("localhost ")[2]) as program:
        frame = json.loads(await program.hears('"frame"'))
        heard = await program.says(answer.replace("KWRT", frame["table"]), ok)
    for shown, sent in ((lobby, frame), (playing, json.loads(heard.splitlines()[-2]))):
        assert f'"status":"{sent["status"]}","prompt":{{"id":"{sent["prompt"]["id"]}"' in shown


def test_the_example_decks():
    phrases, pictures = (read(text.encode(), "example", ".txt", {}).outcome for text in blocks("text"))
    assert [card.easy for card in phrases.phrases] == blocks("text")[0].splitlines()
    assert [(card.white.emoji, card.white.label) for card in pictures.pictures] == [
        ("⚓", "anchor"),
        ("🦷", "tooth"),
        ("🐶", "Rex"),
    ]
    (card,) = read(blocks("toml")[0].encode(), "example", ".toml", {}).outcome.phrases
    assert (card.category, card.reference) == ("Kitchen", "Sam, most Mondays") and card.hard.startswith(card.easy)


def test_the_table_of_decimals():
    rows = re.findall(r"^\| (`.*) \| `(.*)` \| (\w+) \| (\w+) \| (\w+) \|$", PAGES[ROOT / "docs/amnesia.md"], re.M)
    assert len(rows) == 8
    for cards, repeat, *verdicts in rows:
        for card in re.findall(r"`(.*?)`", cards):
            found = ["exact" if same(card, repeat, language) else "changed" for language in ("en", "fr", None)]
            assert found == verdicts, (card, repeat)


def test_the_buttons_that_the_room_pages_name_are_on_the_screen():
    sentences = {message.id for message in wanted() if isinstance(message.id, str)}
    on_screen = {re.sub(r" \{name\}$", "", sentence).lower() for sentence in sentences}
    for page in ROOT.glob("docs/rooms/*.md"):
        named = {" ".join(name.lower().split()) for name in re.findall(r"\*\*(.+?)\*\*", PAGES[page], re.DOTALL)}
        assert named and named <= on_screen, page.name


def test_every_link_leads_to_a_page_and_a_heading():
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], page
