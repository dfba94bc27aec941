from dataclasses import replace

from lxml import etree

from reqloom import views
from reqloom.model import DiagramType
from reqloom.views.drawing import draw
from tests.views.models import Builder
from tests.views.pictures import shown


def filed():
    b = Builder()
    b.requirements.clear()
    for key, section in (("A", "Power"), ("B", "Power"), ("C", "Safety")):
        b.require(key, "It shall work.", "Winch", section)
    structure, items = b.element("package", "Structure"), b.element("package", "Items")
    blocks = [b.element("block", f"B{n}", package=structure, satisfies=("A",)) for n in range(11)]
    b.relate("item_flow", *blocks[:2], items=(b.element("item", "Order", package=items),))
    return b.model(), structure, items


def test_a_package_depends_on_those_that_its_contents_refer_to():
    model, structure, items = filed()
    folders = views.whole(model, DiagramType.PACKAGE).folders
    assert {folder.package: folder.uses for folder in folders} == {structure: (items,), items: ()}
    assert views.whole(replace(model, elements=(), relations=()), DiagramType.PACKAGE) is None


def test_each_package_and_member_says_what_it_stands_for(renderer):
    diagram = views.whole(filed()[0], DiagramType.PACKAGE)
    root = etree.fromstring(draw(diagram, renderer).svg)
    assert set(root.xpath("//@data-id")) == diagram.by_id.keys()
    assert root.xpath("//@data-requirement") == ["A", "C"]


def test_packages_list_their_main_members_and_requirements_their_sections(renderer):
    words = shown(draw(views.whole(filed()[0], DiagramType.PACKAGE), renderer).svg)
    wanted = ("«block» B7 and 3 more", "«item» Order", "Power (2) Safety (1)", "«satisfy»")
    assert [part for part in wanted if part not in words] == []
