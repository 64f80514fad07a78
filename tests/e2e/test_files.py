"""`rowsay ask --file`: questions about spreadsheets, with no settings. tests/unit/sheets has the readers' details."""

import datetime
import json
import os
import signal
import subprocess

import openpyxl
import pytest

from support.processes import PATIENCE, environment
from support.program import PROGRAM, write_settings

SPANISH = ("\ufeffGastos;;;\r\n;;;\r\nTown;Paid on;Amount;Cost centre\r\nMálaga;14/03/2025;1.250,50 €;007\r\n"
           "Cork;02/03/2025;80,00 €;012\r\nMálaga;25/04/2025;(20,25 €);007\r\nCork;26/04/2025;n/a;012\r\n"
           "Total;;1.310,25 €;\r\n")


@pytest.fixture
def ask(rowsay, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    def run(*arguments):
        done = rowsay("ask", *arguments, cwd=tmp_path, env={"TMPDIR": str(scratch)})
        assert list(scratch.iterdir()) == []
        return done
    return run


def answer_of(done):
    assert done.returncode == 0, done.stderr + done.stdout
    return json.loads(done.stdout)


def test_a_file_is_asked_as_it_was_saved(ask, tmp_path):
    (tmp_path / "spending.csv").write_text(SPANISH, newline="")
    done = ask("--format", "json", "--file", "spending.csv", "total amount by cost centre in March 2025")

    assert answer_of(done)["rows"] == [["007", 1250.5], ["012", 80]]
    assert "€1,250.50" in answer_of(done)["text"]
    for said in ["“Gastos”", "Row 8 was left out, as totals", "paid_on: dates, day first", "“n/a” in row 7"]:
        assert said in done.stderr
    assert "town" not in done.stderr


def test_sheets_and_files_are_joined_by_their_keys(ask, tmp_path):
    book = openpyxl.Workbook()
    orders = book.active
    orders.title = "Orders"
    for row in [["Orders of 2025"], [], ["Day", "Sold by", "Discount"], [datetime.date(2025, 3, 4), "Ana", 0.07],
                [datetime.date(2025, 4, 3), "Ana", 0.5], [datetime.date(2025, 3, 5), "Ben", 0.125]]:
        orders.append(row)
    for cell in orders["C"]:
        cell.number_format = "0.0%"
    book.create_sheet("Drafts").sheet_state = "hidden"
    book.save(tmp_path / "shop.xlsx")
    (tmp_path / "staff.tsv").write_text("Name\tOffice\nAna\tCork\nBen\tRome\n")
    done = ask("--format", "json", "--file", "shop.xlsx", "staff.tsv", "average discount by office in March 2025")

    assert sorted(answer_of(done)["rows"]) == [["Cork", 7], ["Rome", 12.5]]
    assert "12.5%" in answer_of(done)["text"]
    assert "sold_by leads to staff.name" in done.stderr and "“Drafts” was left out" in done.stderr


def test_each_refusal_names_the_option_that_mends_it(ask, tmp_path):
    (tmp_path / "fees.csv").write_bytes("Town,Paid,Fee\nMálaga,3/4/2025,05\nCork,4/3/2025,07\n".encode("cp1252"))
    arguments = ["--format", "json", "--file", "fees.csv", "total fee by town in April 2025"]
    for mend in [("--encoding", "windows-1252"), ("--dates", "day-first")]:
        done = ask(*arguments)
        assert done.returncode == 2 and mend[0] in done.stderr and done.stdout == ""
        arguments += mend

    assert "the columns are fees.town, fees.paid and fees.fee" in ask(*arguments, "--column", "fe=number").stderr
    assert answer_of(ask(*arguments, "--column", "fees.fee=number"))["rows"] == [["Málaga", 5]]


@pytest.mark.parametrize("arguments, message", [
    ("--file none.csv", "cannot read none.csv"), ("--file .", "it is a folder"), ("--file a --dates x", "day-first or"),
    ("--file a --column a", "NAME=KIND"), ("--file a --source b", "neither --source"),
    ("--file a --heading-row x", "row's number")])
def test_misuse_is_named(ask, arguments, message):
    done = ask(*arguments.split(), "how many rows")
    assert done.returncode == 2 and message in done.stderr


def test_an_interrupted_command_leaves_no_copy(tmp_path):
    """It is held up by reading its settings from a pipe."""
    scratch, settings = tmp_path / "scratch", tmp_path / "settings"
    scratch.mkdir()
    (tmp_path / "a.csv").write_text(SPANISH)
    os.mkfifo(settings)
    command = [PROGRAM, "ask", "--config", settings, "--file", tmp_path / "a.csv", "total amount"]
    with subprocess.Popen(command, env=environment(TMPDIR=str(scratch))) as process, settings.open("w"):
        assert len(list(scratch.iterdir())) == 1
        process.terminate()
        assert process.wait(PATIENCE) == -signal.SIGTERM
    assert list(scratch.iterdir()) == []


def test_a_small_percentage_is_no_fraction(ask, tmp_path):
    (tmp_path / "Loans 2025.csv").write_text("Name,Fee\nAna,0.5%\nBen,0.9%\nCy,0.7%\n")
    done = ask("-f", "json", "--file", "Loans 2025.csv", "how many rows have a fee over 0.6%")
    assert answer_of(done)["rows"] == [[2]]


def test_named_settings_lend_their_model(ask, tmp_path, model):
    (tmp_path / "spending.csv").write_text(SPANISH, newline="")
    settings = write_settings(tmp_path, {"source other": {"url": "sqlite:none.db"}, **model.settings(),
                                         "pipeline": {"planner": "off"}})
    model.says("SELECT MAX(amount) FROM spending")
    done = ask("--config", settings, "--format", "json", "--file", "spending.csv", "What was the largest amount?")

    assert answer_of(done)["rows"] == [[1250.5]] and not (tmp_path / "state").exists()


def test_a_repeated_id_is_no_key_and_inflates_no_sum(ask, tmp_path):
    (tmp_path / "orders.csv").write_text("Customer ID,Amount\n1,10\n2,20\n1,5\n3,1\n")
    customers, arguments = tmp_path / "customers.csv", ["-f", "json", "--file", "orders.csv", "customers.csv"]
    customers.write_text("Customer ID,Country\n1,Spain\n1,Spain\n2,Italy\n")
    done = ask(*arguments, "total amount by country")
    assert done.returncode == 1 and "customer_id has repeated values" in done.stderr

    customers.write_text("Customer ID,Country\n1,Spain\n2,Italy\n")
    done = ask(*arguments, "total amount by country")
    assert answer_of(done)["rows"] == [["Italy", 20], ["Spain", 15], [None, 1]]
    assert "In 1 of its rows, customer_id has a value that customers.customer_id lacks" in done.stderr


def test_a_column_with_its_files_name_is_added_up(ask, tmp_path):
    (tmp_path / "sales.csv").write_text("Region,Sales\nNorth,010\nSouth,20\nNorth,7\n")
    done = ask("-f", "json", "--file", "sales.csv", "--column", "sales_records.sales=number", "sales by region")
    assert answer_of(done)["rows"] == [["South", 20], ["North", 17]]


def test_suggestions_make_no_plural_of_a_files_name(ask, tmp_path):
    (tmp_path / "Book1.csv").write_text("Town,Amount\nCork,1\nRome,2\n")
    done = ask("--file", "Book1.csv", "blah")
    assert "Which row has the highest amount?" in done.stdout + done.stderr


def test_a_second_table_on_a_sheet_keeps_its_merged_labels(ask, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Town", "Rent"], ["Cork", 1], ["Rome", 2], [], ["Shelf", "Units"],
                ["Upper", 10], [None, 20], ["Lower", 5]]:
        book.active.append(row)
    book.active.merge_cells("A6:A7")
    book.save(tmp_path / "shop.xlsx")
    assert answer_of(ask("-f", "json", "--file", "shop.xlsx", "total rent"))["rows"] == [[3]]
    done = ask("-f", "json", "--file", "shop.xlsx", "total units by shelf")
    assert answer_of(done)["rows"] == [["Upper", 30], ["Lower", 5]]


TEAM = "Name,Team,Salary,Start date\nAna,Web,50,2024-03-14\nBen,Web,70,2025-01-20\nCy,Shop,40,2025-02-21\n"
EXPENSES = ("Claim ID,Date,Year,Employee,Vendor,Amount\n1,2025-11-14,2026,Ana,Acme,10\n2,2025-03-14,2025,Ben,Bolt,25\n"
            "3,2025-12-15,2026,Ana,Acme,20\n")
SALES = "Date,Customer,Product,Quantity,Total\n2025-03-14,Acme,Chair,4,40\n2025-03-15,Bolt,Chair,2,20\n"
STOCK = "Item,Kind,In stock,Unit cost\nPen,Desk,0,1\nInk,Desk,4,3\nMug,Cafe,2,5\nTea,Cafe,9,2\nJar,Cafe,1,2\n"


@pytest.mark.parametrize("name, text, question, rows", [
    ("list", TEAM, "salary by team", [["Web", 120, 60], ["Shop", 40, 40]]),
    ("list", TEAM, "who earns the most", [["Ben", 70]]),
    ("list", TEAM, "top 2 salaries", [["Ben", 70], ["Ana", 50]]),
    ("expenses", EXPENSES, "who spent the most", [["Ana", 30]]),
    ("expenses", EXPENSES, "vendors by amount", [["Acme", 30], ["Bolt", 25]]),
    ("expenses", EXPENSES, "total by vendor", [["Acme", 30], ["Bolt", 25]]),
    ("expenses", EXPENSES, "number of claims by year", [[2026, 2], [2025, 1]]),
    ("list", STOCK, "items by kind", [["Cafe", 3], ["Desk", 2]]),
    ("list", STOCK, "unit cost by kind", [["Cafe", 3], ["Desk", 2]]),
    ("list", STOCK, "total value of stock", None),
    ("sales", SALES, "how many chairs did we sell", [[6]]),
    ("sales", SALES, "who sold the most", None),
])
def test_everyday_questions_fit_one_wide_table(ask, tmp_path, name, text, question, rows):
    (tmp_path / f"{name}.csv").write_text(text)
    answer = json.loads(ask("--format", "json", "--file", f"{name}.csv", question).stdout)
    assert (answer["rows"] if answer["status"] == "answered" else None) == rows
