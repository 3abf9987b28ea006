import pytest

from ingest.parsing.segments import split


def kept(text):
    return " / ".join(segment.text for segment in split(text, set()))


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("Experience\nCompensation Analyst, 2019 - 2023\nRan salary surveys", "salary surveys", "Experience"),
        ("No Java, Python or SQL experience. Bash daily.", "Bash", "SQL"),
        ("No Java experience, Python daily", "Python", "Java"),
        ("No experience of Java, strong Python", "Python", "Java"),
        ("Managed not-for-profit accounts without supervision on payroll", "payroll", "…"),
        ("Ran pay per click campaigns. Click here to apply.", "campaigns", "apply"),
    ],
)
def test_what_is_read_and_what_is_dropped(text, present, absent):
    assert present in kept(text)
    assert absent not in kept(text)


def test_essential_and_optional():
    segments = split("Desirable\nDocker\nEssential\nMust have Python, ideally with Django", set())
    assert {s.text.split()[-1]: s.essential for s in segments} == {"Docker": False, "Python": True, "Django": False}
