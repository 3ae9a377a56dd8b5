"""A stand-in for `cloudflared tunnel --url`, on loopback. It never contacts Cloudflare.

As the real program does, it logs to standard error, gives its address in a box, and goes on running when it is told
that its tunnel is not found. Each run writes its process id, arguments and port to a line of the file named in RUNS.
It carries requests to the origin with the headers that Cloudflare adds, taking the guest's address from `X-Guest`.
"""

import asyncio
import json
import os
import signal
import ssl
import sys
from pathlib import Path

import aiohttp
import trustme
from aiohttp import web

_OF_ONE_HOP = {"connection", "upgrade", "content-length", "transfer-encoding", "cf-connecting-ip", "x-forwarded-for"}


def installed_in(folder):
    """Gives the environment in which a server finds it."""
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\nexec {sys.executable} {__file__} "$@"\n')
    program.chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}", "RUNS": str(folder / "runs")}


def runs_in(folder):
    return [json.loads(line) for line in (folder / "runs").read_text().splitlines()]


def log(level, text):
    print(f"2026-01-01T00:00:00Z {level} {text}", file=sys.stderr, flush=True)


async def relay(request):
    origin = sys.argv[sys.argv.index("--url") + 1] + request.raw_path
    guest = request.headers.get("X-Guest", "203.0.113.7")
    headers = {name: value for name, value in request.headers.items() if name.lower() not in _OF_ONE_HOP}
    headers |= {"CF-Connecting-IP": guest, "X-Forwarded-For": guest, "X-Forwarded-Proto": "https"}
    async with aiohttp.ClientSession(auto_decompress=False, cookie_jar=aiohttp.DummyCookieJar()) as http:
        if request.headers.get("Upgrade"):
            plain = {name: value for name, value in headers.items() if not name.lower().startswith("sec-websocket")}
            return await relay_socket(request, await http.ws_connect(origin, headers=plain))
        body = await request.read()
        async with http.request(request.method, origin, headers=headers, data=body, allow_redirects=False) as reply:
            kept = [(name, value) for name, value in reply.headers.items() if name.lower() not in _OF_ONE_HOP]
            return web.Response(status=reply.status, headers=kept, body=await reply.read())


async def relay_socket(request, origin):
    async def carry(source, sink):
        async for message in source:
            await sink.send_str(message.data)
        await sink.close()

    guest = web.WebSocketResponse()
    await guest.prepare(request)
    await asyncio.gather(carry(guest, origin), carry(origin, guest), return_exceptions=True)
    return guest


async def main():
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    runner = web.ServerRunner(web.Server(relay))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    port = runner.addresses[0][1]
    forgotten = 'Register tunnel error from server side error="Unauthorized: Tunnel not found"'
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, log, "ERR", forgotten)
    with Path(os.environ["RUNS"]).open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "arguments": sys.argv[1:], "port": port}), file=runs)
    log("INF", "Requesting new quick Tunnel on trycloudflare.com... See https://www.cloudflare.com/website-terms/")
    log("INF", f"+{'-' * 60}+")
    log("INF", f"|  {f'https://127.0.0.1:{port}':56}  |")
    log("INF", f"+{'-' * 60}+")
    log("ERR", forgotten)  # Cloudflare may not know of a new tunnel at once.
    log("INF", "Registered tunnel connection connIndex=0")
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
