"""A job's title among the other words of its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ingest.languages import english, english_cvs
from ingest.parsing.cv.lexicon import Lexicon

LONGEST = 9  # words
MOST_WORDS_BEFORE = 14  # on its line
# How sure a title is
GUESSED, LIKELY, KNOWN, LABELLED = range(1, 5)
_NOT_IN_TITLES = {*english.FUNCTION_WORDS, "currently"} - {"i"}
_WORD = re.compile(r"[&/]|\.?\w[\w'’+#.-]*(?:&\w+)?")


class Title(NamedTuple):
    text: str
    end: int
    sureness: int
    is_whole: bool = True  # nothing else stands in its part of the line


def parts_of(line: str) -> Iterator[tuple[int, int]]:
    """Where each part starts and ends, in a line such as "Chef, The Grill | Leeds"."""
    start = 0
    for mark in english_cvs.BETWEEN_HEADER_PARTS.finditer(line):
        yield start, mark.start()
        start = mark.end()
    yield start, len(line)


def find_title(line: str, lexicon: Lexicon) -> Title | None:
    """The surest, and of equals the first. The line may go on into the role's duties."""
    if label := english_cvs.TITLE_LABEL.match(line):
        text = re.split(r"\t|, | at | [-–|] ", line[label.end() :])[0].strip(" .…")
        return Title(text, len(line), LABELLED) if 0 < len(text.split()) <= 2 * LONGEST else None
    line = re.sub(r"\((?=[A-Z]{2,4}\) [A-Z])([A-Z]+)\)", r"_\1_", line)  # as in "Technology (IT) Director"
    titles, count = [], 0
    for start, end in parts_of(line[:400]):
        words = list(_WORD.finditer(line, start, end))
        if words and count <= MOST_WORDS_BEFORE and (title := _in_part(words, lexicon, is_first=not count)):
            titles.append(title)
        count += len(words)
        if sum(word[0].islower() and len(word[0]) > 3 for word in words) > 3:  # the rest is prose
            break
    best = max(titles, key=lambda title: title.sureness, default=None)
    return _with_its_field(best, line, lexicon) if best else None


def _with_its_field(title: Title, line: str, lexicon: Lexicon) -> Title:
    """ "Director, Finance" is one title. In "Director, Acme Finance" the rest is the employer."""
    field = re.match(r"(?:, | [-–] | )((?:[\w&]+ ?){1,5}?)(?=$|\t|\s{2}|\s*[,|(–-])", line[title.end :])
    words = field[1].lower().split() if field else []
    is_bare = english_cvs.BARE_TITLES.issuperset(re.findall(r"\w+", title.text.lower()))
    is_a_field = english_cvs.DEPARTMENTS.intersection(words[-1:]) and english_cvs.EMPLOYER_WORDS.isdisjoint(words)
    if (
        field
        and is_bare
        and is_a_field
        and all(word in english_cvs.DEPARTMENTS or lexicon.is_title_word(word) for word in words)
    ):
        return title._replace(text=title.text + field[0].rstrip(), end=title.end + field.end(), is_whole=True)
    return title


def _in_part(found: list[re.Match[str]], lexicon: Lexicon, is_first: bool) -> Title | None:
    words = [word[0].rstrip(".") for word in found]
    if (
        len(words) > 1
        and lexicon.is_title(whole := " ".join(words))
        and any(map(lexicon.ends_a_title, words))
        and not re.search(r"\d", whole)
    ):
        return Title(found[0].string[found[0].start() : found[-1].end()].rstrip("."), found[-1].end(), KNOWN)
    span = _around_a_noun(words, lexicon, is_first) or _without_a_noun(words, lexicon, is_first)
    if span is None:
        return None
    own = words[span]
    text = found[0].string[found[span.start].start() : found[span.stop - 1].end()].rstrip(".-")
    text = re.sub(r"_([A-Z]+)_", r"(\1)", text)
    has_noun = any(map(lexicon.ends_a_title, own))
    is_known = any(lexicon.is_title(" ".join(own[start:])) for start in range(max(len(own) - 1, 1)))
    strange = [word for word in own if not (lexicon.is_title_word(word) or _is_a_code(word, own))]
    is_a_name = bool(strange) and own[-1].lower() in english_cvs.TRADE_NAMES and len(own) <= 3 and not is_known
    is_surname = len(own) == 1 and own[0].lower() in english_cvs.TRADE_NAMES and len(words) > 1
    is_surname = is_surname and not (span.start and words[span.start - 1].lower() in english_cvs.EMPLOYER_WORDS)
    sureness = GUESSED if not has_noun or is_surname or is_a_name else KNOWN if is_known and not strange else LIKELY
    return Title(text, found[span.stop - 1].end(), sureness, is_whole=len(own) == len(words))


