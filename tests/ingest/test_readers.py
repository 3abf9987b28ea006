import csv
import io
import json
import zipfile
from datetime import date

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core import limits
from cypher.core.entities import Pay
from cypher.core.errors import InputError
from ingest.readers.columns import Columns
from ingest.readers.documents import read_document
from ingest.readers.qrels import read_qrels
from ingest.readers.rich_text import plain_text
from ingest.readers.tables import delimited
from tests.ingest.reading import read
from tests.support import write_pdf

HEADER = ["Job ID", "Job Title", "Description", "Requirements", "Location", "Salary", "Closing Date"]
ROWS = [
    [
        "007",
        "Café Manager",
        "<p>Run the café.</p><ul><li>Plan rotas</li></ul>",
        "Food hygiene",
        "Leeds",
        "£28,000",
        "2031-02-01",
    ],
    ["8", "Chef", "Cook, and clean; daily", "", "London, UK", "0-0", "2031-02-25"],
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def clean(tmp_path):
    (path := tmp_path / "clean.csv").write_bytes(as_csv([HEADER, *ROWS]).encode())
    return read(path)[0]


def test_a_clean_table(clean):
    assert clean[0].id == "007"
    assert clean[0].text.split() == ["Run", "the", "café.", "Plan", "rotas", "Food", "hygiene"]
    assert (clean[0].conditions.place.city, clean[0].conditions.pay.yearly) == ("Leeds", 28000)
    assert clean[0].advert.closes == date(2031, 2, 1)
    assert clean[1].conditions.pay == Pay()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("semicolons.csv", as_csv([HEADER, *ROWS], delimiter=";").encode("cp1252")),
        ("unicode.txt", as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16")),
        (
            "TITLED.CSV",
            as_csv([["Vacancies"], [], [h.upper() for h in HEADER], ROWS[0], [""] * 7, ROWS[1]]).encode("utf-8-sig"),
        ),
        ("day-first.csv", as_csv([HEADER, [*ROWS[0][:6], "01/02/2031"], [*ROWS[1][:6], "25/02/2031"]]).encode()),
        ("list.json", json.dumps({"jobs": [dict(zip(HEADER, row, strict=True)) for row in ROWS]}).encode()),
        ("lines.jsonl", "\r\n\r\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS).encode()),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, clean, name, content):
    (tmp_path / name).write_bytes(content)
    assert {r.id: r.content_digest for r in read(tmp_path / name)[0]} == {r.id: r.content_digest for r in clean}


def test_a_workbook_with_a_cover_sheet_and_typed_cells(tmp_path, clean):
    book = openpyxl.Workbook()
    book.active.append(["Exported for the team"])
    sheet = book.create_sheet("Jobs")
    for row in (["Vacancies"], HEADER, [*ROWS[0][:6], date(2031, 2, 1)], [8, *ROWS[1][1:]]):
        sheet.append(row)
    book.save(tmp_path / "jobs.xlsx")
    assert {r.id: r.content_digest for r in read(tmp_path / "jobs.xlsx")[0]} == {r.id: r.content_digest for r in clean}


@given(
    st.lists(st.text('ab ,;|\t"\né', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_any_cell_survives_any_separator(titles, delimiter):
    text = as_csv([["id", "title"], *enumerate(titles)], delimiter=delimiter)
    assert [row["title"] for _, row in delimited("f", text, Columns("Job"))] == titles


def test_job_posting(tmp_path):
    posting = {
        "@type": "JobPosting",
        "identifier": {"@type": "PropertyValue", "value": "A1"},
        "title": "Welder",
        "description": "&lt;p&gt;MIG welding&lt;/p&gt;",
        "validThrough": "2031-03-18T00:00",
        "employmentType": ["PART_TIME"],
        "jobLocationType": "TELECOMMUTE",
        "jobLocation": {"address": {"addressLocality": "Toronto", "addressRegion": "ON", "addressCountry": "CA"}},
        "baseSalary": {"currency": "CAD", "value": {"minValue": 30, "maxValue": 40, "unitText": "HOUR"}},
    }
    (path := tmp_path / "posting.jsonld").write_text(json.dumps({"@graph": [{"@type": "WebSite"}, posting]}))
    (job,), _ = read(path)
    assert (job.id, job.text.strip()) == ("A1", "MIG welding")
    offered = job.conditions
    assert (offered.place.region, offered.remote, offered.employment_type) == ("CA-ON", True, "part-time")
    assert (offered.pay.yearly, offered.pay.currency) == (83200, "CAD")


def test_prose_in_the_date_column_loads_as_unknown_and_is_named(tmp_path):
    (path := tmp_path / "jobs.csv").write_text("id,title,deadline\n1,Cook,Apply in person\n")
    (job,), notes = read(path)
    assert job.advert.closes is None
    assert "jobs.csv, row 2" in notes.warnings[0]


def test_ids_as_spreadsheets_write_them(tmp_path):
    (path := tmp_path / "jobs.csv").write_text("id,title\n101.0,Cook\nNA,Chef\n1.10,Baker\n")
    assert [job.id for job in read(path)[0]] == ["1.10", "101", "NA"]


def test_every_sheet_of_records_is_read_and_any_other_table_is_named(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "Old": [HEADER, ROWS[0]],
        "New": [["Title", "Ref"], ["Baker", "9"]],
        "Towns": [["City", "Country"], ["a", "b"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "jobs.xlsx")
    jobs, notes = read(tmp_path / "jobs.xlsx")
    assert [job.id for job in jobs] == ["007", "9"]
    assert ["sheet Towns: passed over" in warning for warning in notes.warnings] == [True]


def test_a_stray_cell_far_from_the_table_costs_little(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER, *ROWS):
        book.active.append(row)
    book.active["XFD1048576"] = " "  # 17 billion cells, for a reader that holds them all
    book.save(tmp_path / "jobs.xlsx")
    assert len(read(tmp_path / "jobs.xlsx")[0]) == 2


def test_totals_and_what_pandas_writes_for_nothing(tmp_path):
    (table := tmp_path / "people.csv").write_text(
        "id,skills,salary\nu1,SQL,30000\n---,---,---\nTotal,Excel,\nGrand total,2,30000\n"
    )
    assert [person.id for person in read(table, "User")[0]] == ["Total", "u1"]
    (lines := tmp_path / "jobs.jsonl").write_text('{"id": 1, "title": "Cook \\ud83c", "salary": NaN}\n')
    assert [(job.advert.title, job.conditions.pay) for job in read(lines)[0]] == [("Cook", Pay())]


def test_a_file_with_no_text_or_pay_names_the_columns_passed_over(tmp_path):
    (path := tmp_path / "jobs.csv").write_text("id,title,Blurb,Money\n1,Cook,Make soup,20000\n2,Chef")
    assert [warning.split(": ", 1)[1][:60] for warning in read(path)[1].warnings] == [
        "the file ends before this row does, so it may have been cut ",
        "no job has a text. The columns passed over are 'Blurb', 'Mon",
        "no job has a salary. The columns passed over are 'Blurb', 'M",
    ]


def test_docx_content_controls_are_read(tmp_path):
    document = docx.Document()
    control = f"<w:sdt {docx.oxml.ns.nsdecls('w')}><w:sdtContent><w:r><w:t>Python</w:t></w:r></w:sdtContent></w:sdt>"
    document.add_paragraph("Skills: ")._p.append(docx.oxml.parse_xml(control))
    document.save(tmp_path / "cv.docx")
    assert read_document(tmp_path / "cv.docx") == "Skills: Python"


def test_column_settles_an_unknown_header(tmp_path):
    (path := tmp_path / "jobs.csv").write_text("Nr;Functie\n1;Kok\n")
    with pytest.raises(InputError, match="--column title=HEADER"):
        read(path)
    (job,), notes = read(path, columns=[("id", "nr"), ("title", "Functie")])
    assert (job.id, notes.columns[str(path)]) == ("1", {"id": "Nr", "title": "Functie"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,title,closes\n1,Cook,01/02/2031\n", "row 2.*--date-order"),
        ("a.csv", "id,title\n1,Cook,extra\n", "row 2.*more cells"),
        ("a.csv", 'id,title\n1,"Cook\n2,Chef\n', "quotation mark"),
        ("a.tsv", 'id\ttitle\ttext\n1\tCook\t"Soup\n2\tFitter\tPipes of 5"\n', "row 2.*quotation mark"),
        ("a.csv", "", "no records"),
        ("a.json", '[{"id": 1,\n"title"}]', "line 2"),
        ("a.jsonl", '{"id": 1, "title": "a"}\n{oops\n', "line 2"),
        ("a.json", '{"id": 1, "title": ' + "[" * 99 + "]" * 99 + "}", "nested deeper"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.xlsx", "not a workbook", "damaged"),
        ("a.pdf", "not a PDF", "damaged"),
        ("a.docx", "not a DOCX", "damaged"),
        ("a.txt", "x" * (limits.MAX_TEXT_CHARACTERS + 1), "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)


def test_limits_on_size_and_pages(tmp_path):
    with pytest.raises(InputError, match="limit of 50 pages"):
        read_document(write_pdf(tmp_path / "long.pdf", "text", limits.MAX_PAGES + 1))
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(limits.MAX_DOCUMENT_BYTES + 1)
    with pytest.raises(InputError, match="limit of 20 MB"):
        read_document(tmp_path / "large.txt")


def test_a_skill_in_a_docx_table_cell_is_found(tmp_path, sample):
    document = docx.Document()
    document.add_paragraph("Skills")
    document.add_table(1, 2).cell(0, 1).text = "SQL"
    document.save(tmp_path / "cv.docx")
    assert [skill.label for skill in sample.extract(tmp_path / "cv.docx").skills] == ["SQL"]


def test_text_that_only_looks_like_html_is_kept():
    assert plain_text("salary <30k and >20k, R&D") == "salary <30k and >20k, R&D"
    assert plain_text("<script>x()</script><b>Cook</b>") == "Cook"


def test_a_workbooks_merged_cells_and_links(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Our jobs"], ["id", "title", "location", "link"], [1, "Cook", "Leeds, UK", "Apply"], [2, "Porter"]):
        sheet.append(row)
    sheet.append([3, "Clerk"])
    sheet.merge_cells("A1:D1")
    sheet.merge_cells("C3:C4")
    sheet["D3"].hyperlink = "https://example.org/1"
    sheet["B4"].hyperlink = "https://example.org/2"
    book.save(path := tmp_path / "jobs.xlsx")
    jobs, notes = read(path)
    assert [job.conditions.place.city for job in jobs] == ["Leeds", "Leeds", None]
    assert [job.advert.posting.url for job in jobs] == ["https://example.org/1", "https://example.org/2", None]
    assert not [warning for warning in notes.warnings if "web address" in warning]


@pytest.mark.parametrize(
    "text",
    [
        "u1 0 j1 2\nu2 0 j2 0\n",
        "Labels\n\nu1\tj1\t2\nu2\tj2\t0\nTotal\t\t2\n",
        "Grade;Note;Job;User\n2;x;j1;u1\n0;;j2;u2",
    ],
)
def test_labels_however_they_are_saved(tmp_path, text):
    (path := tmp_path / "qrels.txt").write_text(text)
    assert read_qrels(path) == {"u1": {"j1": 2}, "u2": {"j2": 0}}


def test_a_first_label_with_no_grade_is_named(tmp_path):
    (path := tmp_path / "qrels.txt").write_text("u1,j1,n/a\nu2,j2,1\n")
    with pytest.raises(InputError, match="row 1"):
        read_qrels(path)


def test_an_ods_with_merged_cells(tmp_path):
    def row(*cells):
        texts = (f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>' for c in cells)
        return f"<table:table-row>{''.join(texts)}</table:table-row>"

    rows = row("id", "title", "location") + row("a", "Cook", "Leeds, UK") + row("b", "Porter") + row("c", "Clerk")
    rows = rows.replace("><text:p>Leeds", ' table:number-rows-spanned="2"><text:p>Leeds')
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Jobs">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(path := tmp_path / "jobs.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {names}>{sheet}</office:document-content>")
    assert [job.conditions.place.city for job in read(path)[0]] == ["Leeds", "Leeds", None]
