"""PDF, DOCX, JSON Resume and Europass as text."""

import json

import docx
import pytest
from fpdf import FPDF
from PIL import Image

from cypher.core.errors import InputError
from ingest.readers.documents import read_document
from tests.ingest.reading import linked_cv, read

SIDEBAR = ["Kim Cook", "SKILLS", "SQL", "Python", "INTERESTS", "Yoga"]
MAIN = ["EXPERIENCE", ("Data Analyst", "2021 - now"), "Wrote reports for the board", ("Baker", "2015 - 2021"), "Baked"]
IN_ORDER = (
    "EXPERIENCE\nData Analyst\t2021 - now\nWrote reports for the board\nBaker\t2015 - 2021\nBaked\n\f\n"
    + "\n".join(SIDEBAR)
)


def pdf_of(path, *pages):
    """Each page is a list of x, y and text."""
    pdf = FPDF(unit="pt")
    pdf.set_font("times", size=11)
    for page in pages:
        pdf.add_page()
        for x, y, text in page:
            pdf.text(x, y, text)
    pdf.output(str(path))
    return path


def column(x, lines):
    pieces = []
    for number, line in enumerate(lines):
        texts = line if isinstance(line, tuple) else (line,)
        pieces += [(x + 260 * at, 60 + 16 * number, text) for at, text in enumerate(texts)]
    return pieces


@pytest.mark.parametrize(
    "pages",
    [
        [column(40, SIDEBAR) + column(180, MAIN)],
        [sorted(column(40, SIDEBAR) + column(180, MAIN), key=lambda piece: piece[1])],
        [column(40, MAIN) + column(440, SIDEBAR)],
        [column(40, SIDEBAR) + column(180, MAIN[:3]), column(180, MAIN[3:])],
    ],
    ids=["sidebar first", "row by row", "on the right", "two pages"],
)
def test_two_columns_are_read_one_after_the_other(tmp_path, pages):
    assert read_document(pdf_of(tmp_path / "cv.pdf", *pages)) == IN_ORDER


def test_dates_in_a_margin_stay_beside_their_roles(tmp_path):
    left = ["EXPERIENCE", "2021 - now", "2015 - 2021", "2010 - 2015"]
    right = ["", "Data Analyst", "Baker", "Cook", "SKILLS", "SQL", "Python"]
    text = read_document(pdf_of(tmp_path / "cv.pdf", column(40, left) + column(180, right)))
    assert "2021 - now\tData Analyst\n2015 - 2021\tBaker" in text


@pytest.mark.parametrize(("between_letters", "between_words"), [(-0.3, 1.6), (2.5, 7)], ids=["tight", "spaced out"])
def test_words_are_told_apart_by_their_gaps(tmp_path, between_letters, between_words):
    measure, x, letters = FPDF(unit="pt"), 40, []
    measure.set_font("times", size=11)
    for word in ("Construction", "Worker", "on", "timber", "houses"):
        for letter in word:
            letters.append((x, 60, letter))
            x += measure.get_string_width(letter) + between_letters
        x += between_words - between_letters
    assert read_document(pdf_of(tmp_path / "cv.pdf", letters)) == "Construction Worker on timber houses"


