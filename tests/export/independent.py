"""Other people's readers of the formats that we write."""

import io
import json
import re
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel
from lxml import etree
from pyecore.resources import URI, ResourceSet

UML = "http://www.omg.org/spec/UML/20131001"
XMI = "http://www.omg.org/spec/XMI/20131001"


@contextmanager
def opensysml():
    """Gives a function from SysML v2 text to what OpenSysML says of it."""
    manager, client = start_new_kernel(kernel_name="sysml")

    def run(text):
        said = []

        def listen(message):
            content = message["content"]
            said.extend((content.get("text", ""), content.get("evalue", "")))
            said.extend(
                (*content.get("traceback", ()), content.get("data", {}).get("text/plain", ""))
            )

        reply = client.execute_interactive(text, output_hook=listen, timeout=600)
        return reply["content"]["status"], "\n".join(filter(None, said))

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def uml_layer(xmi):
    """Without the SysML profile, which no judge here has."""
    root = etree.fromstring(xmi)
    del root[1:]
    root[0].remove(root[0].find("profileApplication"))
    return etree.tostring(root)


def uml_reader(schemas):
    """Gives a function from XMI to its UML model, as Eclipse's metamodel reads it."""
    resources = ResourceSet()
    for name in ("Types", "UML"):
        text = (schemas / f"{name}.ecore").read_bytes()
        text = re.sub(rb'[^" ]*/Ecore\.ecore', b"http://www.eclipse.org/emf/2002/Ecore", text)
        text = re.sub(rb'[^" ]*/Types\.ecore', b"types", text)
        package = _load(resources, name, text)
        for type in package.eClassifiers:
            if type.name in ("Integer", "UnlimitedNatural"):
                type.from_string = lambda text: -1 if text == "*" else int(text)
            elif type.name in ("Boolean", "Real"):
                type.from_string = json.loads if type.name == "Boolean" else float
        resources.metamodel_registry["types" if name == "Types" else UML] = package

    def read(xmi):
        model = etree.fromstring(uml_layer(xmi))[0]
        etree.strip_elements(model, "type")  # UML's primitive types, which are in another file
        # Eclipse stores these under other names than the standard writes.
        for node in list(model.iter("node", "group")):
            node.tag = f"owned{node.tag.title()}"
        for activity in model.xpath("//*[ownedNode]"):  # and pyecore cannot set derived lists
            for name in ("node", "group"):
                activity.attrib.pop(name, None)
        text = etree.tostring(model).replace(XMI.encode(), b"http://www.omg.org/XMI")
        return _load(resources, "model", text)

    return read


def _load(resources, name, text):
    uri = URI(f"{name}.xmi")
    uri.create_instream = lambda: io.BytesIO(text)
    resource = resources.create_resource(uri)
    resource.load()
    return resource.contents[0]
