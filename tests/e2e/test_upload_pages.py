"""Spreadsheets in Chromium: dropping one, seeing how it was read, and correcting it."""

import pytest
from selenium.webdriver.support.select import Select

from support.processes import wait_for
from support.uploads import SPENDING, upload

DROP = """const files = new DataTransfer();
files.items.add(new File([new Uint8Array(arguments[0])], arguments[1]));
const options = { dataTransfer: files, bubbles: true, cancelable: true };
const send = name => document.body.dispatchEvent(new DragEvent(name, options));
send("dragover");
const invited = document.body.classList.contains("dropping");
send("drop");
return [invited, document.querySelector("#file-dialog progress").checkVisibility()];"""


@pytest.fixture(scope="module")
def app(serve):
    return serve({"uploads": {"file_mb": 1}, "server": {"workers": 1}})


def press(page, selector):
    """Waits for the next page."""
    old = page.find("main").id
    page.find(selector).click()
    wait_for(lambda: page.find("main").id != old and page.has_loaded())


def test_a_dropped_file_shows_its_progress_and_is_asked(app, browser):
    page = browser()
    page.get(app.url + "/")
    page.find(".can-drop")
    assert page.execute_script(DROP, list(SPENDING), "<b>spending.csv") == [True, True]
    wait_for(lambda: "?source=" in page.current_url and page.has_loaded())
    assert page.find(".starter h2 a").text == "<b>spending.csv"
    page.find("#question").send_keys("total amount in Cork\n")
    assert "80" in page.find(".answer .sentence").text
    assert "<b>spending.csv" in page.find("#topic .tag").text


def test_the_encoding_and_the_order_of_dates_are_asked_for(app, browser):
    page = browser()
    page.get(app.url + "/")
    page.find(".can-drop")
    latin = "Town,Paid on,Amount\nMálaga,3/4/2025,5\nCork,4/3/2025,7\n".encode("cp1252")
    page.execute_script(DROP, list(latin), "a.csv")
    assert "UTF-8" in page.find("#file-dialog .problem").text
    assert all("422" in error for error in page.console_errors())
    Select(page.find("[name=encoding]")).select_by_value("windows-1252")
    press(page, "#file-dialog .primary")

    name = page.current_url.split("/")[-1].split("?")[0]
    assert "3/4/2025 is 4 March" in page.find("[value=month-first][name=dates]").text
    assert "day or the month first" in app.ask("total amount", source=name)["detail"]
    press(page, "[value=month-first][name=dates]")
    rows = app.execute(name, "SELECT town, paid_on FROM a")["rows"]
    assert rows == [["Málaga", "2025-03-04"], ["Cork", "2025-04-03"]]


def test_it_all_works_without_javascript(app, browser, tmp_path):
    file = tmp_path / "costs.csv"
    file.write_bytes(b"x" * (1 << 20 | 1))
    page = browser(javascript=False)
    page.get(app.url + "/")
    page.find(".offers-upload button").click()
    page.find("[name=file]").send_keys(str(file))
    press(page, "#file-dialog .primary")
    assert "limit of 1 MB" in page.find(".problem").text
    assert all("413" in error for error in page.console_errors())

    file.write_text("Costs in 2025;\n;\nTown;Amount\nCork;1.250\nFaro;2.500\n")
    page.find("[name=file]").send_keys(str(file))
    press(page, ".new-file .primary")
    name = page.current_url.split("/")[-1].split("?")[0]
    assert "Costs in 2025" in page.find(".remarks").text
    for way, total in ("number-point", 3.75), ("number-comma", 3750):
        Select(page.find("[name=column-0-1]")).select_by_value(way)
        press(page, ".apply button")
        assert app.ask("total amount", source=name)["rows"] == [[total]]
    assert "Corrected" in page.find("tbody tr:last-child").text

    file.write_text("Town;Amount\nCork;7.125\n")
    page.find("[popovertarget=file-dialog]").click()
    page.find("[name=file]").send_keys(str(file))
    press(page, "#file-dialog .primary")
    assert app.ask("total amount", source=name)["rows"] == [[7125]]

    page.find("[popovertarget=delete-file]").click()
    press(page, "#delete-file .danger")
    assert "costs.csv" not in page.find("main").text


def test_the_form_corrects_which_rows_are_data(app):
    name = upload(app, {}, b"Firm,Amount\nShell,5\nEsso,6\nTotal,11\n")

    def post(**fields):
        version = app.get(f"/uploads/{name}").text.split('name="version" value="')[1].split('"')[0]
        reply = app.post_form(f"/uploads/{name}", {"version": version, **fields})
        return reply.status, app.get(f"/api/v1/uploads/{name}")["row_count"]

    assert post(**{"headings-0": ""}) == (303, 2)
    assert post(**{"headings-0": "", "totals-0": "on"}) == (303, 3)
    assert post(**{"headings-0": "0", "totals-0": "on"}) == (303, 4)
    assert post(**{"headings-0": "first"}) == (400, 4)
    assert post(**{"headings-0": "", "version": "older"}) == (409, 4)


def test_the_source_menu_tells_files_of_one_name_apart(app):
    older = upload(app, {}, query="filename=twin.csv")
    newer = upload(app, {}, query="filename=twin.csv")
    page = app.get("/").text
    assert f'value="{newer}">twin.csv<' in page and f'value="{older}">{older}<' in page
