"""Files to upload."""

import io

import openpyxl

SPENDING = "Town,Paid on,Amount\nMálaga,2025-03-14,1250.5\nCork,2025-03-02,80\nMálaga,2025-04-25,20.25\n".encode()


def user(name, groups=""):
    return {"X-Test-User": name, "X-Test-Groups": groups}


def workbook(sheets):
    """An XLSX file's bytes, from each sheet's name and its rows."""
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def upload(app, owner, content=SPENDING, query="filename=spending.csv"):
    """Gives the name of the new source."""
    reply = app.post(f"/api/v1/uploads?{query}", content, {**owner, "Content-Type": "text/csv"})
    assert reply.status == 201, reply
    return reply["source"]