def _is_a_code(word: str, title: list[str]) -> bool:
    """A grade, or initials such as HGV."""
    is_initials = word.isupper() and len(word) <= 4 and not title[-1].isupper()
    return is_initials or word.lower() in english_cvs.SHORT_IN_TITLES or bool(english_cvs.GRADE.fullmatch(word))


def _is_employers(words: list[str], at: int, lexicon: Lexicon, is_first: bool) -> bool:
    """ "State" is in "Austin State Cook", but not in "State Trooper" at the start of a line."""
    word = words[at]
    is_a_states_code = (
        at == 0
        and not is_first
        and len(word) == 2
        and word.isupper()
        and word.lower() not in english_cvs.SHORT_IN_TITLES
    )
    if word.lower() not in english_cvs.EMPLOYER_WORDS and not is_a_states_code:
        return False
    return not (is_first and at == 0 and lexicon.is_title(" ".join(words[:2])))


def _around_a_noun(words: list[str], lexicon: Lexicon, is_first: bool) -> slice | None:
    is_noun = lexicon.ends_a_title
    is_capitalised = len(words) > 5 or any(word[0].isupper() for word in words[1:])

    def belongs(at: int) -> bool:
        word = words[at]
        if word.lower() in english_cvs.TITLE_JOINERS:
            return True
        if at == len(words) - 1 and english.OF in words:
            return not _is_employers(words, at, lexicon, is_first)
        is_prose = word.lower() in _NOT_IN_TITLES or (is_capitalised and word.islower() and at > 2)
        return not is_prose and not _is_employers(words, at, lexicon, is_first)

    noun = next((at for at, word in enumerate(words[:MOST_WORDS_BEFORE]) if is_noun(word) and belongs(at)), None)
    if noun is None:
        return None
    start = noun
    while start and noun - start < LONGEST - 3 and belongs(start - 1):
        start -= 1
    if start and words[start - 1].islower() and not english_cvs.BEING.fullmatch(f"{words[start - 1]} "):
        return None  # someone else, in a sentence
    reach = noun + 1
    while reach < min(len(words), start + LONGEST) and belongs(reach) and not _starts_a_sentence(words, reach, lexicon):
        reach += 1
    end = max(at for at in range(noun, reach) if is_noun(words[at])) + 1
    if end < reach and english_cvs.GRADE.fullmatch(words[end]):
        end += 1
    elif end < reach - 1 and words[end].lower() in english_cvs.OF:
        end = reach
    while words[start].lower() in english_cvs.TITLE_JOINERS:
        start += 1
    while words[end - 1].lower() in english_cvs.TITLE_JOINERS:
        end -= 1
    return slice(start, end)


def _starts_a_sentence(words: list[str], at: int, lexicon: Lexicon) -> bool:
    following = words[at + 1] if at + 1 < len(words) else ""
    if at and words[at - 1].lower() == english.OF:
        return False
    goes_on = following.islower() and (
        following not in english_cvs.TITLE_JOINERS or words[at].endswith(english.VERB_ENDINGS[0])
    )
    return goes_on and words[at][0].isupper() and not lexicon.ends_a_title(words[at])


def _without_a_noun(words: list[str], lexicon: Lexicon, is_first: bool) -> slice | None:
    """A kind of work, such as "Customer Service", or a worker whom the taxonomy does not know."""
    own = [at for at in range(len(words)) if not _is_employers(words, at, lexicon, is_first)]
    if len(words) - 1 not in own:  # it ends as a firm's name does
        return None
    if not 0 < len(own) <= 4 or own[-1] - own[0] >= len(own) or words[own[0]].endswith(english.VERB_ENDINGS[0]):
        return None
    is_work = (
        all(lexicon.is_title_word(words[at]) for at in own) and words[own[0]].lower() not in english_cvs.COMMON_WORDS
    )
    is_work = is_work or (len(own) == len(words) and words[-1].lower().endswith(english_cvs.WORKER_ENDINGS))
    is_work = is_work and not english_cvs.BARE_TITLES.issuperset(map(str.lower, words))
    return slice(own[0], own[-1] + 1) if is_work and words[own[0]][0].isupper() else None
