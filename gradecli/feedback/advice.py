"""The words of a student's page, at or below the reading level of a twelve-year-old.

A next step has a title and several wordings, so that neighbours do not get the same page. Each is read after the
student's own words, and is worded to be useful even where the model has misread them.
"""

STRENGTHS = {
    "position": "This line tells your reader just where you stand:",
    "claim": "This line gives your reader a clear reason to follow:",
    "evidence": "Here you use an example to back up a point:",
    "conclusion": "Your ending leaves your reader with a clear view:",
    "why": "Here you do not just say a thing. You tell your reader why:",
    "sentence": "This sentence is clear, and it keeps to your topic:",
    "both-sides": "You take a side, and you also bring in what other people may think.",
    "shape": "You take a side, give more than one reason for it, and close with an ending.",
    "reasons": "You take a side, and you go on to give reasons for it.",
    "stand": "You tell your reader what you think.",
    "stand-why": "You tell your reader what you think, and you give a reason for it right away.",
    "frame": "Your work has a start, a middle and an end, each in its own place.",
    "returns": "Your ending comes back to what you said at the start, which helps to hold it all together.",
    "quotes": "You go back to the text and bring in a quote from it.",
    "own-life": "You draw on your own life, which helps to make your ideas real.",
    "examples": "You give examples to show what you mean.",
    "signposts": "You use link words like {word} to help your reader find the way.",
    "question": "You open with a question, which is a good way to draw your reader in.",
    "full-paragraphs": "You take the time to build up your ideas in full paragraphs.",
    "paragraphs": "You set your work out in paragraphs, which is a help to your reader.",
    "figures": "You put in exact details, such as numbers, for your reader to hold on to.",
    "plenty": "You have a lot to say, and that gives you plenty to work with.",
    "because": "You use the word “because” to tell your reader why.",
    "draft": "You have put your ideas down in words, and that gives you a draft to build on.",
}
PARTS = {
    "opening": "From your opening",
    "next": "Next paragraph",
    "last": "Last paragraph",
    "last-line": "Last line",
    "position": "Your view",
    "claim": "A point",
    "example": "An example",
    "quotation": "A quote",
    "detail": "A detail",
    "counterclaim": "What others say",
    "rebuttal": "Your answer",
    "conclusion": "Your ending",
}
SUPPORTING = ("example", "quotation", "detail")
OUTLINE = "Here are some of your lines, in order. Can a reader follow your case from them?"

