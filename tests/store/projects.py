"""A small project, handled only through the public commands."""

import reqloom as api

WINCH = """# Winch

## 1 Parts

W-1 The winch shall consist of a drum and a motor.

## 2 Brakes

W-2 The drum shall contain a brake.
"""
LONGER = f"{WINCH}\nW-3 The motor shall contain a fan.\n"
KETTLE = "# Kettle\n\nK-1 The kettle shall consist of a base and a drum.\n"
RENAME = "format: 1\ncorrections:\n- rename: Drum\n  to: Spool\n"
FAST = api.Settings(engine="fast")


def model(document, folder, **options):
    return api.build_model([document], folder, settings=FAST, **options)


def graph(folder):
    return api.export_model(folder, "graph").decode()


def contents(folder):
    """Folders too, so that nothing can be left behind unseen."""
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}
