"""The links that Share offers: a short one that trains again, or an exact one with the weights."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
from pydantic import HttpUrl, TypeAdapter, ValidationError

from matnet import limits
from matnet.data import wording
from matnet.errors import UserError
from matnet.runs.anchor import are_alike
from matnet.runs.history import History
from matnet.runs.position import Position
from matnet.runs.snapshot import Snapshot
from matnet.stage.view import View
from matnet.storage.address import Address, write_address

_NUDGES, _NUDGE_SIZE = 32, 1e-14
"""Stand-ins for another CPU's rounding, which differs by about 1e-16 in every update."""
PUBLIC_URL = "MATNET_PUBLIC_URL"
"""The environment variable that says where links lead."""
_RUN_FILE = "A run file, from the Results page, opens at once and exactly."


@dataclass(frozen=True)
class Offer:
    name: str
    link: str
    caution: str = ""


def link(snapshot: Snapshot, view: View, exact: bool = False, rows: bool = False) -> Address:
    """An `exact` link carries the weights, if they fit."""
    update = snapshot.position.update
    carried = {"state": (update, snapshot.state)} if exact else {}
    return write_address(snapshot, view.parameters(), carried, rows)


def is_repeatable(snapshot: Snapshot) -> bool:
    """Whether a replay to this moment is quick, and ends there on any CPU."""
    recipe, update = snapshot.recipe, snapshot.position.update
    if recipe.seconds_for(update) > limits.QUICK_REPLAY_SECONDS:
        return False
    random, twin = np.random.RandomState(0), History(recipe).at(Position())
    for stop in np.linspace(0, update, _NUDGES + 1)[1:]:
        history, state = History(recipe), twin.state.copy()
        state[0] *= 1 + _NUDGE_SIZE * random.uniform(-1, 1, len(state[0]))
        history.rewrite(snapshot.edits)
        history.resume(twin.updates, state)
        twin = history.at(Position(round(stop)))
    return are_alike(twin.state, snapshot.state)


def offers(snapshot: Snapshot, base: str, view: View, rows: bool, repeatable: bool) -> list[Offer]:
    """The best first. `base` is the app's address, and `repeatable` is `is_repeatable`'s answer."""
    address = link(snapshot, view, rows=rows)
    if not address.is_whole:
        what = "The table is" if rows else "The typed weights and column names are"
        raise UserError(f"{what} too large for a link. {_RUN_FILE}")
    short = f"{base}{address}"
    if repeatable:
        return [Offer("Short", short, _too_long(short))]

    seconds = snapshot.recipe.seconds_for(address.replayed)
    replayed = Offer(
        "Short",
        short,
        f"It trains the run again, for about {max(seconds, 1):,.0f} s. Another computer may "
        f"round its way to other weights, and then says so. {_RUN_FILE}",
    )
    fallback = [replayed] if seconds <= limits.in_force.replay_seconds else []
    address = link(snapshot, view, exact=True, rows=rows)
    if not address.replayed:
        exact = f"{base}{address}"
        caution = _too_long(exact)
        return [Offer("Exact", exact, caution), *(fallback if caution else ())]
    if not fallback:
        raise UserError(f"The weights fit in no link, and take too long to train. {_RUN_FILE}")
    return fallback


def _too_long(link: str) -> str:
    if len(link) <= limits.MAIL_CHARACTERS:
        return ""
    return (
        f"At {len(link):,} characters, it may not survive mail or chat. "
        "Put it in a document or on a web page."
    )


def base_address(typed: str) -> str:
    """Where others open matnet, as the start of a link."""
    text = typed.strip()
    try:
        url = TypeAdapter(HttpUrl).validate_python(text if "://" in text else f"https://{text}")
    except ValidationError:
        raise UserError(
            f"{wording.quoted(typed)} is not a web address. Give one such as "
            "https://example.org/matnet."
        ) from None
    return re.split("[?#]", str(url))[0].removesuffix("index.html").rstrip("/") + "/"


def loopback_warning(base: str) -> str:
    """What to say of a link that starts with `base`, if others cannot open it."""
    if urlsplit(base).hostname not in limits.LOOPBACK:
        return ""
    return (
        "This link works only on this computer. For one that works anywhere, publish the folder "
        "that the command matnet site writes, and share from there or give its address here."
    )