NEXT_STEPS = {
    "position": (
        "Make your view easy to find",
        "This is how you open. Near the start, give your own answer in one clear sentence. Tie each point to it.",
        "You start here. What do you most want your reader to believe? Say it in one clear sentence near the start.",
    ),
    "evidence": (
        "Back up this point",
        "You move on from this point quite fast. Add a real example that shows it is true. Then say why it matters.",
        "Only a few lines back this up. Give a fact or a real case: who was it, and what took place? Then say "
        "what it shows.",
    ),
    "explain": (
        "Have the last word",
        "This paragraph ends on a quote. End it in your own words. Add a line that ties the quote to your view.",
        "The quote has the last word in this paragraph. Follow it with a line that starts “This shows that”.",
    ),
    "counterclaim": (
        "Think of the other side",
        "What is the best reason to doubt this? Give it a short paragraph that starts “Some people say”. Then "
        "show why you are still right.",
        "Think of a reader who does not agree with this. Give their best reason a few lines of its own. Then "
        "answer it.",
    ),
    "rebuttal": (
        "Say why your side wins",
        "You bring up the other side here. Give it a full answer. Use a fact or an example to show why you are right.",
    ),
    "conclusion": (
        "Finish with a full ending",
        "Your essay stops here. Add a last paragraph that sums up your view and your main reasons.",
        "This is your last sentence. Add a closing paragraph. Give your view in new words, and say why it matters.",
    ),
    "short-ending": (
        "Build up your ending",
        "Your last paragraph is short. Make it three sentences: your view, your best reasons, and why it all matters.",
        "Your ending is over fast. Add two sentences that pull your main points together and leave a last thought.",
    ),
    "echo": (
        "End in fresh words",
        "This is almost the same as a sentence in your opening. Say it in a new way, and add why it matters.",
        "Your opening has nearly these same words. Use your ending to say what your points add up to.",
    ),
    "empty": (
        "Make each sentence count",
        "What should your reader learn from this? Try a fact, a reason or an example in its place.",
    ),
    "repeated": (
        "Say it in fresh words",
        "You use this part more than once, almost word for word. It is fine to come back to an idea. Put it in a "
        "new way, and add to it.",
    ),
    "paragraphs": (
        "Use paragraphs",
        "Your work is all in one block. Try a break here. Then give your opening, each main idea and your ending "
        "a paragraph of its own.",
        "Your work is one block. Mark each place where a new idea starts, and start a new paragraph there. Here "
        "is one place to try.",
    ),
    "long-paragraph": (
        "Split this long paragraph",
        "This is in the middle of a very long paragraph. Try a break here, so that each part has one main idea.",
    ),
    "long-sentence": (
        "Split this long sentence",
        "This runs for {count} words. Read it out loud. Start a new sentence where each new idea starts.",
        "Your reader has to hold {count} words at once here. Break it up so that each sentence has one main idea.",
        "There are {count} words in this one. Find where each idea ends, and end the sentence there.",
    ),
    "overused": (
        "Vary your words",
        "You use “{word}” {count} times. In some of those places, try {remedy}.",
    ),
    "support": (
        "Show it with a real case",
        "Make the point of this paragraph real. Tell of one person or one event that shows it. Then say what that "
        "proves.",
        "Help your reader to see the point of this paragraph. Add one exact case: who, where, and what took "
        "place? Then tie it to your view.",
    ),
    "cite": (
        "Back this up from the text",
        "Find the line in the text that best backs this up. Copy it in quote marks. Then say in your own words "
        "what it proves.",
        "Which words in the text would help you most here? Quote them, and then say how they back up your view.",
    ),
    "short-paragraph": (
        "Build up this paragraph",
        "The one that starts here is a lot shorter than your longest. Say more about how or why this is so. Then "
        "tie it to your view.",
        "This point gets less room than your fullest one. Take it one step on. What comes of it, and why does "
        "that matter?",
    ),
    "develop": (
        "Say why it matters",
        "What should your reader take from this? Add a line that says what it shows, and tie it to your main idea.",
        "Stay with this idea for two more sentences. Say why it matters, and what you think of it.",
    ),
    "reason": (
        "Build your case",
        "Why should your reader agree with this? Pick your best reason, and give it a full paragraph: the reason, "
        "a real example, and what it shows.",
    ),
    "challenge": (
        "Test this point",
        "What could a reader say against the point in this paragraph? Add that, then show why you are still right.",
        "Think of a case where the point of this paragraph might not hold. Name it, and then answer it.",
        "A reader may answer “yes, but” to this paragraph. What would they say? Add a line or two to deal with it.",
    ),
    "scene": (
        "Slow down here",
        "Help your reader to picture this. Add what could be seen or heard.",
        "Stay in this moment for two more sentences. What did people do, say or feel?",
        "Add one small, exact detail here to bring it to life.",
    ),
    "link": (
        "Link your paragraphs",
        "This starts a new paragraph. Add a few words that show how it follows from the one before.",
        "Help your reader with the jump to this paragraph. Point back to your last idea, then lead into the new one.",
    ),
    "opening": (
        "Lead your reader in",
        "You open with your view. Put a sentence or two before it that says what the issue is and why it matters.",
        "Your view comes first. Try leading up to it with a fact or a question that makes your reader care.",
    ),
    "rewrite": (
        "Fix the grammar, one sentence at a time",
        "Start with this one. Read it out loud and check {focus}. Write a clean copy. Then do the same for the "
        "rest of that part.",
        "Some slips get in the way of your idea here. Check {focus}, and write it again. Then look for the same "
        "slips in the rest.",
    ),
    "clear": (
        "Make each sentence clear",
        "Start with this one. Say out loud what you mean. Who or what is it about? What do they do? Write just "
        "that, in short, plain words. Then try two more.",
        "Some slips get in the way of your idea here. Tell a friend or your teacher what you mean. Write that "
        "down in short, plain words. Then try two more.",
    ),
    "sum-up": (
        "Pull it together",
        "You stop here. Add a line or two that sums up your view and your best reasons.",
        "After this, close with your main idea in new words. Remind your reader why you hold it.",
    ),
    "ending": (
        "Try a new last line",
        "This is how you end. Try a second way that links back to your first lines. Then pick the one that works best.",
        "These are your last words. Try a version that shows why it all matters, then pick the one that works best.",
    ),
    "main-idea": (
        "Make your main point easy to find",
        "This is how you open. What do you most want your reader to think by the end? Say it in one clear "
        "sentence near the start. Then tie each part to it.",
        "You start here. What is your own answer to the task? Make sure one clear sentence near the start gives "
        "it, with your main reason.",
    ),
    "plan": (
        "Plan it in short sentences",
        "Write your main ideas again in four short lines. Start them “I think”, “One reason is”, “For example” "
        "and “This shows”. Build your next draft from these.",
    ),
    "point": (
        "Say your point simply",
        "This opens a paragraph, so it needs to be clear. Say the point in one short sentence. Then check that "
        "the next lines keep to it.",
        "What is the one idea of this paragraph? Say it in one short, plain sentence, and put that first.",
    ),
    "partner": (
        "Try it on a reader",
        "Read the part that starts here to a friend or your teacher. Where they get lost, say it in a more simple "
        "way, and write that down.",
    ),
    "second-reason": (
        "Give your case more room",
        "You have one middle paragraph to prove this. Make that two. Give each its own reason and a real example.",
    ),
    "so-what": (
        "Say what your example shows",
        "This paragraph ends on your example. Add a line that starts “This shows that”, and tie it to your view.",
    ),
    "own-words": (
        "Use more of your own words",
        "Quotes make up a large part of your essay. Cut this one to the few words you need most. Then say what "
        "they prove, and why.",
    ),
    "source": (
        "Say how you know",
        "Who found this out? Name the source, so that your reader can trust it. If you can't, use a case that you "
        "know well.",
    ),
    "weigh": (
        "Weigh your reasons",
        "Your ending starts here. Which of your reasons counts the most? Say so, and say why it beats the rest.",
        "Push your ending one step on. Name the reason that matters most, and tell your reader what is at stake.",
    ),
    "run-on": (
        "End each sentence",
        "More than one sentence runs together here. Read it out loud. Put a full stop where each idea ends, then "
        "a capital. Do the same for the rest.",
    ),
    "proofread": (
        "Slow down and check your spelling",
        "Slips in spelling hide your ideas. Start with this line. Point at each word, and look up any that seem "
        "odd. Then do the same for the rest.",
    ),
    "fragment": (
        "Finish the thought",
        "A few of your sentences start with “Because”. Can each one stand on its own? If not, join it to the one "
        "before.",
    ),
    "formal": (
        "Write it, don't chat it",
        "Words like {word} are fine in a chat, but not in an essay. Find each one, and write it out in full.",
    ),
    "group": (
        "Group your sentences",
        "Most of your sentences sit on a line of their own, like this one. Sort them by idea. Make each group one "
        "paragraph, and cut what you say twice.",
    ),
    "lead-in": (
        "Lead into your quote",
        "This quote stands on its own. Put a few words in front of it to say who said it, or where it is from.",
    ),
    "shape": (
        "Give it a clear shape",
        "You stop here. Plan your next draft in four paragraphs: your view, one for each of two reasons, and an "
        "ending.",
    ),
    "tie": (
        "Tie this to your view",
        "This line opens a paragraph. Can a reader tell from it how that part helps your case? Add a few words to "
        "make the link plain.",
    ),
    "own-paragraph": (
        "Give each reason its own room",
        "A new reason starts here, in the middle of a paragraph. Give it a paragraph of its own, with an example "
        "to back it up.",
    ),
    "thesis": (
        "Sum up your case in one line",
        "Your first paragraph ends here. Can you underline one sentence in it that gives both your view and your "
        "main reasons? If not, add one.",
    ),
}

