"""The command line of `python -m grader review`."""

from __future__ import annotations

import argparse
import getpass
import logging
import re
import secrets
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from werkzeug.serving import make_server

from grader.common.errors import Refusal
from grader.common.text import plural, printable
from grader.staff.classroom.store import layout
from grader.staff.review.app import LOOPBACK, make_app
from grader.staff.review.live import LiveClass
from grader.staff.review.saving import own_sheet
from grader.staff.review.share import Share

MARKER = r"\w[\w .-]{0,39}"


def _marker(text: str) -> str:
    if not re.fullmatch(MARKER, text):
        raise argparse.ArgumentTypeError(
            f"it names your sheet: give up to 40 letters, digits, spaces or hyphens, not {text!r}"
        )
    return text.removesuffix(".csv")


def _login() -> str:
    with suppress(OSError, KeyError, ImportError):  # a container's user may have no name
        if re.fullmatch(MARKER, getpass.getuser()):
            return getpass.getuser()
    return "staff"


def _share(text: str) -> Share:
    found = re.fullmatch(r"(\d{1,3})/(\d{1,3})", text.replace(" ", ""))
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise argparse.ArgumentTypeError(f"give 2/3 for the second of three shares, not {text!r}")
    return Share(int(found[1]), int(found[2]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m grader review",
        description="Read a graded class in your browser, and mark it by hand.",
    )
    add = parser.add_argument
    add("out", metavar="DIR", type=Path, help="the folder that `class` wrote, or a copy of it")
    add(
        "--as",
        dest="marker",
        metavar="NAME",
        type=_marker,
        default=_login(),
        help="save to DIR/marks/NAME.csv; default: your login name",
    )
    add("--share", metavar="K/N", type=_share, default=Share(), help="your part of the class")
    add("--port", metavar="N", type=int, default=0, help="default: any that is free")
    add("--no-browser", action="store_true", help="only print the address")
    return parser


def main(argv: list[str]) -> int:
    """Serve until Ctrl+C."""
    args = _parser().parse_args(argv)
    if not (args.out / layout.STATE).is_file():
        raise Refusal(
            f"{args.out} has no {layout.STATE}. Give the folder that `python -m grader class` "
            "wrote, or a whole copy of it."
        )
    live = LiveClass(args.out, args.share)
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # it would print each address
    with _listen(args.port) as listener:
        app = make_app(live, args.marker, token)
        server = make_server(LOOPBACK, 0, app, threaded=True, fd=listener.fileno())
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/{token}/"
        sheet = own_sheet(live.marks, args.marker)
        print(f"Open {address}")
        if live.course.rubric.manual:
            print(f"{plural(len(live.to_mark), 'student')} to mark.", end=" ")
        print(printable(f"Each entry is saved at once to {sheet}. Stop with Ctrl+C."), flush=True)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()  # it returns on Ctrl+C
    print(
        '\nNew marks reach the gradebook when you choose "Write the results" in the summary, '
        "or run `class` again."
    )
    return 0


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise Refusal(f"Cannot listen on port {port}: {error}. Give another --port.") from None
