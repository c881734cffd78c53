"""Students' names, and whether two of them could be one person's."""

import re
from difflib import SequenceMatcher
from itertools import permutations

from gradecli.students.ids import PARTICIPANT
from gradecli.tables.headers import key

Name = tuple[str, ...]  # its words as `headers.key` gives them, with the given names first

MOST_WORDS = 6
_NAMELESS = re.compile(rf"({PARTICIPANT}|anon|anonymous)\d*")
_SUFFIXES = {"jr", "sr", "ii", "iii"}
_NO_MIDDLE_NAMES = {"and", "on", "about", "with", "by", "of", "for", "to", "the", "vs"}  # as in "Sam on Bruce Lee"
_ABOUT_WORK = re.compile(
    r"(my|the|copy|of|by|new|untitled|essay|draft|final|doc|document|file|paper|text|work|homework|assignment|"
    r"submission|response|answer|writing|english|revised|late|version|v|scan)?\d*"
)
# Each name, and then its usual short forms that are no part of it.
_SHORTENED = """william bill billy liam, robert bob bobby, james jim jimmy jamie, john jack johnny, thomas tom tommy,
michael mike, nicholas nick, richard dick rick, edward ted eddie, charles charlie chuck, anthony tony, joseph joe joey,
david dave, andrew andy, daniel danny, jacob jake, henry harry hank, stephen steve, katherine kate katie kathy cathy,
margaret maggie meg peggy, rebecca becky, elizabeth lizzie libby betty, abigail abby, victoria vicky, jennifer jenny"""
_NICKNAMES = {short: name for name, *forms in map(str.split, _SHORTENED.split(",")) for short in forms}


def parse_name(written: str) -> Name:
    """Empty for what a system writes in place of a name."""
    if _NAMELESS.fullmatch(key(written)):
        return ()
    # Beside spaces a hyphen joins a double name. Without any, as in a file's name, it stands for a space.
    breaks = r"[\s._]+" if len(written.split()) > 1 else r"[._-]+"
    parts = [[key(word) for word in re.split(breaks, part)] for part in written[:200].split(",")]
    return tuple(word for part in (*parts[1:], parts[0]) for word in part if word and word not in _SUFFIXES)


def spellings(name: Name) -> set[str]:
    """What to look a name up by: in any order, and run together as Canvas's `okaforada` is, whole or by its ends."""
    forms = [name, (name[0], name[-1])] if _has_middle_names(name) else [name]
    turned = {"".join(form[start:] + form[:start]) for form in forms for start in range(len(form))}
    return (turned | {" ".join(sorted(name))}) - {""}


def fits(first: Name, second: Name) -> bool:
    """Whether they are one name. A middle name may be left out or cut to its initial; nothing else may."""
    short, long = sorted((first, second), key=len)
    if not short:
        return False
    if sorted(short) == sorted(long) or "".join(short) in spellings(long):
        return True
    if len(short) < 2 or {short[0], short[-1]} != {long[0], long[-1]} or not _has_middle_names(long):
        return False
    return all(any(_is_initial(word, other) for other in long[1:-1]) for word in short[1:-1])


def could_be_one_person(first: Name, second: Name) -> bool:
    """Whether an id may join them: every word of the shorter has its like, be it a nickname, an initial or a slip."""
    short, long = sorted((first, second), key=len)
    if not short or fits(short, long):
        return True
    if len(short) == 1:
        return _is_part_or_whole(short[0], long)
    return len(long) <= MOST_WORDS and any(
        any(map(str.__eq__, short, others)) and all(map(_alike, short, others))
        for others in permutations(long, len(short))
    )


def is_about_work(word: str) -> bool:
    """Whether it is a word such as `essay` or `final`, which a file's name has beside the student's."""
    return bool(_ABOUT_WORK.fullmatch(word))


def _has_middle_names(name: Name) -> bool:
    return 2 < len(name) <= MOST_WORDS and not _NO_MIDDLE_NAMES.intersection(name[1:-1])


def _is_part_or_whole(word: str, name: Name) -> bool:
    """One word may be one of the names, or two run together."""
    if any(_alike(word, other) and (len(name) == 1 or len(word) <= len(other) + 1) for other in name):
        return True
    rests = ((rest, other) for part, other in permutations(name, 2) for rest in _without(word, part))
    return any(_alike(rest, other) for rest, other in rests)


def _without(word: str, part: str) -> set[str]:
    return {word.removeprefix(part), word.removesuffix(part)} - {word, ""}


def _is_initial(first: str, second: str) -> bool:
    return first in (second, second[0]) or second == first[0]


def _alike(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if not (short + long).isalpha():
        return short == long
    if long.startswith(short) or (len(short) > 2 and short in long):
        return True
    return SequenceMatcher(None, _NICKNAMES.get(short, short), _NICKNAMES.get(long, long)).ratio() > 0.8