def test_a_scan_with_a_stamp_is_refused(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.image(Image.new("L", (20, 30)), 0, 0, 210, 297)
    pdf.set_font("times", size=8)
    pdf.text(10, 290, "Made with a scanning app")
    pdf.output(str(tmp_path / "cv.pdf"))
    with pytest.raises(InputError, match="probably a scan"):
        read_document(tmp_path / "cv.pdf")


def test_a_docx_is_read_as_it_shows_and_once(tmp_path):
    document = docx.Document()
    section = document.sections[0]
    section.different_first_page_header_footer = True
    section.first_page_header.paragraphs[0].text = "Top"
    section.even_page_header.paragraphs[0].text = "Never shown"
    section.footer.paragraphs[0].text = "Bottom"
    document.add_paragraph().add_run("Hidden").font.hidden = True
    box = "<w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent>"
    twice = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    names = f'{docx.oxml.ns.nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    document.add_paragraph()._p.append(docx.oxml.parse_xml(f"<w:r {names}>{twice}</w:r>"))
    for cell, lines in zip(document.add_table(1, 2).rows[0].cells, (SIDEBAR, MAIN), strict=True):
        for line in lines:
            cell.add_paragraph(line if isinstance(line, str) else "\t".join(line))
    document.save(tmp_path / "cv.docx")
    assert read_document(tmp_path / "cv.docx").replace("\n\n\n", "\n") == f"Top\nBoxed\n{IN_ORDER}\n\f\nBottom"


JSON_RESUME = {
    "basics": {"name": "Kim Cook", "location": {"address": "3 Mason Road", "city": "Leeds", "countryCode": "GB"}},
    "work": [{"name": "Ruby Ltd", "position": "Data Analyst", "startDate": "2021-03-01", "highlights": ["Wrote SQL."]}],
    "education": [{"studyType": "Bachelor", "area": "Art", "endDate": "2019"}],
    "languages": [{"language": "French", "fluency": "Fluent"}],
    "references": [{"name": "Jo Baker", "reference": "Good at PHP."}],
}
EUROPASS_3 = {
    "Identification": {
        "PersonName": {"FirstName": "Kim", "Surname": "Cook"},
        "ContactInfo": {"Address": {"Contact": {"Municipality": "Leeds", "Country": {"Code": "GB"}}}},
    },
    "WorkExperience": [
        {
            "Period": {"From": {"Year": 2021, "Month": 3}, "Current": True},
            "Position": {"Label": "Data Analyst"},
            "Activities": "<ul><li>Wrote SQL.</li></ul>",
        }
    ],
    "Education": [{"Title": "Art", "Level": {"Code": "6"}}],
    "Skills": {"Linguistic": {"MotherTongue": [{"Description": {"Code": "fr", "Label": "French"}}]}},
}
EUROPASS_3_XML = """<SkillsPassport xmlns="http://europass.cedefop.europa.eu/Europass"><LearnerInfo>
<Identification><ContactInfo><Address><Contact><Municipality>Leeds</Municipality><Country><Code>GB</Code></Country>
</Contact></Address></ContactInfo></Identification>
<WorkExperienceList><WorkExperience><Period><From year="2021" month="--03"/><Current>true</Current></Period>
<Position><Label>Data Analyst</Label></Position><Activities>&lt;p&gt;Wrote SQL.&lt;/p&gt;</Activities>
</WorkExperience></WorkExperienceList><EducationList><Education><Title>BA Art</Title></Education></EducationList>
<Skills><Linguistic><MotherTongueList><MotherTongue><Description><Label>French</Label></Description></MotherTongue>
</MotherTongueList></Linguistic></Skills></LearnerInfo></SkillsPassport>"""
EUROPASS = """<Candidate xmlns="http://www.europass.eu/1.0" xmlns:hr="http://www.hr-xml.org/3"><CandidatePerson>
<Communication><Address type="home"><CityName>Leeds</CityName><CountryCode>gb</CountryCode></Address></Communication>
<PrimaryLanguageCode name="NORMAL">fre</PrimaryLanguageCode></CandidatePerson><CandidateProfile><EmploymentHistory>
<EmployerHistory><PositionHistory><PositionTitle typeCode="FREETEXT">Data Analyst</PositionTitle><EmploymentPeriod>
<StartDate><hr:FormattedDateTime>2021-03-01</hr:FormattedDateTime></StartDate></EmploymentPeriod>
<Description>Wrote SQL.</Description></PositionHistory></EmployerHistory></EmploymentHistory><EducationHistory>
<EducationOrganizationAttendance><EducationDegree><hr:DegreeName>BA Art</hr:DegreeName></EducationDegree>
</EducationOrganizationAttendance></EducationHistory></CandidateProfile></Candidate>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("kim.json", json.dumps(JSON_RESUME)),
        ("kim.json", json.dumps({"SkillsPassport": {"LearnerInfo": EUROPASS_3}})),
        ("kim.xml", EUROPASS_3_XML),
        ("kim.xml", EUROPASS),
    ],
    ids=["JSON Resume", "Europass 3 in JSON", "Europass 3 in XML", "Europass"],
)
def test_structured_cvs(linker, tmp_path, name, content):
    (path := tmp_path / name).write_text(content)
    (record,), _ = read(path, "User")
    assert (record.id, record.conditions.place.city) == ("kim", "Leeds")
    assert record.text.split() == read_document(path).split()
    assert not any(word in record.text for word in ("Cook", "Mason", "Ruby", "PHP"))
    linked = linked_cv(linker, record.text)
    words = [fact.words for fact in linked.facts]
    assert words == ["Data Analyst, 2021-03 to now", "experienced", "8", "bachelor", "French"]
    assert "Wrote SQL." in {link.evidence for link in linked.skills}
