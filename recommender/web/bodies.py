"""What requests to the API carry. A field that is not known is an error."""

from typing import Annotated, Any, Literal

from fastapi import Body, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from cypher.core.facts import FactKind
from cypher.core.limits import MAX_TEXT_CHARACTERS

MOST_ROWS = 10_000
LongText = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Text = Annotated[str, Field(max_length=500)]
Kind = Literal["viewed", "applied", "dismissed", "hired"]
Rows = Annotated[list[dict[str, Any]], Body(min_length=1, max_length=MOST_ROWS)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    detail: str


class Profile(_Strict):
    skills: list[Text] = []
    occupations: list[Text] = []
    text: LongText = Field("", description="A CV.")
    location: Text | None = None


class Event(_Strict):
    user: Text
    job: Text
    kind: Kind
    at: Text | None = Field(None, description="When it happened, such as 2027-01-31T14:30:00Z. The default is now.")


class TypedFact(_Strict):
    kind: FactKind
    value: Text = ""


TypedFacts = Annotated[list[TypedFact], Field(max_length=100)]


class NewPerson(_Strict):
    user: Text = ""
    facts: TypedFacts = []
    skills: Annotated[list[Text], Field(max_length=100)] = []


class Correction(_Strict):
    add: Annotated[list[Text], Field(max_length=100)] = []
    remove: Annotated[list[Text], Field(max_length=100)] = []
    occupations: bool = False
    facts: TypedFacts = []
    forget: TypedFacts = []


class Document(_Strict):
    file: UploadFile = Field(description="PDF, DOCX, text, JSON Resume or Europass.")


class Upload(Document):
    user: Text = ""
    location: Text = ""
    replace: bool = Field(False, description="Take the place of a stored person's CV.")


class JobFields(_Strict):
    """Each is written as in a file of jobs. One that is left out stays, and an empty one is cleared."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    title: Text | None = None
    employer: Text | None = None
    location: LongText | None = None
    remote: Text | None = Field(default=None, description="yes or no")
    salary: Text | None = None
    employment_type: Text | None = None
    positions: Text | None = None
    closes: Text | None = None
    url: LongText | None = None
    how_to_apply: LongText | None = None
    description: LongText | None = None
