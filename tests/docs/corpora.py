"""Tiny synthetic corpora, laid out as the real ones are. Their marks follow length, and their figures mean nothing."""

import csv
import gzip
import json
import random
import re
import shutil
import zipfile
from itertools import cycle, islice

from gradecli.text.sentences import sentence_spans

# How many essays each prompt has: two prompts to train on, then those that the trainer keeps for development and tests.
PERSUADE = {
    "Empty lots": 32,
    "Gardens": 4,
    "Phones and driving": 8,
    "The Face on Mars": 36,
    "Mandatory extracurricular activities": 36,
}
ELLIPSE = {"Courts": 20, "Lunch menus": 6, "Self-reliance": 36}
LANGUAGE = ("overall", "cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
PARTS = ("Lead", "Position", "Claim", "Evidence", "Counterclaim", "Rebuttal", "Concluding Statement")
ASSIGNMENT = "What should the school do with the empty lot behind it? Give reasons that would convince the board."
SLIPS = {"because": "becuase", "would": "wuold", "students": "studnets", "school": "scool", "garden": "gardin"}


def write_rows(path, rows, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)


def write_corpora(folder, write_essay, asap_folder, emails):
    chance = random.Random(0)
    sentences = [sentence for _ in range(8) for sentence in _sentences(write_essay(1, chance))]
    shutil.copytree(asap_folder, folder / "asap")
    _write_prompts(folder / "asap", "138")
    write_rows(folder / "asap" / "folds.csv", [{"essay_id": id, "test_fold": id % 5} for id in range(100, 830)])
    _write_persuade(folder / "persuade", _essays(PERSUADE, write_essay, chance))
    _write_ellipse(folder / "ellipse", _essays(ELLIPSE, write_essay, chance))
    _write_essay_br(folder / "essay_br", _essays({"Jardins": 36}, write_essay, chance))
    _write_errors(folder / "errors", sentences)
    _write_answers(folder / "answers", sentences)
    _write_politeness(folder / "politeness", emails)
    return folder


def write_dictionaries(folder, words):
    folder.mkdir()
    for variety in ("american", "british"):
        for size in ("", "-small", "-large", "-huge"):
            (folder / f"{variety}-english{size}").write_text("\n".join(words), encoding="utf-8")


def write_nltk_data(folder):
    tagger = "taggers/averaged_perceptron_tagger_eng/averaged_perceptron_tagger_eng"
    for name, content in {
        "corpora/stopwords/english": "the\na\nand\nof\nto",
        "corpora/cmudict/cmudict": "EVERY 1 EH1 V R IY0",
        f"{tagger}.weights.json": json.dumps({"bias": {"NN": 1.0}}),
        f"{tagger}.tagdict.json": json.dumps({"the": "DT"}),
        f"{tagger}.classes.json": json.dumps(["DT", "NN"]),
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    (folder / "sentiment").mkdir()
    with zipfile.ZipFile(folder / "sentiment" / "vader_lexicon.zip", "w") as archive:
        archive.writestr("vader_lexicon/vader_lexicon.txt", "good\t1.9\n")


def _sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def _essays(prompts, write_essay, chance):
    """Each with its quality, from 0 to 1. They have what the benchmarks change: names, quotes and American spelling."""
    for prompt, count in prompts.items():
        for number in range(count):
            quality = number % 6 / 5
            text = re.sub(r"(\. [^.]+\.) ", "\\1\n\n", write_essay(0.1 + quality / 2, chance))
            text += ' Generic_Name says that "color" isn\'t all.' * (number == 1)
            yield (
                {"essay_id": f"{prompt[:5]}{number}", "prompt": prompt, "text": text, "gender": "FM"[number % 2]},
                quality,
            )


def _write_prompts(folder, prompts):
    write_rows(folder / "prompts.csv", [{"prompt": p, "assignment": ASSIGNMENT, "source_text": ""} for p in prompts])


def _write_persuade(folder, essays):
    rows = [row | {"overall": 1 + round(5 * quality)} for row, quality in essays]
    parts = [
        {"id": row["essay_id"], "start": start, "end": end, "element": part, "effectiveness": "Adequate"}
        for row in rows
        for (start, end), part in zip(sentence_spans(row["text"]), cycle(PARTS))
    ]
    write_rows(folder / "essays.csv.gz", rows)
    write_rows(folder / "elements.csv.gz", parts)
    _write_prompts(folder, PERSUADE)


def _write_ellipse(folder, essays):
    rows = [row | dict.fromkeys(LANGUAGE, 1 + round(8 * quality) / 2) for row, quality in essays]
    write_rows(folder / "essays.csv.gz", rows)
    _write_prompts(folder, ELLIPSE)


def _write_essay_br(folder, essays):
    """Words spelt backward stand in for Portuguese."""
    rows = [
        row
        | {"text": re.sub(r"\w+", lambda word: word[0][::-1], row["text"]), "overall": 200 * round(5 * quality)}
        | {"split": "development" if number < 24 else "testing"}
        for number, (row, quality) in enumerate(essays)
    ]
    write_rows(folder / "essays.csv.gz", rows)


def _write_errors(folder, sentences):
    def miswritten(sentence):
        return re.sub(r"\w+", lambda word: (SLIPS | {"is": "are"}).get(word[0], word[0]), sentence)

    learners = [{"text": miswritten(s)} | {f"ref{number}": s for number in range(4)} for s in sentences[:30]]
    write_rows(folder / "jfleg.csv.gz", learners)
    spellings = [{"Misspelling": typed, "Correction": meant} for meant, typed in SLIPS.items()]
    write_rows(folder / "toefl_spell.tsv.gz", spellings, delimiter="\t")
    for half, own in (("dev", sentences[30:60]), ("test", sentences[60:65])):
        blocks = (f"S Teh {sentence}\nA 0 1|||R:SPELL|||The|||REQUIRED|||-NONE-|||0" for sentence in own)
        (folder / f"cweb.G.{half}.m2").write_text("\n\n".join(blocks), encoding="utf-8")
    (folder / "measure_only").mkdir()
    script = {"text": f"Teh {' '.join(sentences[65:70])}", "edits": [[0, [[0, 3, "The"]]]]}
    for name in ("fce", "write_and_improve"):
        (folder / "measure_only" / f"{name}.jsonl.gz").write_bytes(gzip.compress(json.dumps(script).encode()))


def _write_answers(folder, sentences):
    asked = {"question": "Why does ice melt in the sun?", "reference": "The sun heats it."}
    answers = {"It is heated by the sun.": "correct", "The sun cools it.": "contradictory", "It is wet.": "incorrect"}
    write_rows(
        folder / "scientsbank.csv.gz",
        [
            asked | {"question_id": f"{subject}_1", "text": text, "label": label}
            for subject in ("EM", "VB", "SE")
            for text, label in answers.items()
        ],
    )
    numbers = (1, 3, 4, 5, 7, 8, 9, 10)
    write_rows(folder / "asap_sas_questions.csv", [asked | {"question_id": n, "passage": ""} for n in numbers])
    write_rows(
        folder / "asap_sas.csv.gz",
        [
            {"question_id": number, "text": text, "score": place % 3, "rater2": place % 3}
            for number in numbers
            for place, text in enumerate([*answers, *sentences[:9]])
        ],
    )


def _write_politeness(folder, emails):
    for language, names in (
        ("English", ("popquorn", "stanford_wiki", "stanford_se", "tydip")),
        ("German", ("de_cocoa", "de_merlin")),
    ):
        rows = [
            {"id": number, "text": text, "score": 5 - 2 * tone, "group": number}
            | {"rater_scores": [5 - 2 * tone] * 2, "source": source, "tydip_split": split}
            | {"label_formal" if language == "German" else "label": int(not tone)}
            for number, ((text, tone), source, split) in enumerate(
                islice(zip(emails(language), cycle(["enron"] * 3 + ["revised"]), cycle(["train"] * 4 + ["test"])), 60)
            )
        ]
        for name in names:
            write_rows(folder / f"{name}.csv.gz", rows)
