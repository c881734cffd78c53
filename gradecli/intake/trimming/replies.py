"""Finds what an email quotes from earlier ones. Greetings, sign-offs and answers between quotations stay."""

import re

from gradecli.intake.trimming.cuts import Cut, Line, filled_lines, merged

QUOTED_REPLY, EMAIL_HEADER = "quoted reply", "email header"

# Also found within a line, since a spreadsheet cell may have lost its line breaks.
_DIVIDER = re.compile(
    r"(?<!-)-{2,40} ?(original message|forwarded (message|by)|ursprüngliche nachricht|weitergeleitete nachricht"
    r"|message d'origine|mensaje original)\b|begin forwarded message:",
    re.IGNORECASE,
)
_ATTRIBUTION = re.compile(
    r"(On|Am|Le|El|Em) (?=.{0,60}(\d{4}|\d[:/.]\d|day,)).{5,200}"
    r"\b(wrote|schrieb( .{1,100})?|a écrit|escribió|escreveu) ?:"
    r"|.{1,80}<\S+@\S+> (wrote|schrieb):"
)
_INLINE_ATTRIBUTION = re.compile(
    r"(?<=[^\n] )On (\w{3,9},? )?(\w{3,9}\.? \d{1,2},? \d{4}|\d{1,2} \w{3,9},? \d{4}|\d+/\d+/\d+)[^\n]{0,120}?"
    r"(\d:\d\d|@)[^\n]{1,120}? wrote:"
)
_SENDER = re.compile(r"\*?(From|Von|De) ?:", re.IGNORECASE)
_FIELD = re.compile(
    r"\*?(From|Sent|Date|To|Cc|Bcc|Subject|Von|Gesendet|Datum|An|Betreff|De|Envoyé|Objet|Para|Asunto) ?:", re.IGNORECASE
)
_QUOTATION = re.compile(r">(?![\d=:(])")


def find_quoted(text: str) -> list[Cut]:
    divider = _DIVIDER.search(text) or _INLINE_ATTRIBUTION.search(text)
    end = divider.start() if divider else len(text)
    lines = filled_lines(text[:end])
    if not divider and all(_QUOTATION.match(line.text) for line in lines):
        return []  # with no word of anyone else's, the marks are only how the message was copied
    index = _header_length(lines)
    cuts = [Cut(EMAIL_HEADER, line.start, line.end) for line in lines[:index]]
    while index < len(lines):
        line, length = lines[index], _attribution_length(lines[index : index + 3])
        marked = index + length < len(lines) and _QUOTATION.match(lines[index + length].text)
        if marked:
            cuts.append(Cut(QUOTED_REPLY, line.start, lines[index + length].end))
            index += length
        elif length or _starts_earlier_message(lines[index : index + 4]):
            end = line.start
            break
        index += 1
    return merged([*cuts, *([Cut(QUOTED_REPLY, end, len(text))] if end < len(text) else [])], text)


def _header_length(lines: list[Line]) -> int:
    """The From, To and Subject lines of an email that was saved as text."""
    length = next((index for index, line in enumerate(lines) if not _FIELD.match(line.text) or len(line.text) > 200), 0)
    return length if length > 1 else 0


def _attribution_length(lines: list[Line]) -> int:
    """How many lines "On Monday, Ada wrote:" takes, since mail programs wrap it."""
    if _ATTRIBUTION.fullmatch(lines[0].text):
        return 1
    wrapped = len(lines) > 1 and not _ATTRIBUTION.fullmatch(lines[1].text) and lines[0].text[-1] not in ".!?"
    opens = lines[0].text.startswith(("On ", "Am ", "Le ", "El ", "Em "))
    if len(lines) > 1 and opens and (wrapped or "<" in lines[1].text[:1]):
        return 2 if _ATTRIBUTION.fullmatch(f"{lines[0].text} {lines[1].text}") else 0
    return 0


def _starts_earlier_message(lines: list[Line]) -> bool:
    """Outlook quotes with a block of From, Sent and To lines, sometimes under a rule."""
    if set(lines[0].text) == {"_"}:
        lines = lines[1:]
    return len(lines) > 2 and bool(_SENDER.match(lines[0].text)) and _names_message(lines[1:3])


def _names_message(lines: list[Line]) -> bool:
    """A timetable has From and To as well, but no Sent or Subject."""
    fields = [found[1].lower() for line in lines if (found := _FIELD.match(line.text))]
    return len(fields) == len(lines) and bool(set(fields) - {"to", "from"})
