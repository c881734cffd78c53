"""The levels of a scale, such as Proficient or B, and what their names say of their order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

_LETTER = re.compile(r"(?:grade )?([a-u])(\*|\+|-)?")
_LETTERS = re.compile(r"([A-H])(\*|\+)?\s*(?:-|–|—|TO|\.\.|:)\s*([A-H])(\*|\+)?")
# From the lowest up. A name counts as the first phrase that it has, so "does not meet" is not taken for "meet".
_STANDINGS = {
    0: "no marks|no evidence|no attempt|no credit|not submitted|not attempted|missing|absent|^none",
    1: "well below|far below|unsatisf|unaccept|inadequ|insuffic|ineffect|incomplete|poor|fail|begin|novice|weak|minimal"
    "|^not |^does not|doesn.t|^low|wrong|incorrect|never",
    2: "below|emerg|limited|needs|attempt|rarely|bronze",
    3: "develop|approach|toward|basic|fair|partial|partly|apprentice|progress|almost|nearly|marginal|some|silver",
    7: "excellent|exemplary|outstanding|exceptional|distinguished|distinction|superior|expert|master|greater depth",
    6: "exceed|advanced|above|very good|highly|extend|sophisticated|full|strong|^high|always|gold",
    5: "good|proficient|accomplished|merit|skil|secure|effective",
    4: "meet|^met|satisf|adequa|competent|accept|expected|average|pass|complete|^at |right|correct|medium|usually",
}
_NO_WORK = re.compile(
    r"\bno (submission|attempt|response|work|essay)\b|\bnot (submitted|attempted|handed in|turned in|scorable)\b"
    r"|\b(did not|didn.t) (submit|attempt|hand in|turn in)\b|^(missing|absent|blank|unscorable)\W*$|\bnon-?submission"
)


@dataclass(frozen=True)
class Level:
    """One cell of a rubric's grid. Where it covers a range of marks, `lowest` is the first and `points` the last."""

    name: str  # empty where only its points name it
    points: int | float
    descriptor: str = field(default="", compare=False)
    lowest: int | float | None = None

    @property
    def start(self) -> float:
        return self.points if self.lowest is None else self.lowest

    @property
    def worth(self) -> str:
        return f"{self.points:g}" if self.start == self.points else f"{self.start:g}-{self.points:g}"

    @property
    def is_for_missing_work(self) -> bool:
        return bool(_NO_WORK.search(self.name.casefold()) or _NO_WORK.match(self.descriptor.casefold()))


def name_key(name: str) -> str:
    """The same for a name in any letter case, with any spacing or dash."""
    return "".join(re.sub("[–—−]", "-", name).casefold().split())


def letters(written: str) -> list[str]:
    """The grades that `A-F`, `A+-F` or `A*-G` stands for, lowest first. Empty for anything else."""
    match = _LETTERS.fullmatch(written.strip().upper())
    if not match:
        return []
    (best, sign), (worst, other_sign) = sorted([(match[1], match[2] or ""), (match[3], match[4] or "")])
    if best == worst or other_sign:
        return []
    # As in the United States, a scale that ends at F has no E.
    grades = [letter for letter in map(chr, range(ord(best), ord(worst) + 1)) if (letter, worst) != ("E", "F")]
    if sign == "+":
        grades = [*(grade + step for grade in grades[:-1] for step in ("+", "", "-")), worst]
    return [*[f"{best}*"] * (sign == "*"), *grades][::-1]


def runs_upward(names: Sequence[str]) -> bool | None:
    """Whether the lowest level comes first. None where the names do not tell."""
    standings = [each for each in map(standing, names) if each is not None]
    rises = sum((after > before) - (after < before) for before, after in pairwise(standings))
    is_told = rises and 2 * len(standings) >= len(names) and rises * (standings[-1] - standings[0]) > 0
    return rises > 0 if is_told else None


def standing(name: str) -> float | None:
    """Higher for a better level. None for a name that is not a familiar one."""
    plain = " ".join(name.casefold().split())
    if letter := _LETTER.fullmatch(plain):
        return -ord(letter[1]) + {"*": 0.4, "+": 0.3, "-": -0.3, None: 0}[letter[2]]
    return next((rank for rank, phrases in _STANDINGS.items() if re.search(phrases, plain)), None)
