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
from gradecli.checks.topic.judge import FEWEST_WORDS, TopicJudge
from gradecli.checks.topic.network import Digression
from gradecli.checks.topic.stored import load_topic_model
from gradecli.checks.topic.subject import BLOCK
from gradecli.checks.topic.vocabulary import Terms, Vocabulary
from gradecli.core.records import Flag, FlagCode, Result
from gradecli.text.counts.statistics import load_statistics
from gradecli.text.hashed_words import Words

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
        self._topic_model, self._prompt = load_topic_model(folder), prompt
        self._vocabulary = Vocabulary(load_statistics(folder), self._topic_model.vectors)
        self._essays: list[_Essay] = []
        self._phrases, self._stems, self._rows = HashFile(), HashFile(), HashFile()

    def add(self, result: Result) -> None:
        words = Words(result.text)
        if len(words) >= duplicates.FEWEST_WORDS:
            label = f"{result.name} ({result.id})" if result.name and result.name != result.id else result.id
            is_gibberish = any(flag.code == FlagCode.GIBBERISH for flag in result.flags)
            phrases = duplicates.phrase_set(words)
            self._essays.append(_Essay(result.id, label, len(words), is_gibberish, duplicates.signature(phrases)))
            self._phrases.append(phrases)
            terms = self._vocabulary.terms(words)
            self._stems.append(terms.stems)
            self._rows.append(terms.rows)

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
        for index in sorted(among, key=lambda index: (self._essays[index].words, self._draw(index))):
            if self._essays[index].words >= FEWEST_WORDS and not self._essays[index].is_gibberish:
                shortest.setdefault(families[index], index)
        return set(sorted(shortest.values(), key=self._draw)[:SAMPLE]), len(shortest)

    def _draw(self, index: int) -> int:
        """A lot drawn by content, so that the order of the input makes no difference."""
        return crc32(self._essays[index].signature)

    def _off_topic(self, sampled: set[int], families: list[int], count: int) -> dict[int, Digression]:
        def terms(index: int) -> Terms:
            return Terms(self._stems[index].astype(np.uint64), self._rows[index])

        def by_family(sample: set[int]) -> dict[int, Terms]:
            return {families[index]: terms(index)[:_LONGEST] for index in sorted(sample, key=self._draw)}

        def digressions(wanted: Iterable[int]) -> dict[int, Digression]:
            return {index: digression for index in wanted if (digression := judge.judge(terms(index), families[index]))}

        judge = TopicJudge(self._vocabulary, self._topic_model, self._prompt, by_family(sampled), count)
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
        first, last = digression.stretch
        # The network lets a passage take in some honest text at its edges, which must not be what is quoted.
        opening = words.opening(snap(words, (first + (last - first) // 4, last), BLOCK))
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
