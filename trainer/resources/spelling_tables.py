"""Builds the speller's tables, and teaches it to rank the readings of a word."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from lemminflect import getAllInflections, getAllLemmas
from msgspec.structs import replace
from torch import nn

from gradecli.text.counts.statistics import load_statistics
from gradecli.text.hashed_words import hash_all
from gradecli.text.lexicon import Lexicon
from gradecli.text.prose import ProseReader
from gradecli.text.spelling.candidates import UNSEEN_SLIP, slips
from gradecli.text.spelling.speller import AS_MEANT, FIRST_CANDIDATE, NO_CANDIDATE, Speller
from gradecli.text.spelling.tables import Ranker, SpellingTables
from trainer.lessons.corrections import Corrected
from trainer.lessons.tagging import differences
from trainer.messages import say

Use = tuple[list[str], int, str]  # a sentence, a word's place in it, and what was meant there
_HIDDEN, _STEPS = 24, 300
_OFTEN_LEFT = 3
# Newer than the word lists or informal, and one slip from a commoner word.
_RECENT = (
    "schooler schoolers texter texters vape vapes vaping vaped vlog vlogs ebook ebooks emojis selfies uber lyft covid "
    "hmm umm haha lol mins secs hrs yrs"
)
_SELDOM = 40  # uses by the lexicon's students
_LISTED_AS_RARE = 0.5  # of the real words that the lexicon lacks


def write_spelling_tables(
    sentences: Sequence[Corrected], misspellings: Sequence[tuple[str, str]], dictionaries: Path, folder: Path
) -> None:
    """`folder` already has the lexicon and the word statistics."""
    lexicon, statistics = Lexicon.load(folder), load_statistics(folder)
    lists = (dictionaries / f"{variety}-english-huge" for variety in ("american", "british"))
    rare = {word for path in lists for word in path.read_text(encoding="utf-8").split() if word.islower()}
    hashes = np.unique(hash_all(word for word in rare - lexicon.words if word.isalpha())).astype("<u4")
    usual = lexicon.words.intersection((dictionaries / "american-english-small").read_text(encoding="utf-8").split())
    usual = frozenset(word for word in usual if word not in lexicon.counts and lexicon.valence.get(word, 0) > -2)
    tables = SpellingTables({}, {}, _paradigms(lexicon), " ".join(sorted(usual)), hashes.tobytes())
    speller = Speller(lexicon, tables, statistics)
    uses = {part: list(_uses([s for s in sentences if s.development == part], speller)) for part in (False, True)}
    pairs = [(typed.lower(), meant.lower()) for typed, meant in misspellings if speller.is_unknown(typed)]
    pairs += [(words[at].lower(), meant) for words, at, meant in uses[False]]
    pairs = [
        (typed, meant) for typed, meant in pairs if typed != meant and all(map(lexicon.is_spelled_right, meant.split()))
    ]
    known: dict[str, Counter[str]] = defaultdict(Counter)
    for typed, meant in pairs:
        known[typed][meant] += 1
    known = {typed: +meants for typed, meants in known.items() if all(meants)}
    tables = replace(tables, slips=_slip_costs(set(pairs)), known={typed: dict(m) for typed, m in known.items()})
    speller = Speller(lexicon, tables, statistics)
    readings = [_readings(speller, use, forget=True) for use in uses[False]]
    tables = replace(tables, ranker=_fit_ranker([*readings, *_stand_ins(sentences, speller, known)]))
    left = Counter(meant for words, at, meant in uses[False] if meant == words[at].lower())
    accepted = (
        word for word, count in left.items() if count >= max(_OFTEN_LEFT, 2 * sum(known.get(word, {}).values()))
    )
    tables = replace(tables, accepted=frozenset([*accepted, *_RECENT.split()]))
    tables.save(folder)
    _report(uses[True], Speller(lexicon, tables, statistics))


def _paradigms(lexicon: Lexicon) -> list[str]:
    """For the words that students use. A verb comes before a noun of the same spelling, since it has more forms."""
    used = [word for word, count in lexicon.counts.items() if count >= 3 and word in lexicon.words and len(word) > 1]
    lemmas = {lemma for word in used for found in getAllLemmas(word).values() for lemma in found}
    paradigms = []
    for lemma in sorted(lemmas & lexicon.words - {"be"}, key=lambda word: (-lexicon.counts.get(word, 0), word)):
        listed = {tag: [f for f in forms if f in lexicon.words] for tag, forms in getAllInflections(lemma).items()}
        forms = {tag: max(own, key=lambda form: lexicon.counts.get(form, 0)) for tag, own in listed.items() if own}
        adverbs = (f"{lemma}ly", f"{lemma[:-1]}ily", f"{lemma[:-1]}y", f"{lemma}ally") if "JJ" in forms else ()
        adverb = next((word for word in adverbs if word.endswith("ly") and lexicon.counts.get(word, 0) >= 3), "")
        past, plural = forms.get("VBD", ""), forms.get("VBZ") or forms.get("NNS", "")
        paradigm = [
            lemma,
            plural,
            past,
            forms.get("VBN", past),
            forms.get("VBG", ""),
            adverb * (adverb in lexicon.words),
        ]
        if any(form != lemma and lexicon.counts.get(form) for form in paradigm) and (
            lemma not in lexicon.stop_words or lemma in ("have", "do")
        ):
            paradigms.append(",".join(paradigm))
    return paradigms


def _uses(sentences: Sequence[Corrected], speller: Speller) -> Iterator[Use]:
    """Each word that the lexicon lacks, with what most correctors made of it."""
    reader = ProseReader(speller.lexicon)
    for sentence in sentences:
        written = reader(sentence.written)
        if unknown := [at for at, word in enumerate(written.masked) if speller.is_unknown(word)]:
            votes: dict[int, list[str]] = {at: [] for at in unknown}
            for right in (reader(text).words for text in sentence.corrections):
                changes = {
                    first: right[start:end]
                    for first, last, start, end in differences(written.words, right)
                    if last > first
                }
                for at in unknown:
                    votes[at].append(" ".join(changes.get(at, [written.words[at]])).lower())
            yield from ((written.masked, at, Counter(own).most_common(1)[0][0]) for at, own in votes.items())


def _slip_costs(pairs: set[tuple[str, str]]) -> dict[str, float]:
    made = Counter(slip for typed, meant in pairs for slip in slips(meant, typed))
    text = " ".join(meant for _, meant in pairs)
    costs = {
        slip: (round(math.log((text.count(slip.partition(">")[0]) + 50) / count), 2), size)
        for (slip, size), count in made.items()
        if count > 1
    }
    return {slip: cost for slip, (cost, size) in costs.items() if cost < UNSEEN_SLIP * size}


def _readings(speller: Speller, use: Use, *, forget: bool) -> tuple[np.ndarray, int]:
    words, at, meant = use
    candidates, evidence = speller.readings(words, at, meant if forget else "")
    if meant == words[at].lower():
        return evidence, AS_MEANT
    return evidence, FIRST_CANDIDATE + candidates.index(meant) if meant in candidates else NO_CANDIDATE


def _stand_ins(
    sentences: Sequence[Corrected], speller: Speller, known: Mapping[str, Counter[str]]
) -> Iterator[tuple[np.ndarray, int]]:
    """The corrected essays have few subjects and few rare words, so words of edited prose make up for both."""
    lexicon, random, usual = speller.lexicon, Random(0), frozenset(speller.tables.usual.split())
    reader, seen = ProseReader(lexicon), set()
    typed_for = {meant: typed for typed, meants in sorted(known.items()) for meant in meants}
    for sentence in (s for s in sentences if s.source == "cweb" and not s.development):
        words = reader(sentence.corrections[0]).masked
        for at, word in enumerate(words):
            if word in seen or word not in lexicon.words or not word.isalpha():
                continue
            seen.add(word)
            stems = (word.removesuffix(ending) for ending in ("", "s", "d", "ed", "ing", "ly"))
            if word in typed_for and lexicon.counts.get(word, 0) < _SELDOM:
                yield _readings(speller, ([*words[:at], typed_for[word], *words[at + 1 :]], at, word), forget=True)
            elif not any(stem in lexicon.counts or stem in usual for stem in stems):
                yield speller.readings(words, at, listed_as_rare=random.random() < _LISTED_AS_RARE)[1], AS_MEANT


def _fit_ranker(readings: list[tuple[np.ndarray, int]]) -> Ranker:
    torch.manual_seed(0)
    rows = [torch.from_numpy(evidence) for evidence, _ in readings]
    evidence = nn.utils.rnn.pad_sequence(rows, batch_first=True)
    absent = torch.arange(evidence.shape[1]) >= torch.tensor(list(map(len, rows)))[:, None]
    answers = torch.tensor([answer for _, answer in readings])
    hidden, output = nn.Linear(evidence.shape[2], _HIDDEN), nn.Linear(_HIDDEN, 1, bias=False)
    optimizer = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], lr=0.02, weight_decay=0.1)
    for _ in range(_STEPS):
        scores = output(hidden(evidence).relu())[..., 0].masked_fill(absent, -1e4)
        optimizer.zero_grad()
        nn.functional.cross_entropy(scores, answers).backward()
        optimizer.step()
    return Ranker(
        *(
            part.detach().double().round(decimals=4).tolist()
            for part in (hidden.weight.T, hidden.bias, output.weight[0])
        )
    )


def _report(uses: list[Use], speller: Speller) -> None:
    found = [
        (speller.find(words)[at].likeliest.lower(), words[at].lower(), meant)
        for words, at, meant in uses
        if speller.is_unknown(words[at])
    ]
    wrong = [likeliest == meant for likeliest, typed, meant in found if typed != meant]
    say(f"The speller's first choice is the corrector's for {np.mean(wrong):.1%} of {len(wrong)} development words.")
