import json

import pytest

from reqloom.lab.frames.sources import Sources
from reqloom.lab.frames.splitting import split
from reqloom.lab.frames.store import Store

BENCHMARKED = "The siren shall sound for ten seconds when the hatch is opened."
TESTED = "The clerk stamps the parcel and hands it to the courier."
WINCH = f"""1.1 Lifting
The winch shall stop the drum
when the rope is slack.

The pump shall send a report to the console.

The pump shall send a report to the console!

1.2 Alarms
Then {BENCHMARKED.lower()}

1.3 Parcels
{TESTED}

1.4 Contents
Lifting of the loads ........ 12.
"""


@pytest.fixture
def data(tmp_path):
    records = {"shop/1": "The cook fries an egg. The waiter serves it.", "shop/2": TESTED}
    records["shop/3"] = f"{TESTED} The courier then leaves the shop."
    files = {
        "pool/winch.md": WINCH,
        "pool/philips.md": "The lamp shall dim when the room is empty.",
        "pairs/shop.jsonl": "\n".join(
            json.dumps({"id": name, "requirement": text}) for name, text in records.items()
        ),
        "splits.json": json.dumps({"shop": {"dev": ["shop/1", "shop/3"], "test": ["shop/2"]}}),
        "cpsbench/total.json": json.dumps([{"text": BENCHMARKED}]),
    }
    for name, text in files.items():
        path = tmp_path / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return tmp_path / "data"


@pytest.fixture
def store(data, tmp_path):
    """The batch `mixed` has two sentences of the winch, and then a held-out one."""
    store = Store(tmp_path / "labels", Sources(data))
    winch, lamp = (
        list(split(name, store.sources.text(name), wrapped=True))
        for name in ("pool/winch", "pool/philips")
    )
    store.freeze("mixed", winch[:2] + lamp)
    return store
