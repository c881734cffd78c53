"""Proposes the trait behind a criterion, from the words of its name and descriptors."""

import re

_UNMEASURED = ""
# Where two match at one place the earlier wins, so that "sentence structure" is not organization.
_WORDS = {
    _UNMEASURED: r"cit(e|ing|ation)|mla\b|apa\b|harvard|chicago|bibliograph|referenc|sources?\b|research|quot|plagiar"
    r"|textual|text evidence|facts?\b|factual|knowledge|understanding|comprehen[ds]i[no]|historic|scientific|literary"
    r"|theme|character(?!istic)|format|layout|presentation|handwriting|penmanship|neat|legib|visual|illustrat|font"
    r"|creativ|original|imaginat|voice|effort|participat|collaborat|peer|deadline|timel[iy]|on time|late\b|length"
    r"|word count|draft|revision|writing process|requirement|directions|instructions|delivery|eye contact|accura",
    "sentence_fluency": r"sentence (structure|variety|fluency|construction|length|beginning|opening|type|formation)"
    r"|varied sentence|fluen|syntax|rhythm|choppy|run-on|fragment",
    "conventions": r"convention|mechanic|gramma|spell|punctuat|capitali[sz]|usage|proofread|editing|spag\b"
    r"|gum\b|errors?\b|(technical|language|linguistic) accuracy|correctness",
    "word_choice": r"word choice|choice of words|vocabular|diction|wording|lexi[cs]|style|language|expression",
    "organization": r"organi[sz]|structur|coheren|cohesi|transition|paragraph|sequenc|introduc|conclu|opening|closing"
    r"|hook|order\b|flow|linking",
    "content": r"content|ideas?\b|thesis|claim|counter|argument|reason|evidence|support|develop|elaborat|detail|focus"
    r"|analy[sz]|position|example|explanation|critical thinking|controlling|opinion",
    "overall": r"overall|holistic|whole|general impression|quality of writing|writing quality",
}
_ANY = re.compile("|".join(rf"\b(?P<_{trait}>{words})" for trait, words in _WORDS.items()))
_SENTENCES = re.compile(r"^sentences?\b")
# The model has not read the book, the sources or the syllabus.
_NEEDS_THE_SOURCE = re.compile(
    r"\b(of|from|to|with) (the |a )?(text|novel|play|poem|passage|book|article|reading|source|document|data)s?\b"
    r"|\b(content|subject) (knowledge|accuracy)|\b(apa|mla|citation) style"
)
_FEWEST_MENTIONS = 3


def propose_trait(name: str, descriptors: str) -> str | None:
    """The name's first telling word decides, else most of the descriptors'. In doubt it is left to the teacher."""
    name, descriptors = name.casefold(), descriptors.casefold()
    if _NEEDS_THE_SOURCE.search(name):
        return None
    mentions = _traits_in(descriptors) + [_UNMEASURED] * len(_NEEDS_THE_SOURCE.findall(descriptors))
    leader = max(_WORDS, key=mentions.count)
    if mentions.count(leader) < max(_FEWEST_MENTIONS, (len(mentions) + 1) // 2):
        leader = "nobody"
    named = ["sentence_fluency"] if _SENTENCES.match(name) else _traits_in(name)
    if not named:
        return leader if leader in _WORDS and leader else None
    # "Content" may be about facts, "Language" about grammar and "Style" about sentences.
    is_vague = (named[0] == "content" and not leader) or bool(
        re.fullmatch(r"(use of )?(language|style|flow)( use)?", name)
    )
    return (leader if is_vague and leader in _WORDS else named[0]) or None


def _traits_in(text: str) -> list[str]:
    return [str(match.lastgroup)[1:] for match in _ANY.finditer(text)]
