"""A browser without JavaScript: it keeps cookies, follows redirects and sends real forms."""

import re
from functools import cached_property

from werkzeug.datastructures import MultiDict

from tests.support.page_parts import Part, parsed

JSON = {"Accept": "application/json"}
HTMX = {"HX-Request": "true"}
_TOKEN = re.compile(r'name="csrf_token" value="(.+?)"')


class Page:
    def __init__(self, phone, response):
        self.phone, self.response = phone, response
        self.status, self.path = response.status_code, response.request.path

    @cached_property
    def html(self):
        return parsed(self.response.text if self.response.mimetype == "text/html" else "")

    @property
    def text(self):
        return self.html.text

    @property
    def is_nothing_new(self):
        reswap = self.response.headers.get("HX-Reswap")
        return (self.status, self.response.data, reswap) == (200, b"", "none")

    def select(self, selector):
        return self.html.select(selector)

    def first(self, selector):
        return self.html.first(selector)

    def texts(self, selector):
        return [part.text for part in self.select(selector)]

    def value(self, name):
        return self.first(f"input[name='{name}']")["value"]

    def has_button(self, label):
        return bool(self._controls("button", label))

    def follow(self, label):
        return self.phone.get(self._controls("a", label)[0]["href"])

    def press(self, label, headers=None, **typed):
        """Send the form of the first button whose name begins so, with some fields changed."""
        button = self._controls("button", label)[0]
        form = Part(next(button.element.iterancestors("form")))
        fields = MultiDict(_fields(form))
        if button.get("name"):
            fields.add(button["name"], button.get("value", ""))
        for name, value in typed.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        address = form.get("action", self.path)
        if form.get("method", "get") == "get":
            return self.phone.get(address, query_string=fields, headers=headers)
        return self.phone.send("POST", address, data=fields, headers=headers)

    def _controls(self, tag, label):
        found = self.select(f"{tag}:not([type=button])")
        return [each for each in found if (each.get("aria-label") or each.text).startswith(label)]


class Phone:
    def __init__(self, app):
        self.client = app.test_client()

    def send(self, method, address, **options):
        response = self.client.open(address, method=method, follow_redirects=True, **options)
        response.get_data()
        response.close()
        return Page(self, response)

    def get(self, address, **options):
        return self.send("GET", address, **options)

    def post(self, address, data=None, **options):
        """With a valid CSRF token."""
        return self.send(
            "POST", address, data={"csrf_token": self.token, **(data or {})}, **options
        )

    @cached_property
    def token(self):
        return _TOKEN.search(self.get("/menu").response.text)[1]


def _fields(form):
    for field in form.select("input[name]"):
        if field.get("type") not in ("radio", "checkbox") or field.get("checked") is not None:
            yield field["name"], field.get("value", "")
    for field in form.select("textarea[name]"):
        yield field["name"], "".join(field.pieces).strip()
    for field in form.select("select[name]"):
        yield field["name"], (field.select("[selected]") or field.select("option"))[0]["value"]
