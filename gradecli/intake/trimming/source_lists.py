"""Finds lists of sources: a usual heading, and the citations under it. Prose after them stays."""

import re

from gradecli.intake.trimming.cuts import CAPITALISED, Line
from gradecli.tables.headers import key

WORKS_CITED = "works cited"

_ESSAY_WORDS = 20  # with less than this above it, a heading does not follow an essay
_MOST_ENTRIES = 500
_MOST_HEADINGS = 20
_NUMBERING = re.compile(r"^\W*((chapter|section|part|appendix) )?(\d+(\.\d+)*|[ivx]+\b|[a-z]\b)\W*", re.IGNORECASE)
# Headings are compared as `key` gives them.
_CERTAIN = (
    r"works?(cited|sited|consulted|referenced)|bibliograph(y|ie)|referencelist|listofreferences"
    r"|(literature|references)cited|cited(works|literature|sources|references)"
    r"|(literatur|quellen)verzeichnis|bibliografi[ae]?|kallforteckning|literatuurlijst|obrascitadas"
)
_LIKELY = (
    r"refer[ae]nces?|refrences|sources?|citations?|literature|(end|foot)?notes|readings?|resources|links|websites"
    r"|webography|credits|quellen|literatur|referen[cz]ias|referenser|referenties|kallor|kilder|bronnen|fuentes|fontes"
)
_BEFORE = r"(listof|my|the|selected|select|annotated|primary|secondary|further|online|internet|web|mla|apa|and)*"
_AFTER = r"(page|list|section|used|consulted|cited|mla|apa|bibliograficas|bibliographiques)*"
_HEADING = re.compile(rf"({_BEFORE}((?P<certain>{_CERTAIN})|{_LIKELY}){_AFTER}){{1,2}}")
_CITATION = re.compile(
    r"https?://|www\.|\bdoi\b|\bISBN\b|\.(com|org|gov|edu)\b|\((\d{4}[a-z]?|n\.d\.)[,)]|[,.] \d{4}[.,]?$"
    r"|\d{4}, pp?\.|\bvol\. ?\d|\d{4}\), \d|\d{4};\d|\bpp\. ?\d|\bIbid\b|^\[\d+\] |[.,] (19|20)\d\d[a-z]?\. "
    rf"|\b(Print|Web)\.|\bAccessed \w|^(\W*\d+\W+)?{CAPITALISED}, {CAPITALISED}( {CAPITALISED})?(\.|, et al)"
)


def find_source_lists(lines: list[Line]) -> list[Line]:
    found: dict[Line, None] = {}
    words = headings = 0
    for index, line in enumerate(lines):
        title, _, first_entry = line.text.partition(": ")
        heading = words >= _ESSAY_WORDS and len(title) < 50 and _HEADING.fullmatch(key(_NUMBERING.sub("", title)))
        words += len(line.text.split())
        if not heading or (first_entry and not _is_cited(first_entry)) or (headings := headings + 1) > _MOST_HEADINGS:
            continue
        entries = _entries(lines[index + 1 : index + _MOST_ENTRIES])
        cited = sum(_is_cited(entry.text) for entry in entries)
        if heading["certain"] or first_entry or (entries and cited * 2 >= len(entries)):
            found |= dict.fromkeys([line, *entries])
    return list(found)


def _is_cited(line: str) -> bool:
    """Prose may cite a source too, but has more small words than an entry, and has them from the start."""
    lower_case = _count_lower_case(line.split())
    is_prose = lower_case >= 35 or (lower_case > 15 and _count_lower_case(line.split()[:6]) > 3)
    return not is_prose and bool(_CITATION.search(line[:1000]))


def _count_lower_case(words: list[str]) -> int:
    return sum(word.isalpha() and word.islower() for word in words)


def _entries(lines: list[Line]) -> list[Line]:
    """Ends at a paragraph of prose, or where prose is wrapped into short lines, at a run with no citation in it."""
    last_cited, uncited_words = 0, 0
    for index, line in enumerate(lines):
        if _is_cited(line.text):
            last_cited, uncited_words = index + 1, 0
        elif (uncited_words := uncited_words + _count_lower_case(line.text.split())) > 18:
            return lines[:last_cited]
    return lines[:last_cited] + [line for line in lines[last_cited:] if not _reads_as_prose(line.text)]


def _reads_as_prose(line: str) -> bool:
    words = line.split()
    return len(words) > 5 and sum(word.islower() for word in words) > 0.7 * len(words)