# What to look at in a sentence, by the pattern of an error in it.
TO_CHECK = {
    "agreement": "the verbs",
    "verb-form": "the verbs",
    "number": "the word endings",
    "word-form": "the word endings",
    "article": "the small words",
    "preposition": "the small words",
    "confused": "the words that sound alike",
    "missing-word": "the small words",
    "": "that each word fits",
}

# By pattern of error. One that is absent has no rule that a student could use, and only the teacher is shown it.
RULES = {
    "spelling": ("Spelling", "Look up a word when you are not sure how to spell it. Then cover it and write it out."),
    "one-word": ("One word, not two", "Some words look like two words but are written as one."),
    "confused": ("Mixed-up words", "Some words look or sound alike, but they do not mean the same thing."),
    "agreement": ("Verbs that match", "A verb must match who or what it is about: she is, but they are."),
    "number": ("Word endings", "Check when a word needs -s at the end: one dog runs, but two dogs run."),
    "verb-form": ("Verb forms", "A verb must fit the time and the words next to it: I go, I went, I am going."),
    "word-form": ("Word forms", "A word can change its ending to fit its job: a safe trip, but go safely."),
    "article": ("A, an and the", "Use “a” or “an” for any one thing (a dog, an egg), and “the” for a known one."),
    "preposition": ("Small linking words", "Small words like to, in, on and of must fit the words next to them."),
    "missing-word": ("Missing words", "Read each sentence out loud to hear where a word is left out."),
    "extra-word": ("Extra words", "Read each sentence out loud to hear where there is a word too many."),
    "word-order": ("Word order", "Words must come in the right order for a sentence to make sense."),
    "capital": ("Capital letters", "Use a capital to start a sentence, for a name, and for the word “I”."),
    "needless-capital": ("Extra capitals", "In the middle of a sentence, keep capitals for names and the word “I”."),
    "apostrophe": ("Apostrophes", "Use one only to show missing letters (don't) or who owns a thing (Sam's bag)."),
    "comma": ("Commas", "Use a comma after opening words, and before “but” or “so” when it joins two full ideas."),
    "run-on": ("Run-on sentences", "When one full idea ends, end the sentence. Start the next one with a capital."),
}
CORRECTION = "In “{quotation}” change “{wrong}” to “{right}”"
LOOK_UP = "In “{quotation}” check how to spell “{wrong}”"
COMMA = "In “{quotation}” add a comma after “{wrong}”"
ONE_MORE, MORE = "check the other one marked {letter}", "check the other {count} marked {letter}"
UNMARKED = "look for any more like it"
