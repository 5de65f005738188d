"""The page with a scenario in it, as a file and as a notebook's output."""

import html
import json
from importlib.resources import files
from uuid import uuid4

FIRST_HEIGHT = 720
# Without allow-same-origin, the page cannot reach the notebook's server.
SANDBOX = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
FIT_HEIGHT = """addEventListener("message", ({source, data}) => {
  const frame = document.getElementById("%s");
  if (source === frame?.contentWindow && data?.type === "flippoint:resize") frame.style.height = `${data.height}px`;
});"""


def page(address: str) -> str:
    """A copy of the page that opens at `address`, as the page's own download does."""
    text = json.dumps(address).replace("<", "\\u003c")
    saved = f'<script id="page-address" type="application/json">{text}</script>'
    return files(__package__).joinpath("page.html").read_text("utf-8").replace("</head>", saved + "</head>", 1)


def frame(address: str, title: str) -> str:
    """A frame that holds all of the page. Where scripts do not run, it keeps its first height and scrolls."""
    frame_id = f"flip-point-{uuid4().hex}"
    # Line breaks would end the HTML block in tools that pass outputs through Markdown.
    source, label = (html.escape(text).replace("\n", "&#10;") for text in (page(address), title or "Flip Point"))
    style = f"width: 100%; height: {FIRST_HEIGHT}px; border: 0"
    return (
        f'<div><iframe id="{frame_id}" title="{label}" style="{style}" sandbox="{SANDBOX}" allow="clipboard-write" '
        f'srcdoc="{source}"></iframe><script>{FIT_HEIGHT % frame_id}</script></div>'
    )
