"""Documents written for a test, in each format."""

import io
import zipfile

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from reqloom.readers import ReadOptions, read_specification

NAMESPACES = (
    nsdecls("w", "m", "wp", "r")
    + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def read(folder, name, content, **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_specification([path], ReadOptions(**options))


def pairs(specification):
    return [(found.id, found.text) for found in specification.requirements]


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, settings=""):
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def numbered(content, list_id=90, level=0, settings=""):
    numbers = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(content, numbers + settings)


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<w:') else paragraph(content)}</w:tc>"

    body = "".join("<w:tr>" + "".join(map(cell, row)) + "</w:tr>" for row in rows)
    return f"<w:tbl>{body}</w:tbl>"


def list_definition(list_id, *levels):
    """Each level is a number format and the text of its label, such as ("decimal", "%1.")."""
    formats = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{list_id}">{formats}</w:abstractNum>'
        f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{list_id}"/></w:num>'
    )


def word(*body, numbering=""):
    document = docx.Document()
    document.element.body.extend(parse_xml(f"<w:body {NAMESPACES}>{''.join(body)}</w:body>"))
    lists = parse_xml(f"<w:numbering {NAMESPACES}>{numbering}</w:numbering>")
    document.part.numbering_part.element.extend(lists)
    return saved(document)


def with_parts(package, parts):
    """A ZIP file with more members. A function as the content changes the member that is there."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as old, zipfile.ZipFile(buffer, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        for name, content in (members | parts).items():
            new.writestr(name, content(members[name]) if callable(content) else content)
    return buffer.getvalue()


def text_at(x, y, text, size=10, font="Helvetica"):
    """For `pdf`. y runs down from the top of the page."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {x} {842 - y} Td ({escaped}) Tj ET"


def grid(xs, ys):
    lines = [f"{x} {842 - ys[0]} m {x} {842 - ys[-1]} l S" for x in xs]
    return " ".join(lines + [f"{xs[0]} {842 - y} m {xs[-1]} {842 - y} l S" for y in ys])


def pdf(*pages, trailer=""):
    """Each page is a list of drawing commands."""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for name in ("Helvetica", "Helvetica-Bold")
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for commands in pages:
        stream = "\n".join(commands)
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] "
            f"/Contents {len(objects) + 2} 0 R /Resources << /Font << {fonts} >> >> >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}"
    return f"{body}{index}{end}\n%%EOF\n".encode("cp1252")
