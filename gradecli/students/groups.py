"""Tells a group's work from a student's. A download does not say which it is, but a gradebook shows it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from gradecli.students.identity import Identity
from gradecli.students.matching import Known, Matcher
from gradecli.students.names import could_be_one_person, parse_name
from gradecli.tables.headers import key

GROUP_NOTE = "The group work of"
MEMBERS_UNKNOWN = (
    "These look like groups' files. Canvas gives each the id of only one member, and the other members need the "
    "group's mark too."
)


@dataclass(frozen=True)
class Group(Generic[Known]):
    members: tuple[Known, ...]
    is_whole: bool  # or there are other members, whom nothing names


def find_groups(sought: Sequence[Identity], students: Mapping[Known, str]) -> dict[Identity, Group[Known]]:
    """`students` has the name of each one's group, where the gradebook states it, as Moodle's worksheet does."""
    matcher = Matcher(list(students))
    members = defaultdict(list)
    for student, group in students.items():
        members[key(group)].append(student)
    named = {
        identity: Group(tuple(members[name]), is_whole=True)
        for identity in sought
        if (name := key(identity.name)) and name in members and not matcher.named(identity.stated_name)
    }
    return named or _canvas_groups(sought, matcher)


def _canvas_groups(sought: Sequence[Identity], matcher: Matcher[Known]) -> dict[Identity, Group[Known]]:
    """A file has a student's id, but a name that is neither theirs nor anyone's."""
    groups, files = {}, 0
    for identity in sought:
        file = re.search(r"(?:^|/)([^/\sA-Z]+?)(?:_LATE|_late)?_(\d+)_(?:\d+_|text\.html|link\.html)", identity.place)
        if not file or file[2] != identity.id:
            continue
        files += 1
        name, owners = parse_name(file[1]), [student for at, student in matcher.with_id(identity.id) if at == 0]
        if len(owners) == 1 and not matcher.named(name) and not could_be_one_person(name, owners[0].stated_name):
            groups[identity] = Group((owners[0],), is_whole=False)
    return groups if 2 * len(groups) >= files else {}
