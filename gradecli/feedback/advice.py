"""The words of a student's page, at or below the reading level of a twelve-year-old.

A next step has a title and several wordings, so that neighbours do not get the same page. Each is read after the
student's own words, and is worded to be useful even where the model has misread them.
"""

STRENGTHS = {
    "position": "Here you tell your reader just where you stand:",
    "claim": "Here you give your reader a clear point to follow:",
    "evidence": "Here you use an example to back up a point:",
    "conclusion": "Your ending leaves your reader with a clear view:",
    "why": "Here you back up what you say with a reason:",
    "detail": "Here you add a detail that helps to make your point:",
    "sentence": "These words are clear, and they keep to your topic:",
    "answers": "You think about what the other side might say, and you answer it.",
    "both-sides": "You take a side, and you also bring in what other people may think.",
    "map": "You give your view and list your reasons at the start, so we know what is to come.",
    "shape": "You take a side, and then give each of your main points a paragraph of its own.",
    "stand": "You tell your reader what you think in your opening.",
    "stand-why": "You say what you think in your opening, and you give a reason for it right away.",
    "frame": "Your work has a start, a middle and an end, each in its own place.",
    "returns": "Your ending comes back to the view that you gave at the start, which holds it all together.",
    "explains": "You quote the text, and then you say in your own words what it shows.",
    "quotes": "You go back to the text and bring in a quote from it.",
    "facts": "You have picked out facts from the text that you can build on.",
    "someone": "You tell of your {who}, and a real case like that helps your reader to see what you mean.",
    "own-life": "You draw on your own life, which helps to make your ideas real.",
    "examples": "You give examples to show what you mean.",
    "depth": "You take time over your points, and you back them up with reasons and details.",
    "signposts": "You use link words like {word} to help your reader find the way.",
    "question": "You open with a question, which is a good way to draw your reader in.",
    "view": "You tell your reader what you think.",
    "text": "You go back to the text, and you put some of its ideas to use.",
    "example": "You give an example to help show what you mean.",
    "paragraphs": "You set your ideas out in paragraphs, which is a help to your reader.",
    "details": "You have things to say on this topic, and you fill them out with details.",
    "draft": "You had a go at a hard task, and you got your ideas on the page. Now you have a draft to build on.",
    "reasons": "You do not just say what you think. You try to show why.",
}
PARTS = {
    "opening": "From your opening",
    "next": "Next paragraph",
    "last": "Near the end",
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
        "Show why your side wins",
        "You bring up the other side here. Add a fact or a real case that shows why you are still right.",
    ),
    "conclusion": (
        "Finish with a full ending",
        "Your essay stops here. Add a last paragraph that sums up your view and your main reasons.",
        "After this, add a closing paragraph. Give your view in new words, and say why it matters.",
    ),
    "short-ending": (
        "Build up your ending",
        "Your last paragraph is short. Give your view, your best reasons, and why it all matters.",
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
    "doubled": (
        "Take out the second copy",
        "A long part of your work, from here, is on the page twice. Keep the better copy, and cut the other.",
    ),
    "paragraphs": (
        "Use paragraphs",
        "From here on, your work is one block. Mark each place where a new idea starts. Give your opening, each "
        "main idea and your ending a paragraph of its own.",
        "Your work starts here and goes on in one block. List its main ideas. Put the lines about each idea "
        "together, and make each group a paragraph.",
    ),
    "long-paragraph": (
        "Split this long paragraph",
        "The one that starts here has {count} words. Jot down the ideas in it. Start a new paragraph where you "
        "move from one to the next.",
    ),
    "long-sentence": (
        "Split this long sentence",
        "This runs for {count} words. Read it out loud. Put a full stop where each idea ends.",
        "Your reader has to hold {count} words at once here. Break it up so that each sentence has one main idea.",
        "There are {count} words in this one. Find where each idea ends, and end the sentence there.",
    ),
    "overused": (
        "Vary your words",
        "You use “{word}” {count} times. In some of those places, try {remedy}.",
    ),
    "support": (
        "Show it with a real case",
        "Make the point of this paragraph easy to believe. Add one exact fact or example that shows it. Then say "
        "what that proves.",
        "Help your reader to see the point of this paragraph. Give one exact case, from your life or from what "
        "you have read. Then tie it to your view.",
    ),
    "short-paragraph": (
        "Take this point further",
        "The paragraph that starts here gets less room than your fullest one. Add one more real case or fact. Then "
        "say how it proves your view.",
    ),
    "cite": (
        "Back it up from the text",
        "Find two lines in the text that help to prove this. Copy each one in quote marks. Then say in your own "
        "words what it shows.",
    ),
    "quote": (
        "Give the exact words",
        "You point to the text here. Copy the words that help you most, in quote marks. Then say in your own "
        "words what they show.",
    ),
    "develop": (
        "Say why it matters",
        "What should your reader take from this? Add a line that says what it shows, and tie it to your main idea.",
        "Stay with this idea for two more sentences. Say why it matters, and what you think of it.",
    ),
    "reason": (
        "Build your case",
        "Why should your reader agree with this? Pick your two best reasons. Give each a full paragraph: the "
        "reason, an example, and what it shows.",
    ),
    "challenge": (
        "Test your case",
        "What is the very best reason to doubt this? Make sure that it gets a full paragraph: what they would say, "
        "what is fair in it, and why you are still right.",
        "Ask a friend to argue with this. Is their best point in your essay? Give it room, and answer it with a fact "
        "or a real case.",
    ),
    "scene": (
        "Slow down here",
        "Help your reader to picture this. Add what could be seen or heard.",
        "Stay in this moment for two more sentences. What did people do, say or feel?",
        "Add one small, exact detail here to bring it to life.",
    ),
    "rewrite": (
        "Fix the slips, one sentence at a time",
        "Start with this one. Read it out loud, just as it is on the page. Is each word the one you meant? Check "
        "{focus} too. Then write a clean copy.",
        "Point at each word as you read this out loud. Check {focus}, and look for a wrong or lost word. Then write "
        "it again.",
    ),
    "sum-up": (
        "Pull it together",
        "You stop here. Add a line or two that sums up your view and your best reasons.",
        "After this, close with your main idea in new words. Remind your reader why you hold it.",
    ),
    "ending": (
        "Try a new last line",
        "This is how you end. Try a second way that links back to your first lines. Then pick the one that works best.",
        "You draw to a close here. Write a second way to end, and read both out loud. Keep the one you like best.",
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
        "This is how you start. Say your main ideas out loud. Then write them in four short lines. Start them “I "
        "think”, “One reason is”, “For example” and “This shows”. Check these with your teacher, and build your "
        "next draft from them.",
    ),
    "second-reason": (
        "Give your case more room",
        "This needs more proof. Build two full middle paragraphs. Give each its own reason and a real example.",
    ),
    "so-what": (
        "Say what your example shows",
        "This paragraph ends on your example. Add a line that starts “This shows that”, and tie it to your view.",
    ),
    "own-words": (
        "Use more of your own words",
        "Quotes take up a lot of room in this part. Cut this one to the few words you need most. Then say what "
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
        "Start with this line, which has more than one word to fix. Point at each word, and look up any that seem "
        "odd. Do the same for the rest, and keep a list of the words to learn.",
    ),
    "fragment": (
        "Finish the thought",
        "This starts with “Because”, and it is only half of a thought. Join it to the sentence that it explains. "
        "Then check your other sentences that start this way.",
    ),
    "formal": (
        "Write it, don't chat it",
        "Words like {word} are fine in a chat, but not in an essay. Find each one, and write it out in full.",
    ),
    "group": (
        "Turn your lines into paragraphs",
        "Much of your work is in single lines, like this one. Sort them by idea. Join each group into one "
        "paragraph of full sentences, with the main point first. Cut what you say twice.",
    ),
    "shape": (
        "Give it a clear shape",
        "You stop here. Plan your next draft in four paragraphs: your view, one for each of two reasons, and an "
        "ending.",
    ),
    "one-side": (
        "Make it plain which side wins",
        "You look at both sides here. Which one wins? Say so in one line at the start, and again at the end. Each "
        "time you give a point for the other side, say why yours is still stronger.",
    ),
    "two-views": (
        "Make it plain which side you are on",
        "Before this you wrote “{other}” The two seem to pull different ways. Keep the one that you mean. If the "
        "other is what some people say, tell your reader so, and answer it.",
    ),
    "argue": (
        "Say what you think",
        "From here on, you mostly tell what the text says. What is your own answer to the task? Put it in your "
        "first lines. Then use the facts from the text to prove it.",
    ),
    "late-view": (
        "Be this clear from the start",
        "Your view is plain here, near the end. Hold it up to your first lines, and make them just as plain. Then "
        "check that each part in between is on the same side.",
    ),
    "opening": (
        "Add an opening",
        "You go straight to your first reason. Put a short paragraph before it that names the topic and gives "
        "your view.",
    ),
    "long-opening": (
        "Get to your point sooner",
        "Your reader waits {count} words for this. Which of the lines before it do you need least? Try your "
        "opening without them.",
    ),
    "labels": (
        "Take out your planning labels",
        "Labels like this are good for a plan, but not for the essay. Cut them, and start each part with a full "
        "sentence that gives its point.",
    ),
    "rude-word": (
        "Check this word",
        "Did you mean a word that sounds like “{word}”? Spelt this way, it is a rude word. Look up the one that you "
        "want, and fix it each time.",
    ),
    "unfinished": (
        "Finish it",
        "Your work stops here, in the middle of a sentence. Finish the thought. Then close with your view and your "
        "best reasons.",
    ),
    "weakest": (
        "Push this part further",
        "Read this as someone who is not yet sure. They will ask “How do you know?” and “Why does it matter?” Answer "
        "both in a line or two of your own, right after it.",
        "Take this idea one step on. Say in your own words what would come of it, and for whom. Then tie that to "
        "your view.",
    ),
    "sharpen": (
        "Sharpen your opening",
        "Your opening starts here. Pick out the line in it that comes nearest to your answer. Make that line do more: "
        "say just what you think, and your best reason for it.",
    ),
    "preview": (
        "Say what is to come",
        "Here is your view. Follow it with one line that names your main reasons, in the order that you take them up.",
    ),
    "same-start": (
        "Start in new ways",
        "This is one of {count} sentences that start with “{word}”. Join some of them to the line before, and give "
        "some a new start.",
    ),
    "trim": (
        "Say it in fewer words",
        "The paragraph that starts here has {count} words. Try it with a fifth fewer. Keep your best proof, and cut "
        "any words that say a thing twice. Then see which way hits harder.",
    ),
    "lead-in": (
        "Lead your reader in",
        "You go straight to your view, which is clear. Put a line or two before it for a reader who has not seen "
        "the task. What is it all about, and why should they care?",
    ),
    "tell-back": (
        "Try it on a reader",
        "Show a friend the task, and read them your work. Ask them to tell you your answer and your reasons. Where "
        "they get lost, or are not won over, add a line that says why, or a real case.",
    ),
    "vague": (
        "Name what you mean",
        "“{word}” leaves your reader to guess. Name what you have in mind, or cut it.",
    ),
    "shouting": (
        "Turn off the capitals",
        "Your work is in capitals, which makes it hard to read. Keep them for names, the word “I” and the start of "
        "a sentence.",
    ),
    "story": (
        "Say what it all shows",
        "You tell what took place, and you stop here. What is your own answer to the task? Say it near the start, "
        "and end by saying how all this proves it.",
    ),
}

SAME_AGAIN, AND_THIS = "Next, try the same where you see {labels}.", "Do the same here."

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
WITHIN = "In “{quotation}” {change}"
CORRECTION = "change “{wrong}” to “{right}”"
LOOK_UP = "check how to spell “{wrong}”"
COMMA = "add a comma after “{wrong}”"
ONE_MORE, MORE = "check the other one marked {letter}", "check the other {count} marked {letter}"
UNMARKED = "look for any more like it"
