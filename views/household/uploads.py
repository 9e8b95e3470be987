"""The forms that bring games in may be far larger than any other."""

from typing import Any

from flask import request

from views.shared.guards import MAX_FORM_BYTES

MAX_FILE_BYTES = 50 * 2**20


def allow_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This runs before the CSRF check reads the form."""
    request.max_content_length = request.max_form_memory_size = MAX_FILE_BYTES + MAX_FORM_BYTES
