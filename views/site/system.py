"""Routes for machines: the health check and the home-screen manifest."""

from flask import Blueprint, Response, jsonify

from models.database.opening import StoreUnavailable
from models.households.households import home_is_taken
from rules.language import ENGLISH, speaking
from views.shared.current import database
from views.site.templating import asset

screen = Blueprint("system", __name__)


@screen.get("/health")
@speaking(ENGLISH)
def health() -> tuple[dict[str, str], int]:
    try:
        # Any query of a real table shows that the database is in its place and answers.
        home_is_taken(database())
    except StoreUnavailable as error:
        return {"status": "unavailable", "error": str(error)}, 503
    return {"status": "ok"}, 200


@screen.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": asset(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    response = jsonify(
        name="Baashek",
        start_url="/",
        # On an iPhone a standalone icon has storage of its own, and no way back from a download.
        display="browser",
        background_color="#f5f1e8",
        theme_color="#15513a",
        icons=[{**icon, "type": "image/png"} for icon in icons],
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "max-age=86400"
    return response
