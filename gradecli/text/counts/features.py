"""The prompt-independent features of Ridley et al. (2021), and more for errors and style.

docs/method.md lists how each differs from the paper's. Bundles name the features they read, so a definition here
must never change: add a new name instead.
"""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from gradecli.text.counts.essay import Essay
from gradecli.text.counts.tagger import TAGS

_TAG = {tag: index for index, tag in enumerate(TAGS)}
_PAPER_TAGS = TAGS[:29]
_RELATIVE = np.isin(TAGS, ("WDT", "WP"))
_NESTING = np.isin(TAGS, ("IN", "TO", "WDT", "WP", "WRB", "VBG"))
_CLOSING = np.isin(TAGS, (",", ".", ":"))
_FINITE = np.isin(TAGS, ("VBD", "VBP", "VBZ", "MD"))
_MISSING_SPACE = re.compile(r"[a-z][,.?!;][A-Za-z]{2}")
_WRONG_ARTICLE = re.compile(r"\ba (?!one|u[ns]|eu)[aeiou]|\ban [^aeiouhA-Z\W\d]")
_VARIETY_WINDOW = 50


def paper_features(essay: Essay) -> dict[str, float]:
    counts = _counts(essay)
    tags = np.bincount(essay.tags, minlength=len(TAGS))
    shares = {f"tag {tag}": tags[_TAG[tag]] / len(essay.tokens) for tag in _PAPER_TAGS}
    openings = ("pronoun", "question_word", "article", "subordinator", "conjunction", "preposition")
    return {
        **counts,
        **_lengths(essay),
        **_readability(counts),
        **_structure(essay),
        **_sentiment(essay),
        **shares,
        "commas_and_prepositions": tags[_TAG[","]] + tags[_TAG["IN"]],
        "content_word_share": 1 - essay.facts["stop_word"].sum() / counts["words"],
        **{
            f"uses {name}": essay.facts[name].sum() for name in ("be", "modal", "conjunction", "pronoun", "preposition")
        },
        **{f"opens with {name}": essay.facts[name][essay.starts].sum() for name in openings},
    }


def extra_features(essay: Essay) -> dict[str, float]:
    """Rates, where the paper's are mostly counts that follow length."""
    facts, tokens = essay.facts, essay.tokens
    words = [token.lower() for token, is_word in zip(tokens, facts["word"].tolist(), strict=True) if is_word] or [""]
    lengths = np.add.reduceat(facts["word"], essay.starts)
    rated = ["misspelled", "difficult", "rare", "log_count", "nominalisation", "transition", "attribution", "vague"]
    rated += ["first_person", "second_person", "negation", "conjunction", "subordinator", "capitalised"]
    marks = Counter(tokens)
    triples = list(zip(words, words[1:], words[2:], strict=False))
    windows = [
        words[start : start + _VARIETY_WINDOW] for start in range(0, max(len(words) - _VARIETY_WINDOW, 0) + 1, 25)
    ]
    finite = np.add.reduceat(_FINITE[essay.tags].astype(int), essay.starts)
    return {
        **{f"rate {name}": facts[name].sum() / len(words) for name in rated},
        **{f"rate {mark}": marks[mark] / len(words) for mark in ('"', "?", "!", ";", "(", "-", "i", "n't")},
        "rate missing_space": len(_MISSING_SPACE.findall(essay.text)) / len(words),
        "rate wrong_article": len(_WRONG_ARTICLE.findall(essay.text)) / len(words),
        "rate doubled_word": sum(first == second for first, second in pairwise(words)) / len(words),
        "lower_case_openings": float(np.mean([tokens[start].islower() for start in essay.starts])),
        "distinct_openings": len({tokens[start].lower() for start in essay.starts}) / len(essay.starts),
        "transition_openings": facts["transition"][essay.starts].mean(),
        "long_sentence_share": lengths[lengths > 40].sum() / len(words),
        "short_sentence_share": (lengths < 8).mean(),
        "verbless_share": (finite == 0).mean(),
        "run_on_share": (finite > 4).mean(),
        "longest_sentence": lengths.max(),
        "repeated_phrases": 1 - len(set(triples)) / len(triples) if triples else 0,
        "word_variety": float(np.mean([len(set(window)) / len(window) for window in windows])),
        "tag_variety": len(set(pairwise(essay.tags.tolist()))) / len(tokens) ** 0.5,
        "ends_with_stop": tokens[-1] in '.?!"',
    }


