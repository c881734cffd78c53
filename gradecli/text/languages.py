"""Tells languages apart by their commonest words, which works even on a one-line email."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from gradecli.text.cleaning import WORD
from gradecli.text.lexicon import Lexicon

ENGLISH = "English"
UNKNOWN = "another language"

_FUNCTION_WORDS = {
    ENGLISH: """a about after all also am an and any are as at be because been before but by can can't could did do
        does don't for from had has have he her here him his how i i'll i'm if in into is it it's its just me more my
        no not now of on one only or our out she should so some than that the their them then there these they this
        those to too up us was we were what when where which who why will with would you you're your""",
    "German": """aber alle als also am an auch auf aus bei bin bis bist da dann das dass dein deine dem den der des
        dich die diese dir doch du ein eine einem einen einer er es euch für habe haben hast hat hier ich ihnen ihr
        ihre ihrem ihren ihrer im in ist ja jetzt kann kannst kein keine können man mein meine mich mir mit muss nach
        nein nicht noch nur oder schon sehr sein sich sie sind so um und uns unsere vom von vor war warum was wenn
        werden wie wir wird wo zu zum zur über""",
    "French": """a ai as au aussi aux avec avez avoir c'est ce ces cette dans de des du déjà elle en es est et faire il
        j'ai je la le les ma mais me moi mon ne nous on ou où par pas peux plus pour pourquoi pouvez que qui sa se
        si son sont suis sur te toi ton tout très tu un une vos votre vous y à ça été êtes être""",
    "Spanish": """a al algo como con cómo de del el en eres es esa ese eso esta este esto está estás ha has hay la las
        le lo los me mi muy más no nos para pero por puede puedes que qué se si sobre son su sus sí también te
        tiene todo tu un una usted y ya yo""",
    "Portuguese": """a ao as com como da das de do dos e ela ele em essa esse esta este está eu foi isso já mais mas me
        meu minha muito na no não o os ou para pode por que se seu sua são também tem um uma você é""",
    "Italian": """a al alla anche che chi ci come con da dei del della di e gli ha hai ho i il in io la le lei lo ma mi
        mio molto nel non per perché più puoi può questa questo se sei si sono ti tu tuo un una è""",
    "Dutch": """aan als ben bent bij dat de deze die dit een en er graag heb hebben heeft het ik in is je jij kan kun
        kunt maar me met mij mijn naar niet nog of ook op te u uw van voor wat we wij wordt zijn zou""",
}
FUNCTION_WORDS = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}
# The shortest emails have nothing but these. A bag of words must keep them, so they are listed apart.
_COURTESIES = {
    ENGLISH: "asap best dear fyi good hello hey hi please pls plz regards sorry thank thanks thx u ur yes",
    "German": """anbei bitte dank danke entschuldigung freundlichen geehrte geehrter gruß grüsse grüssen grüße grüßen
        guten hallo herr liebe lieber morgen sofort viele vielen""",
    "French": "beaucoup bonjour bonsoir cher chère cordialement madame merci monsieur plaît salut veuillez",
    "Spanish": "atentamente buenas buenos días estimada estimado favor gracias hola muchas saludos señor",
    "Portuguese": "atenciosamente bom favor obrigada obrigado olá prezada prezado senhor",
    "Italian": "buongiorno cordiali favore gentile grazie saluti signore",
    "Dutch": "alstublieft bedankt beste dank geachte groet groeten hallo vriendelijke",
}
_TELLING = {language: words | set(_COURTESIES[language].split()) for language, words in FUNCTION_WORDS.items()}
# With a capital these are parts of names, as in Los Angeles.
_PARTICLES = frozenset({"Al", "Da", "De", "Del", "Des", "Di", "El", "La", "Las", "Le", "Les", "Los", "Van", "Von"})
_FEWEST_TO_JUDGE_SPELLING = 4


def foreign_language(text: str, languages: Collection[str], lexicon: Lexicon | None = None) -> str | None:
    """The text's language, where it is clearly none of `languages`. Doubt goes in the writer's favour."""
    words = [word for word in WORD.findall(text.replace("’", "'")) if word not in _PARTICLES]
    if not words or not languages:
        return None
    if not _is_latin(words):
        return UNKNOWN
    distinct = {word.lower() for word in words}
    native = distinct & set().union(*(_TELLING[language] for language in languages))
    found = {language: distinct & telling for language, telling in _TELLING.items()}
    rival = max(found, key=lambda language: len(found[language]))
    strange = {word for word in found[rival] - native if len(word) > 1}
    known = known_share([word for word in distinct if len(word) > 2], lexicon) if lexicon else 0.5
    # "Die" and "war" are German function words, but they are English words too.
    needed = 3 if known == 1 else 1 if known < 0.5 or len(distinct) <= 2 else 2
    if len(found[rival]) > len(native) and len(strange) >= needed:
        return rival
    small = [word for word in words if word.islower() and len(word) > 2]
    if lexicon and len(small) >= _FEWEST_TO_JUDGE_SPELLING and len(native) < len(distinct) / 5:
        return UNKNOWN if known_share(small, lexicon) < 0.4 else None
    return None


def known_share(words: Sequence[str], lexicon: Lexicon) -> float:
    return sum(lexicon.is_spelled_right(word) for word in words) / max(len(words), 1)


def main_languages(texts: Sequence[str]) -> tuple[str, ...]:
    """The languages of a set of texts, commonest first; none where these word lists do not account for the set."""
    votes: Counter[str] = Counter()
    for text in texts:
        distinct = {word.lower() for word in WORD.findall(text)}
        counts = {language: len(distinct & telling) for language, telling in _TELLING.items()}
        language = max(counts, key=counts.__getitem__)
        if counts[language] >= max(len(distinct) / 5, 1):
            votes[language] += 1
    languages = tuple(language for language, count in votes.most_common() if count >= len(texts) / 10)
    refused = sum(foreign_language(text, languages) is not None for text in texts)
    covered = sum(votes[language] for language in languages)
    return languages if covered >= 0.6 * len(texts) and refused <= 0.03 * len(texts) else ()


def _is_latin(words: Sequence[str]) -> bool:
    other = sum(len(word) for word in words if not unicodedata.name(word[0], "").startswith("LATIN"))
    return 2 * other <= sum(map(len, words))
