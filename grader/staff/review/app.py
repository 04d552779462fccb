"""The web application. Every address starts with the token, and below it mirrors the folder."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from urllib.parse import quote

from flask import Flask, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from grader.common.errors import Refusal
from grader.staff.classroom.store import layout
from grader.staff.review import pages
from grader.staff.review.live import LiveClass
from grader.staff.review.saving import save

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 200_000
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
}


class Views:
    """One method for each address."""

    def __init__(self, live: LiveClass, marker: str, token: str) -> None:
        self._live, self._marker, self._token = live, marker, token
        self._one_at_a_time = Lock()

    @contextmanager
    def _class(self) -> Iterator[LiveClass]:
        with self._one_at_a_time:
            self._live = self._live.up_to_date()
            yield self._live

    def _go_to(self, path: str) -> ResponseReturnValue:
        return redirect(f"/{self._token}/{quote(path)}", 303)

    def summary(self) -> str:
        """The class as it stands."""
        with self._class() as live:
            return pages.summary_page(live, self._marker)

    def write(self) -> str:
        """Write the results into the folder, and show the steps of the upload."""
        with self._class() as live:
            written = live.write_results()
        with self._class() as live:
            return pages.summary_page(live, self._marker, written)

    def student(self, name: str) -> str:
        """The staff's page, with the form."""
        with self._class() as live:
            return pages.marking_page(live, self._marker, _place(live, name))

    def save(self, name: str) -> Response:
        """It answers only once the sheet is on the disk."""
        cells = request.form.to_dict()
        with self._class() as live:
            place = _place(live, name)
            save(live, self._marker, place, cells, cells.get("code", ""))
            return jsonify(pages.parts_after_saving(live, place))

    def feedback(self, name: str) -> bytes:
        """The student's own page."""
        with self._class() as live:
            return pages.feedback_page(live, _place(live, name))

    def next(self) -> ResponseReturnValue:
        """The next student to mark, or the summary when none is left."""
        with self._class() as live:
            grade = live.next_to_mark(live.by_file_name.get(request.args.get("after", ""), -1))
        return self._go_to(grade.staff_page if grade else layout.SUMMARY)


def _place(live: LiveClass, file_name: str) -> int:
    if file_name not in live.by_file_name:
        abort(404)
    return live.by_file_name[file_name]


def make_app(live: LiveClass, marker: str, token: str) -> Flask:
    """`marker` names the sheet that it writes."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    # Another site can point a name of its own at this machine.
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]

    views = Views(live, marker, token)
    for method, path, view in (
        ("GET", "", views.summary),
        ("GET", layout.SUMMARY, views.summary),
        ("POST", layout.SUMMARY, views.write),
        ("GET", "next", views.next),
        ("GET", f"{layout.STAFF_PAGES}/<name>", views.student),
        ("POST", f"{layout.STAFF_PAGES}/<name>", views.save),
        ("GET", f"{layout.FEEDBACK}/<name>", views.feedback),
    ):
        app.add_url_rule(f"/{token}/{path}", f"{method} {path}", view, methods=[method])

    @app.before_request
    def refuse_strangers() -> None:
        given = request.path.removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(403, "Open the address that `python -m grader review` printed.")
        own_origin = f"http://{request.host}"
        if request.headers.get("Origin", own_origin) != own_origin:
            abort(403, "The request comes from another site.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(Refusal)
    def explain(refusal: Refusal) -> ResponseReturnValue:
        if request.accept_mimetypes.best == "application/json":
            return jsonify(refusal=str(refusal)), 409
        return pages.refusal_page(str(refusal)), 409

    return app
