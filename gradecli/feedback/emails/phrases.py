"""English phrases that read as rude or as courteous, and what a student is told of each.

A pattern alone marks nothing: "you must be tired" is no order. It says why, once the model has judged the sentence.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Phrase:
    title: str
    why: str
    better: str = ""
    pattern: str = "(?!)"

    def find(self, sentence: str) -> re.Match[str] | None:
        return re.search(self.pattern, sentence.replace("’", "'"), re.IGNORECASE)


def _any(*alternatives: str) -> str:
    """Whole words, with any white space between them, and with or without their apostrophes."""
    return r"\b(?:" + "|".join(alternatives).replace(" ", r"\s+").replace("'", "'?") + r")(?!\w)"


_TASK = (
    "send|resend|give|change|fix|check|sign|unlock|reopen|open|reply|answer|respond|move|put|add|remove|delete|cancel"
    "|correct|mark|remark|grade|regrade|upload|post|email|forward|print|bring|book|approve|update|confirm|refund|call"
    "|write|rewrite|redo|prepare|return|explain|extend|raise|sort|find|tell|arrange|reschedule|replace|finish|submit"
)
TASK = re.compile(
    rf"(?:(?:just|so|now|you (?:must|have to|need to|will))\s+)?((?:{_TASK})\b[^?]*?)[.!]*", re.IGNORECASE
)
HASTE = _any(
    "right now|right away|immediately|at once|asap|hurry up|now(?=[.!]|$)|quickly(?=[.!]|$)|fast(?=[.!]|$)",
)

# The first that fits a sentence speaks for it.
RUDE = {
    "threat": Phrase(
        "A threat",
        "It says what you will do to your reader if they refuse. People who feel threatened stop wanting to help.",
        "Say why it matters, and ask what you can do next: “This is important to me. Who could I talk to about it?”",
        _any(
            "or else|you'll (?:be sorry|regret)|you will (?:be sorry|regret)|(?:get|have) you (?:fired|sacked)",
            "(?:or|otherwise|before),? (?:i|we|my \\w+)(?:'ll| will| shall|'m going to)? (?:have to |be )?"
            "(?:report|complain|go(?:ing)? to (?:the|your)|tell|sue|escalat|tak\\w+ (?:this|it) to|mak\\w+ sure)\\w*",
            "(?:i|we)(?:'ll| will) (?:make sure (?:that )?(?:every|the|your)\\w*|report you|sue|tell everyone)",
            "(?:would|'d) be a (?:shame|pity) if|(?:i'd|i would) hate (?:to have to|for (?:this|that|the|your))",
            "(?:my|our) (?:lawyer|solicitor|attorney)",
        ),
    ),
    "insult": Phrase(
        "A put-down",
        "It runs down a person or their work. Your reader will remember that, and forget what you needed.",
        "Name the problem and leave out the judgement: “I had trouble with … because …”",
        _any(
            "stupid\\w*|idiot\\w*|dumb\\w*|moron\\w*|useless|incompeten\\w+|pathetic|clueless|lazy|laziness|liars?",
            "worthless|brainless|fools?|clowns?|losers?|rubbish|garbage|trash|crap\\w*|junk|sucks?|ridiculous|sloppy",
            "(?:is|was|are|what) a joke|waste of (?:my |our )?(?:time|money|space)|(?:the )?worst (?:teacher|class)",
            "boring|pointless|embarrassing|hopeless|shut up|grow up|a disgrace|amateur\\w*|nonsense|half a brain",
            "(?:even|any) an? (?:child|toddler|monkey)|like a (?:child|toddler)|do your (?:own )?(?:job|work)",
        ),
    ),
    "entitlement": Phrase(
        "Sounds as if it is owed to you",
        "It treats a yes as yours already, and leaves your reader no choice.",
        "Ask, and leave room for a no: “Would it be possible to …? I understand if not.”",
        _any(
            "i (?:fully |therefore )?(?:expect|demand|deserve|insist)|i'll (?:expect|be expecting)|you owe me",
            "(?:i|we|parents|father|mother|dad|mum|mom) (?:am |are )?pay\\w* (?:for )?(?:your|you)|i'm entitled",
            "(?:you're|you are) paid|what (?:i|we) pay|(?:it's|it is|that's|that is) (?:literally )?your "
            "(?:job|duty|obligation)",
            "not (?:a request|asking|a discussion|up for discussion|negotiable)|wasn't (?:really )?asking",
            "end of (?:story|discussion)",
        ),
    ),
    "blame": Phrase(
        "Blame",
        "It accuses your reader, who will want to defend themselves before they help you.",
        "Say what happened without naming a culprit: “I think there may be a mistake in … Could we look at it?”",
        _any(
            "your (?:own )?(?:fault|mess)|because of you|thanks to you|as usual|like always|yet again",
            "you (?:never|always|lost|ruined|messed|screwed|ignored?|failed to|keep \\w+ing|can't even|don't even)",
            "you (?:didn't|don't|couldn't|can't|haven't) (?:be )?(?:bother\\w*|care)|if you had(?: bothered)?",
            "(?:did|do|have|can) you (?:even|ever|actually)|for once|why (?:do )?you ignor\\w+",
        ),
    ),
    "dismissal": Phrase(
        "Brushes your reader off",
        "It says that their time, or their side of things, does not matter to you.",
        "Show that you see their side: “I know this makes things harder for you. Is there a way that suits us both?”",
        _any(
            "not my (?:problem|concern)|(?:is|that's|it's|thats) your problem|deal with it|too bad|get over it",
            "i (?:don't|do not|couldn't) care|who cares|none of your business|mind your own|better things to do",
            "can't be bothered|don't (?:feel like|want to hear)|(?:like|accept) it or not|whether you like",
        ),
    ),
    "impatience": Phrase(
        "Impatient",
        "It hurries or scolds your reader, who has other people to answer too.",
        "Give the date and the reason: “I need it by … because … Would that be possible?”",
        _any(
            "hurry up|(?:haven't got|don't have) all (?:day|night|week)|how many times",
            "how (?:hard|difficult) (?:is|can)|what's the hold ?up",
            "(?:sick|tired) of (?:waiting|asking|chasing)|taking so long|(?:don't|do not) (?:make|keep) me",
            "shouldn't (?:even )?have to|don't like (?:to )?(?:wait|repeat)\\w*|about time|chop chop|tick tock",
        ),
    ),
    "sarcasm": Phrase(
        "Reads as sarcasm",
        "It seems to mean the opposite of what it says, so your reader will feel laughed at.",
        "Say it straight: “I was disappointed that … Could you tell me why?”",
        _any(
            "^(?:wow|congratulations|bravo|well done|genius|brilliant|nice (?:one|job|try|work)|great (?:job|work))",
            "thanks (?:for nothing|a (?:lot|bunch))|^(?:thanks|thank you) (?:so|ever so) much for|must be nice",
            "(?:how|so) (?:kind|nice|generous|thoughtful) of you|i do admire|no surprise|what a surprise",
        ),
    ),
    "order": Phrase(
        "An order",
        "It tells your reader what to do, where it could ask.",
        "Turn it into a question: “Could you please …?”",
        _any(
            f"^(?:just |so |now )?(?:{_TASK}|make sure|make it|get it|get me|do it|stop|don't)(?=[^?]*$)",
            "you(?:'ll| will)? (?:just )?(?:must|have to|need to|need|are obliged to|had better)(?! be| have)",
            "you'd better",
        ),
    ),
}
# For a sentence that the model is sure of, and that no pattern explains.
SHARP = "sharp"
RUDE[SHARP] = Phrase(
    "Could give offence",
    "Your reader could hear a dig or a demand in this. Think how it would sound said to their face.",
    "Keep only the facts and what you need: “I noticed that … Could you …?” If it holds neither, leave it out.",
)

_FAVOUR = "(?:could|can|would|may|might)"
COURTEOUS = {
    "owning": Phrase(
        "Owns a mistake",
        "You take the blame for your part, which makes it easy to forgive.",
        pattern=_any("(?:that's|that was|it's|it was|is|was) (?:entirely |all )?my (?:own )?(?:fault|mistake|error)"),
    ),
    "apology": Phrase(
        "Says sorry",
        "You show that you have thought about how this affects your reader.",
        pattern=_any(
            "(?:i'm|i am|we're|we are) (?:so |very |really |truly |terribly )?sorry(?! but|, but)",
            "^(?:so |really )?sorry (?:to|for|about)|(?:i|we) apologi[sz]e|^(?:my |our )?apologies",
        ),
    ),
    "consideration": Phrase(
        "Thinks of your reader",
        "You leave them room to choose, or to say no.",
        pattern=_any(
            "i (?:know|reali[sz]e|appreciate) (?:that |how )?(?:you're|you are) (?:very |really )?busy",
            "(?:i'll |i will |i )(?:completely |quite |fully |totally )?understand if|no (?:rush|hurry|pressure)",
            "(?:when|whenever|if) you (?:have|get) (?:a |the |some )?(?:chance|moment|minute|time)",
            "at your convenience",
            "(?:whenever|whatever|whichever|if that|if it) (?:is convenient|suits|works (?:best )?for)",
            "if (?:it's|it is|that's) not too much trouble|no (?:problem|worries) if",
        ),
    ),
    "request": Phrase(
        "Asks",
        "You ask, where you could have given an order.",
        pattern=_any(
            "(?:could|would) (?:you|we|i)(?=[^.!]*\\?)|may i",
            "(?:would|is) it (?:be )?(?:possible|ok|okay|all right|alright)",
            f"please {_FAVOUR} (?:you|i|we)|can (?:you|i|we) please|(?:i was|i am|i'm) wondering (?:if|whether)",
            "(?:i'd|i would|we'd|we would) (?:be (?:very |so |most )?grateful|(?:really |greatly )?appreciate)",
        ),
    ),
    "thanks": Phrase(
        "Says thank you",
        "You show that you value their help.",
        pattern=_any(
            "(?:thank you|thanks)(?: (?:so|very) much| again)? for",
            "^(?:thank you|many thanks)(?: (?:so|very) much)?",
            "(?:i|we) (?:really |do |greatly )?appreciate (?:your|it|the|you)|(?:i'm|i am) (?:so |very )?grateful",
        ),
    ),
    "good-wishes": Phrase(
        "Wishes them well",
        "You treat your reader as a person first.",
        pattern=_any(
            "hope (?:you're|you are|you've been|this (?:email |message )?finds you|all is) (?:doing |keeping )?well",
            "hope you (?:had|have|enjoy\\w*) (?:a|the|your)|^have a (?:good|nice|great|lovely|wonderful)",
        ),
    ),
}