def all_features(essay: Essay) -> dict[str, float]:
    return paper_features(essay) | extra_features(essay)


def _counts(essay: Essay) -> dict[str, float]:
    facts = essay.facts
    spellings = Counter(token for token, is_word in zip(essay.tokens, facts["word"].tolist(), strict=True) if is_word)
    return {
        "words": max(facts["word"].sum(), 1),
        "characters": facts["characters"].sum(),
        "syllables": facts["syllables"].sum(),
        "sentences": len(essay.pieces),
        "distinct_words": len({word.lower() for word in spellings}),
        "words_used_once": sum(count == 1 for count in spellings.values()),
        "long_words": (facts["characters"] >= 7).sum(),
        "complex_words": ((facts["syllables"] >= 3) & (facts["capitalised"] == 0)).sum(),
        "difficult_words": facts["difficult"].sum(),
        "spelling_errors": facts["misspelled"].sum(),
        "nominalisations": facts["nominalisation"].sum(),
    }


def _lengths(essay: Essay) -> dict[str, float]:
    words = essay.facts["characters"][essay.facts["word"] > 0]
    sentences = np.add.reduceat(essay.facts["word"], essay.starts)
    return {
        "word_length_mean": words.mean() if len(words) else 0,
        "word_length_variance": words.var() if len(words) else 0,
        "sentence_length_mean": sentences.mean(),
        "sentence_length_variance": sentences.var(),
    }


def _readability(counts: dict[str, float]) -> dict[str, float]:
    words, sentences = counts["words"], counts["sentences"]
    length, letters, syllables = words / sentences, counts["characters"] / words, counts["syllables"] / words
    hard, difficult = counts["complex_words"], counts["difficult_words"] / words
    linsear = (words + 2 * hard) / sentences
    return {
        "words_per_sentence": length,
        "syllables_per_word": syllables,
        "type_token_ratio": counts["distinct_words"] / words,
        "flesch_kincaid": 0.39 * length + 11.8 * syllables - 15.59,
        "flesch_reading_ease": 206.835 - 1.015 * length - 84.6 * syllables,
        "automated_readability": 4.71 * letters + 0.5 * length - 21.43,
        "coleman_liau": 5.88 * letters - 29.6 / length - 15.8,
        "gunning_fog": 0.4 * (length + 100 * hard / words),
        "lix": length + 100 * counts["long_words"] / words,
        "rix": counts["long_words"] / sentences,
        "smog": 1.043 * (30 * hard / sentences) ** 0.5 + 3.1291,
        "dale_chall": 15.79 * difficult + 0.0496 * length + 3.6365 * (difficult > 0.05),
        "linsear_write": linsear / 2 - (linsear <= 20),
    }


def _structure(essay: Essay) -> dict[str, float]:
    """Stands in for a parser: a relative clause runs from its pronoun to the next pause; linking words nest."""
    count = len(essay.tags)
    pauses = np.union1d(np.flatnonzero(_CLOSING[essay.tags]), [*essay.starts, count])
    relative = _RELATIVE[essay.tags]
    relative[essay.starts] = False
    openers = np.flatnonzero(relative)
    nesting = np.cumsum(_NESTING[essay.tags])
    last_pause = pauses[np.searchsorted(pauses, np.arange(count), "right") - 1]
    depth = 1 + nesting - nesting[last_pause]
    return {
        "clauses_per_sentence": len(openers) / len(essay.starts),
        "clause_length_mean": (pauses[np.searchsorted(pauses, openers, "right")] - openers).mean()
        if len(openers)
        else 0,
        "most_clauses": np.add.reduceat(relative.astype(int), essay.starts).max(),
        "deepest_mean": np.maximum.reduceat(depth, essay.starts).mean(),
        "depth_mean": depth.mean(),
    }


def _sentiment(essay: Essay) -> dict[str, float]:
    """VADER's compound score from its lexicon and its rule for negation."""
    negated = np.convolve(essay.facts["negation"], [0, 1, 1, 1])[: len(essay.tokens)] > 0
    totals = np.add.reduceat(essay.facts["valence"] * np.where(negated, -0.74, 1), essay.starts)
    compound = totals / np.sqrt(totals**2 + 15)
    return {
        "positive_share": (compound > 0).mean(),
        "negative_share": (compound < 0).mean(),
        "neutral_share": (compound == 0).mean(),
        "positive_mean": max(compound.mean(), 0),
        "negative_mean": max(-compound.mean(), 0),
    }
