"""The words of a student's page, at or below the reading level of a twelve-year-old.

A next step has a title and several wordings, so that neighbours do not get the same page. Each is read after the
student's own words, and is worded to be useful even where the model has misread them.
"""

STRENGTHS = {
    "position": "Here is a line that makes your view clear:",
    "claim": "Here is a line that makes a clear point for your case:",
    "evidence": "Here you use a detail to back up a point:",
    "counterclaim": "Here you put the other side in clear words:",
    "conclusion": "Your ending brings the reader back to your main idea:",
    "sentence": "This sentence is clear, and it keeps to your topic:",
    "both-sides": "You take a side, and you also bring in what other people may think.",
    "shape": "You take a side, give reasons for it, and close with an ending.",
    "reasons": "You take a side, and you go on to give reasons for it.",
    "stand": "You tell your reader what you think.",
    "quotes": "You bring in a quote to back up what you say.",
    "examples": "You give examples to show what you mean.",
    "signposts": "You use link words to guide your reader from one point to the next.",
    "ending": "You round off your essay with an ending.",
    "full-paragraphs": "You take the time to build up each main idea in a full paragraph.",
    "paragraphs": "You set your work out in paragraphs, which is a help to your reader.",
    "because": "You use the word “because” to tell your reader why.",
    "draft": "You have put your ideas down in words, and that gives you a draft to build on.",
}
PARTS = {
    "next": "Next part",
    "position": "Your view",
    "claim": "A point",
    "evidence": "Support",
    "counterclaim": "The other side",
    "rebuttal": "Your answer",
    "conclusion": "Your ending",
}
OUTLINE = "Read these key lines in order. Does each one help your case?"

NEXT_STEPS = {
    "position": (
        "Make your view easy to find",
        "This is how you open. Near the start, give your own answer in one clear sentence. Tie each point to it.",
        "You start here. What do you most want your reader to believe? Say it in one clear sentence near the start.",
    ),
    "evidence": (
        "Back up this point",
        "This point needs more support. Add a fact or a real example. Then say how it proves your point.",
        "You move on from this point quite fast. Add an example that shows it is true, and say why it matters.",
        "Your reader needs more proof here. Give a fact or a real case, then explain what it shows.",
    ),
    "explain": (
        "Explain your quote",
        "This paragraph ends on a quote. Add a sentence in your own words to say how it helps your point.",
        "The quote has the last word in this paragraph. Follow it with your own idea. What does it show?",
    ),
    "counterclaim": (
        "Answer the other side",
        "This is your view. What is the best reason to doubt it? Add that, starting with “Some people say”. "
        "Then show why you are still right.",
        "Think of a reader who does not agree with this. Give their best reason in a sentence or two. Then answer it.",
        "Who might argue with this, and why? Add a few lines that give their side. Then say why yours is better.",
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
        "Your last paragraph is short. Remind your reader of your best reasons. Then say why they matter.",
        "Your ending is over fast. Add two sentences that pull your main points together and leave a last thought.",
    ),
    "echo": (
        "End in fresh words",
        "This is almost the same as a sentence in your opening. Say it in a new way, and add why it matters.",
        "Your opening has nearly these same words. Use your ending to say what your points add up to.",
    ),
    "empty": (
        "Make each sentence count",
        "This does not tell your reader much. Swap it for a fact, a reason or an example.",
        "What should your reader learn from this? Cut it, or put a real detail in its place.",
    ),
    "repeated": (
        "Say it once",
        "You wrote these words more than once. Keep them in one place, and use the space for a new idea.",
    ),
    "paragraphs": (
        "Use paragraphs",
        "Your writing is one long block. Try a new paragraph here. Then find each other place where a new idea starts.",
        "Your work is all in one block. Give each main idea its own paragraph. This is one place to try a break.",
    ),
    "long-paragraph": (
        "Split this long paragraph",
        "This comes in the middle of a very long paragraph. Start a new one here, so that each has one main idea.",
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
        "Take this point further",
        "Add one more fact or real example to the paragraph that starts here. Be exact. Then say what it proves.",
        "What would win over a reader who has doubts? Give this paragraph one more detail, and tie it to your view.",
        "Make this paragraph harder to argue with. Add one more real case or fact, then say why it matters.",
    ),
    "cite": (
        "Use the text here too",
        "You quote the text in other places, but not in this paragraph. Add a line from it, and say what it proves.",
        "The paragraph that starts here has no quote yet. Find a line in the text that backs it up, and explain it.",
    ),
    "short-paragraph": (
        "Build up this paragraph",
        "The one that starts here is a lot shorter than your longest. Add one more example, and explain it.",
        "This point gets less room than your fullest one. Add one more fact or real case, then tie it to your view.",
        "You say less in this paragraph than in your longest. Give one more exact detail, and say why it matters.",
    ),
    "develop": (
        "Take this idea further",
        "Stay with this idea for two more sentences. Give one more example, then say what it shows.",
        "What would help a reader to picture this? Add one more exact detail, and say why it matters.",
        "Build on this with one more fact or example. Then link it to your main idea.",
    ),
    "reason": (
        "Build your case",
        "This is your view. Take your best reason for it further. Add a real example and say what it shows.",
        "You say what you think here. Now pick one reason and say more about it, with a fact or a real case.",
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
        "Write this sentence again",
        "There are a few slips in this one. Say what you mean out loud. Then write it again with care.",
        "A few mistakes get in the way of your idea here. Read it out loud slowly, then write a clean copy.",
    ),
    "clear": (
        "Make each sentence clear",
        "Start with this one. Say it out loud, then write it in short, full sentences. Do the same for the rest.",
        "Read this out loud. Write it again, with one idea and a full stop in each sentence. Then check the rest.",
    ),
    "sum-up": (
        "Pull it together",
        "You stop here. Add a line or two that sums up your view and your best reasons.",
        "After this, close with your main idea in new words. Remind your reader why you hold it.",
    ),
    "ending": (
        "Try a new last line",
        "This is how you end. What should stay in your reader's mind? Try a last line that says it.",
        "Read this next to your first sentence. Try a last line that links back to it and adds one new thought.",
        "These are your last words. Try a version that shows why it all matters, then pick the one that works best.",
    ),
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
COMMA = "In “{quotation}” add a comma after “{wrong}”"
ONE_MORE, MORE = "check the other one marked {letter}", "check the other {count} marked {letter}"
UNMARKED = "look for any more like it"
