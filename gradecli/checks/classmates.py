"""The checks that need the whole class. They raise flags, and never change the scored text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from gradecli.checks import duplicates
from gradecli.checks.cutting import snap
from gradecli.checks.hash_file import HashFile
from gradecli.checks.off_topic import FEWEST_WORDS, TopicJudge
from gradecli.checks.topic import BLOCK, Digression
from gradecli.core.records import Flag, FlagCode, Result
from gradecli.text.counts.statistics import load_statistics
from gradecli.text.hashed_words import Hashes, Words

SAMPLE = 1000  # essays that stand for the class
_LONGEST = 3000  # words of each that are kept
_SAME_FAMILY = 0.25
_NAMED = 3


@dataclass(frozen=True, slots=True)
class _Essay:
    id: str
    label: str
    words: int
    is_gibberish: bool
    signature: bytes


class Classmates:
    def __init__(self, folder: Path, prompt: str) -> None:
        self._general, self._prompt = load_statistics(folder), prompt
        self._essays: list[_Essay] = []
        self._phrases, self._stems = HashFile(), HashFile()

    def add(self, result: Result) -> None:
        words = Words(result.text)
        if len(words) >= duplicates.FEWEST_WORDS:
            label = f"{result.name} ({result.id})" if result.name and result.name != result.id else result.id
            is_gibberish = any(flag.code == FlagCode.GIBBERISH for flag in result.flags)
            phrases = duplicates.phrase_set(words)
            self._essays.append(_Essay(result.id, label, len(words), is_gibberish, duplicates.signature(phrases)))
            self._phrases.append(phrases)
            self._stems.append(words.stems)

    def flags(self, results: Iterable[Result]) -> dict[str, list[Flag]]:
        """Flags by id. `results` is read only to quote what is off topic."""
        pairs = duplicates.candidate_pairs([essay.signature for essay in self._essays])
        families = duplicates.linked(len(self._essays), ((a, b) for a, b, alike in pairs if alike >= _SAME_FAMILY))
        sampled, count = self._sample(range(len(self._essays)), families)
        digressions = {self._essays[i].id: found for i, found in self._off_topic(sampled, families, count).items()}
        flags: dict[str, list[Flag]] = defaultdict(list)
        if digressions:
            for result in results:
                if result.id in digressions:
                    flags[result.id].append(self._topic_flag(Words(result.text), digressions[result.id]))
        for index, flag in self._near_duplicates(self._copies(pairs, sampled)):
            flags[self._essays[index].id].append(flag)
        return dict(flags)

    def _copies(self, pairs: list[tuple[int, int, float]], sampled: set[int]) -> list[tuple[int, int]]:
        if not pairs:
            return []
        phrases, paired = self._phrases, {index for pair in pairs for index in pair[:2]}
        common = duplicates.common_phrases(
            [phrases[index] for index in sampled],
            [phrases[index] for index in sorted(sampled | paired)[:SAMPLE]],
            duplicates.phrase_set(Words(self._prompt)),
        )
        return [(a, b) for a, b, _ in pairs if duplicates.are_near_duplicates(phrases[a], phrases[b], common)]

    def _sample(self, among: Iterable[int], families: list[int]) -> tuple[set[int], int]:
        """The shortest of each family, which is the one without padding, and the number of families."""
        shortest: dict[int, int] = {}
        for index in sorted(among, key=lambda index: self._essays[index].words):
            if self._essays[index].words >= FEWEST_WORDS and not self._essays[index].is_gibberish:
                shortest.setdefault(families[index], index)
        # Drawn by content, so that the order of the input makes no difference.
        return set(sorted(shortest.values(), key=lambda i: crc32(self._essays[i].signature))[:SAMPLE]), len(shortest)

    def _off_topic(self, sampled: set[int], families: list[int], count: int) -> dict[int, Digression]:
        def stems(index: int) -> Hashes:
            return self._stems[index].astype(np.uint64)

        def by_family(sample: set[int]) -> dict[int, Hashes]:
            return {families[index]: stems(index)[:_LONGEST] for index in sorted(sample)}

        def digressions(wanted: Iterable[int]) -> dict[int, Digression]:
            return {index: digression for index in wanted if (digression := judge.judge(stems(index), families[index]))}

        judge = TopicJudge(self._general, self._prompt, by_family(sampled), count)
        if not judge.has_grounds:
            return {}
        found = digressions(index for index, essay in enumerate(self._essays) if not essay.is_gibberish)
        if count > SAMPLE and found:
            strays, stray_families = self._sample(found, families)
            if judge.add_groups(by_family(strays), stray_families):
                found = digressions(found)
        return found

    def _topic_flag(self, words: Words, digression: Digression) -> Flag:
        standard = "the assignment" if self._prompt.strip() else "the other essays"
        if digression.whole:
            return Flag(FlagCode.OFF_TOPIC, f"All or much of it seems to be on a different subject from {standard}.")
        opening = words.opening(snap(words, digression.stretch, BLOCK))
        return Flag(
            FlagCode.OFF_TOPIC,
            f"A passage near {opening} seems to be on a different subject from {standard}. "
            "It may only be a long example. It was scored with the rest.",
        )

    def _near_duplicates(self, copies: list[tuple[int, int]]) -> Iterator[tuple[int, Flag]]:
        partners = defaultdict(list)
        for first, second in copies:
            partners[first].append(second)
            partners[second].append(first)
        for index, others in partners.items():
            names = ", ".join(self._essays[other].label for other in sorted(others)[:_NAMED])
            more = " and others" if len(others) > _NAMED else ""
            message = (
                f"Shares much of its wording with {names}{more}. They may have worked together or from one source."
            )
            yield index, Flag(FlagCode.NEAR_DUPLICATE, message)
