"""Wording that gives away what a sentence is doing. It vouches for the model's reading, or overrules it."""

import re

OWN_VIEW = re.compile(
    r"(?i)\bI(?: (?:\w+ly|do|don'?t|do not|would|also|have to))? "
    r"(?:think|beli?ei?ve|(?:dis)?agree|feel (?:that|like))\b"
    r"|\bI(?: am|'?m) (?:\w+ly |all |100% )?(?:for|against|in favou?r)\b|\bmy (?:\w+ )?opinion"
)
STANCE = re.compile(rf"{OWN_VIEW.pattern}|\bshould|\b(?:good|bad|great) idea\b")
VERDICT = re.compile(
    r"(?i)\bshould|\b(?:good|bad|great) idea\b|agree\b|\b(?:valu|useful|helpful|benefi|important|better|worth)"
)
JUDGES = re.compile(
    rf"{STANCE.pattern}|\bI(?: would|'?d)\b|\b(?:outweigh|(?:is|are|be|n'?t|'s) "
    r"(?:(?:very|so|not|an?|the|more|most|\w+ly|pretty|quite|too|of|one|found|also|just|super|such) ){0,4}"
    r"(?:(?:in)?valuable|ben[ei]f\w+|essential|helpful|useful|important|good|great"
    r"|effective|bad|best|better|fair|necessary|worth|key|wrong|harmful|dangerous|value|tremendous|terrible)"
    r"|(?:would|will|could|can|do(?:es)?)(?:n'?t| \w+)? (?:ben[ei]fit|help|improve))\b"
)
# Someone else's words or view, or a view that is only promised.
REPORTS = re.compile(
    r"(?i)\b(?:says?|said|states?|stated|according|quoted?|author|article|wh?ea?ther|debat\w+|wonder\w*)\b|^should\b"
    r"|(?<!\bI )(?<!ly )\b(?:thinks|believes|argues?|claims|wants|decid\w+|consider(?:s|ing)|propos\w+|suggests?)\b"
    r"|\b(?:some|others?|many|most|people|they)(?: \w+){0,3} (?:think|believe|feel|agree|disagree)\b"
    r"|\b(?:what|if|why) I (?:think|agree)|\bI(?: will|'ll|(?: am|'?m) going to) (?:\w+ )?"
    r"(?:tell|talk|writ|explain|giv)"
)
# With none of these words there is surely no other side, and with one there may be.
OTHER_SIDE = re.compile(
    r"(?i)\b(?:some|others?|many|people|critics?|opponents?|you|they|one|theorists?|students|parents)(?: \w+){0,4} "
    r"(?:say|argue|claim|object|disagree|think|believe|feel)s?\b|\bon the other (?:hand|side)|\b(?:al|even )though\b"
    r"|\bI (?:know|understand|get|admit)\b[^.?!]*\b(?:but|however)\b|\b(?:naysayer|opposi|counter ?(?:claim|argu))"
    r"|\b(?:may|might) (?:seem|sound)|\b(?:downside|disadvantage|drawback|cons\b)|(?:^|[.?!]\s+)(?:yes|sure|granted),"
)
RAISES_OTHER_SIDE = re.compile(
    r"(?i)(?!(?:\w+,? ){1,3}(?:studies|research|statistics))"
    r"(?:[^\s.?!]+ ){0,8}?(?:some|others?|many|critics?|opponents?|people|you|one)(?: \w+){0,3} "
    r"(?:(?:may|might|would|could|will) (?:say(?! so)|think|believe)|argue|claim|object|disagree)\b"
    r"|(?:\w+,? ){0,2}?(?:some|others?)(?: \w+)? (?:say|said|think|believe)\b"
)
ANSWERS = re.compile(r"(?i)\b(?:but|however|yet|wrong|not true|disagree)\b")
CONCEDES = re.compile(r"(?i)\b(?:are|is) (?:\w+ly )?(?:right|correct)\b|\bit is true\b|\bI (?:admit|understand)\b")
WAVERS = re.compile(
    r"(?i)\bpart of me\b|\byes and no\b|\bagree and (?:I )?(?:also )?disagree|\bI(?: am|'?m) (?:on|for) both\b"
    r"|\bI (?:think|believe|feel)\b[^.?!]*\b(?:good and (?:a )?bad|good idea (?:but|and)\b[^.?!]{0,40}\bbad idea)"
)
TURNS = re.compile(r"(?i)(?:however|but|yet|although|while|on the other|even though|despite|nevertheless)\b")
SIGNPOST = re.compile(
    r"(?i)(?:(?:the|my|a) )?(?:first|second|third|fourth|another|(?:one|other) reason|next|last|final)(?:ly)?\b"
    r"(?! (?:year|week|time|day|summer|night|class|grade|impression|thing (?:that )?you))"
)
STARTS_REASONS = re.compile(r"(?i)(?:(?:the|my) first reason|first(?:ly| of all)?,)")
ADDS = re.compile(r"(?i)(?:in addition|additionally|furthermore|moreover|also|to begin|to start|on top of)\b")
ANNOUNCES = re.compile(r"(?i)\b(?:reasons|talk about|tell you|explain|discuss|let'?s|let me|paragraph|essay)\b")
LISTS = re.compile(r"\b(?:because|like|by|as)\b.{12,},.{8,}\band\b")
SUMS_UP = re.compile(
    r"(?i)(?:so,? )?(?:in ?conclu\w+|to conclude|to sum|in summary|all in all|overall|in the end|in closing)\b"
)
CLOSES = re.compile(
    r"(?i)conclu|\b(?:to sum|in summary|all in all|overall|in the end|therefore|so I|(?:is|are|that'?s) why)\b"
)
EXAMPLE = re.compile(r"(?i)\bfor (?:example|instance)\b")
OWN_LIFE = re.compile(
    r"(?i)\bwhen I was (?:a|in|at|\d+|little|young\w*)\b|\bI remember\b"
    r"|\b(?:one time|last (?:year|summer)),? (?:I|my)\b"
    r"|\bmy (?:\w+ )?(?P<who>mom|mother|dad|father|parents|brother|sister|cousin|uncle|aunt|friend)s?(?: \w+){0,2}? "
    r"(?:was|had|went|got|told|did|took|(?!need)\w{3,}ed)\b"
)
CONCRETE = re.compile(
    rf"{OWN_LIFE.pattern}|\d|[\"“]"
    r"|\b(?:exa?mple|instance|such as|illustrate|imagine|consider|according|let'?s say|my \w+)\b"
    r"|\b(?:he|she) (?!or\b)\w+ .*\b(?:he|she)\b|(?-i:[a-z] [A-Z][a-z]{2})"
)
SOURCE = re.compile(
    r"(?i)\b(?:the|this) (?:whole )?(?:ari?tic[lea]+|passage|aut?h[oe]r|text (?:says|states|is))\b"
    r"|\b(?:in|from) the text\b(?! m)|\bin paragraph \d"
)
# No exercise is set on such words.
GRAVE = re.compile(r"(?i)\b(?:die[sd]?|death|kill\w*|suicid\w*|self.?harm\w*|abus\w+|rap(?:e[ds]?|ing)|passed away)\b")
