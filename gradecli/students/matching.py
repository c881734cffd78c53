"""The one answer to "who is this?", for rosters, marks, earlier reports and gradebooks.

An id decides, unless the names contradict it; then a name that fits only one student; then, where neither can, the
text. A wrong match gives a child someone else's mark, so what stays in doubt is not matched, and says why.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from gradecli.students.identity import Identity
from gradecli.students.ids import could_be_a_count, id_form, id_key
from gradecli.students.names import Name, could_be_one_person, fits, is_about_work, spellings

Known = TypeVar("Known", bound=Identity)


class Evidence(StrEnum):
    ID = "id"
    NAME = "name"
    TEXT = "text"


@dataclass(frozen=True)
class Match(Generic[Known]):
    student: Known | None = None
    by: Evidence | None = None
    candidates: tuple[Known, ...] = ()  # without a student: who it could be. A stranger has none.
    problem: str = ""  # why there is no student, as a sentence; or, with one, what was overruled to find them


class Matcher(Generic[Known]):
    """Finds students in one list."""

    def __init__(self, known: Sequence[Known]) -> None:
        self.known = known
        self._by_id: dict[str, list[tuple[int, Known]]] = defaultdict(list)
        self._by_name: dict[str, list[Known]] = defaultdict(list)
        self._by_text: dict[str, list[Known]] = defaultdict(list)
        for student in known:
            for column, written in enumerate(_ids(student)):
                if written:
                    self._by_id[id_key(written)].append((column, student))
            for spelling in spellings(student.any_name):
                self._by_name[spelling].append(student)
            self._by_text[student.text_hash].append(student)

    def match(self, identity: Identity) -> Match[Known]:
        return self.match_all([identity])[0]

    def match_all(self, sought: Sequence[Identity], *, one_each: bool = True) -> list[Match[Known]]:
        """A match for each of another list. Give all of it, since each student's claim bears on the others'.

        Without `one_each`, several that have the very same id may match one student.
        """
        search = _Search(self, sought)
        for step in (search.by_id, search.by_name, search.by_text):
            step()
            search.settle_rival_claims(one_each)
        search.by_elimination()
        return [search.matches[identity] for identity in sought]

    def with_id(self, written: str) -> list[tuple[int, Known]]:
        """Each with the position, among their ids, of the one that is like it."""
        return self._by_id.get(id_key(written), [])

    def named(self, name: Name) -> list[Known]:
        found = (student for spelling in sorted(spellings(name)) for student in self._by_name.get(spelling, ()))
        return [student for student in dict.fromkeys(found) if fits(name, student.any_name)]

    def with_text(self, text_hash: str) -> list[Known]:
        return self._by_text.get(text_hash, [])


class _Search(Generic[Known]):
    """Matches one list. Each step takes up those whom the steps before it have left."""

    def __init__(self, matcher: Matcher[Known], sought: Sequence[Identity]) -> None:
        self._matcher, self._sought = matcher, sought
        self._texts = Counter(identity.text_hash for identity in sought)
        hits = Counter(column for identity in sought for column in {at for at, _ in matcher.with_id(identity.id)})
        self._column = min(hits, key=lambda column: (-hits[column], column), default=0)
        self.matches: dict[Identity, Match[Known]] = dict.fromkeys(sought, Match())

    def by_id(self) -> None:
        for identity in self._sought:
            written, owners = next(
                ((id, found) for id in _ids(identity) if (found := self._owners(identity, id))), ("", [])
            )
            namesakes = self._matcher.named(identity.stated_name)
            agreeing = [owner for owner in owners if self._names_allow(identity, owner, written, namesakes)]
            if owners and not agreeing:
                self.matches[identity] = Match(problem=f"The id {written} belongs to {owners[0].name}.")
            elif owners:
                exact = [owner for owner in agreeing if written in _ids(owner)]
                self._choose(identity, exact or agreeing, Evidence.ID, f"Several have the id {written}")

    def by_name(self) -> None:
        with_ids = [identity for identity in self._sought if identity.official and not _is_absent(identity)]
        same_ids = 2 * sum(self.matches[identity].by is Evidence.ID for identity in with_ids) >= len(with_ids)
        found = {identity: self._matcher.named(identity.any_name) for identity in self._strangers()}
        claimed = self._claimed()
        accounted = claimed | {
            student for identity, named in found.items() for student in named if student.any_name == identity.any_name
        }
        for identity, named in found.items():
            # "Sam Sample" is only the one of just that name once "Sam Lee Sample" is accounted for.
            exact = [student for student in named if student.any_name == identity.any_name]
            if exact and all(each in accounted or len(each.any_name) < len(identity.any_name) for each in named):
                named = exact
            # Where both lists use the same ids, another id is as likely a namesake's as a slip.
            others = [each for each in named if same_ids and self._has_another_id(identity, each)]
            if possible := [each for each in named if each not in others or _same_text(identity, each)]:
                self._choose(identity, possible, Evidence.NAME, "Several have that name")
            elif others:
                problem = f"{others[0].name} has the id {_ids(others[0])[self._column]}, not {identity.id}."
                self.matches[identity] = Match(
                    None, None, tuple(each for each in others if each not in claimed), problem
                )

    def by_text(self) -> None:
        claimed = self._claimed()
        for identity in self._strangers():
            if (writer := self._only_writer(identity)) and writer not in claimed:
                if self._has_another_id(identity, writer) or _named_apart(identity, writer):
                    self.matches[identity] = Match(candidates=(writer,), problem=f"That text is now {writer.who}'s.")
                else:
                    self.matches[identity] = Match(writer, Evidence.TEXT)

    def settle_rival_claims(self, one_each: bool) -> None:
        claims = defaultdict(list)
        for identity, match in self.matches.items():
            if match.student:
                claims[match.student].append(identity)
        for student, rivals in claims.items():
            if len(rivals) == 1:
                continue
            strengths = {rival: self._strength(rival, student) for rival in rivals}
            strongest = max(strengths.values())
            best = [rival for rival in rivals if strengths[rival] == strongest]
            may_share = (
                not one_each and self.matches[best[0]].by is Evidence.ID and len({each.id for each in best}) == 1
            )
            winners = set(best if len(best) == 1 or may_share else ())
            for rival in (rival for rival in rivals if rival not in winners):
                other = next(each for each in best if each is not rival)
                is_someone_else = winners and (rival.official or _same_text(other, student))
                problem = f"{other.who} matches {student.who} too."
                self.matches[rival] = Match(candidates=() if is_someone_else else (student,), problem=problem)

    def by_elimination(self) -> None:
        """Between two runs: for namesakes, and for work that has neither id nor name."""
        claimed = self._claimed()
        free = tuple(student for student in self._matcher.known if student not in claimed)
        waiting: dict[tuple[Known, ...] | None, list[Identity]] = defaultdict(list)
        for identity, match in self.matches.items():
            if match.student or not identity.text_hash:
                continue
            if _is_anonymous(identity) and not match.candidates:
                waiting[None].append(identity)
            elif len(match.candidates) > 1:
                waiting[tuple(each for each in match.candidates if each not in claimed)].append(identity)
        unmoved = all(
            match.student.place == identity.place
            for identity, match in self.matches.items()
            if match.student and _same_text(identity, match.student)
        )
        for namesakes, identities in waiting.items():
            students, anonymous = free if namesakes is None else namesakes, namesakes is None
            is_last = len(students) == len(identities) == 1
            places = {(student.place, student.text_hash): student for student in students} if unmoved else {}
            for identity in identities:
                found = places.get((identity.place, identity.text_hash))
                if self._texts[identity.text_hash] != len(self._matcher.with_text(identity.text_hash)):
                    found = None
                if is_last and (not anonymous or (unmoved and claimed and students[0].place == identity.place)):
                    found = students[0]
                problem = self.matches[identity].problem or "It has no id or name, and its text does not tell."
                self.matches[identity] = Match(found, Evidence.TEXT) if found else Match(None, None, students, problem)
        self.settle_rival_claims(one_each=False)

    def _owners(self, identity: Identity, written: str) -> list[Known]:
        """A bare number counts only in the column where the other students' ids are, or beside the right name."""
        found = self._matcher.with_id(written) if written else []
        owners = [student for column, student in found if column == self._column] or [
            student
            for _, student in found
            if not id_key(written).isdecimal() or written != identity.id or fits(identity.any_name, student.any_name)
        ]
        # A download numbers files that are all called "Essay" in no fixed order, so their texts say more.
        if is_generic_file(identity) and identity.has_text:
            moved = self._only_writer(identity)
            owners = [
                owner
                for owner in owners
                if _same_text(identity, owner) or not (moved or (owner.has_text and self._texts[owner.text_hash]))
            ]
        return list(dict.fromkeys(owners))

    def _names_allow(self, identity: Identity, owner: Known, written: str, namesakes: list[Known]) -> bool:
        ours, theirs = identity.stated_name, owner.stated_name
        if not ours or not theirs:
            return True
        if namesakes:
            return owner in namesakes
        if could_be_one_person(ours, theirs) or self._only_writer(identity) is owner:
            return True
        return ours[-1] == theirs[-1] and not could_be_a_count(written)

    def _has_another_id(self, identity: Identity, student: Known) -> bool:
        theirs = "".join(_ids(student)[self._column :][:1])
        both_real = identity.official and student.official and bool(theirs)
        return both_real and id_key(theirs) != id_key(identity.id) and id_form(theirs) == id_form(identity.id)

    def _choose(self, identity: Identity, students: list[Known], by: Evidence, doubt: str) -> None:
        same = [student for student in students if _same_text(identity, student)]
        if len(students) == 1 or len(same) == 1 == self._texts[identity.text_hash]:
            self.matches[identity] = Match((same or students)[0], by, problem=self.matches[identity].problem)
        else:
            problem = f"{doubt}: {', '.join(student.who for student in students[:5])}."
            self.matches[identity] = Match(candidates=tuple(students), problem=problem)

    def _strength(self, identity: Identity, student: Known) -> tuple[bool, bool, bool]:
        by_id = self.matches[identity].by is Evidence.ID
        return by_id, by_id and identity.id in _ids(student), _same_text(identity, student)

    def _only_writer(self, identity: Identity) -> Known | None:
        """A text tells who wrote it only where nobody else, in either list, has the same."""
        writers = self._matcher.with_text(identity.text_hash)
        return writers[0] if identity.has_text and len(writers) == 1 == self._texts[identity.text_hash] else None

    def _strangers(self) -> Iterable[Identity]:
        return [identity for identity, match in self.matches.items() if not match.student and not match.candidates]

    def _claimed(self) -> set[Known]:
        return {match.student for match in self.matches.values() if match.student}


def _ids(identity: Identity) -> tuple[str, ...]:
    return identity.id, *identity.aliases


def _same_text(first: Identity, second: Identity) -> bool:
    return first.has_text and first.text_hash == second.text_hash


def _is_absent(identity: Identity) -> bool:
    """Such a student's id came from a roster, and says nothing of the ids on the others' work."""
    return bool(identity.text_hash) and not identity.has_text


def _is_anonymous(identity: Identity) -> bool:
    return not identity.id and not identity.name


def is_generic_file(identity: Identity) -> bool:
    return not identity.official and not identity.any_name and any(map(str.isalpha, identity.id))


def _named_apart(first: Identity, second: Identity) -> bool:
    """Whether both have a person's name, with not a word in common. A file's name is one if it is two plain words."""
    ours, theirs = (
        each.stated_name or (each.any_name if _looks_like_a_name(each.any_name) else ()) for each in (first, second)
    )
    return not could_be_one_person(ours, theirs) and not set(ours) & set(theirs)


def _looks_like_a_name(words: Name) -> bool:
    return len(words) == 2 and all(word.isalpha() and not is_about_work(word) for word in words)
