"""The words of a student's page. Each point has several wordings, so that neighbours do not get the same page."""

STRENGTHS = {
    "quotation": (
        "You back up your point with someone's exact words: “{quotation}”",
        "You quote to support what you say: “{quotation}”",
        "A quotation gives your reader evidence here: “{quotation}”",
        "You bring in a source's own words: “{quotation}”",
    ),
    "other-side": (
        "You think about what other people might say: “{quotation}”",
        "You give another point of view a hearing: “{quotation}”",
        "You look at the question from another side: “{quotation}”",
        "You raise a view that someone else may hold: “{quotation}”",
    ),
    "example": (
        "You give an example to show what you mean: “{quotation}”",
        "An example makes your point easier to picture: “{quotation}”",
        "You follow a point with an example: “{quotation}”",
        "You help your reader with an example here: “{quotation}”",
    ),
    "reason": (
        "You give a reason for what you say: “{quotation}”",
        "You tell your reader why, not only what: “{quotation}”",
        "You explain your thinking here: “{quotation}”",
        "You link a point to its reason: “{quotation}”",
    ),
    "contrast": (
        "You weigh one idea against another: “{quotation}”",
        "You show that there is more than one thing to consider: “{quotation}”",
        "You use a contrast to sharpen your point: “{quotation}”",
        "You set two ideas side by side here: “{quotation}”",
    ),
    "signpost": (
        "You signal where your writing is going: “{quotation}”",
        "A linking phrase helps your reader to follow you: “{quotation}”",
        "You mark the step to your next point: “{quotation}”",
        "You guide your reader through your ideas: “{quotation}”",
    ),
    "position": (
        "You say where you stand: “{quotation}”",
        "Your reader knows what you think: “{quotation}”",
        "You put your own view into words: “{quotation}”",
        "You take a position: “{quotation}”",
    ),
    "start": (
        "You have an opening to build on: “{quotation}”",
        "You have made a start that you can develop: “{quotation}”",
        "Your first words give you something to work from: “{quotation}”",
        "You have put down a first idea: “{quotation}”",
    ),
}

NEXT_STEPS = {
    "spelling": (
        "In “{quotation}” change “{word}” to “{right}”, then write the word from memory.",
        "You wrote “{word}” for “{right}” in “{quotation}” – correct it, and add it to your own spelling list.",
        "Look again at “{word}” in “{quotation}” – the spelling you need is “{right}”.",
        "Proofread one word at a time, starting with “{quotation}” where “{word}” should be “{right}”.",
    ),
    "long-sentence": (
        "The sentence that starts “{quotation}” runs to {count} words, so split it where a new idea begins.",
        "Read “{quotation}” aloud to its end, and break its {count} words into sentences where you take a breath.",
        "Your reader has to hold {count} words at once in “{quotation}” – turn it into two or three sentences.",
        "Give each idea its own sentence in the {count} words that begin “{quotation}”",
    ),
    "overused": (
        "You use “{word}” {count} times, as in “{quotation}” – try {remedy}.",
        "In “{quotation}” you have one of {count} uses of “{word}”; try {remedy}.",
        "Cut your {count} uses of “{word}” by half, starting with “{quotation}” where you could try {remedy}.",
        "“{word}” comes up {count} times, so in “{quotation}” try {remedy}.",
    ),
    "capitals": (
        "In “{quotation}” write “{right}” with a capital letter, then check the rest of your essay for the same slip.",
        "Change “{word}” to “{right}” in “{quotation}” and look for other missing capitals.",
        "Read through once just for capital letters, starting with “{word}” in “{quotation}”",
        "“{quotation}” needs a capital on “{right}”, and it is not the only place that needs one.",
    ),
    "one-paragraph": (
        "Break your essay into paragraphs, starting a new one at “{quotation}”",
        "You move to a new point at “{quotation}” – show that with a new paragraph.",
        "Give each main point its own paragraph, such as one that opens with “{quotation}”",
        "Your essay is one long block, so give your reader a paragraph break before “{quotation}”",
    ),
    "openings": (
        "Four sentences in a row open with “{word}”, so find a new way to begin “{quotation}”",
        "Start “{quotation}” with a time, a place or a reason, since its neighbours also open with “{word}”.",
        "Vary your openings: “{quotation}” is one of a run of sentences that begin with “{word}”.",
        "Rewrite “{quotation}” so that it does not begin with “{word}” like the sentences around it.",
    ),
    "choppy": (
        "Try joining “{quotation}” into one sentence that shows how the two ideas connect.",
        "“{quotation}” begins a run of short sentences, so link two of them with a joining word.",
        "Vary your sentence length by combining “{quotation}” into one.",
        "Your reader stops and starts at “{quotation}” – join some of the short sentences there.",
    ),
    "repeated": (
        "You wrote “{quotation}” more than once, so replace the repeat with a new detail or example.",
        "Instead of repeating “{quotation}”, say it in fresh words or take the idea further.",
        "The words “{quotation}” come back unchanged: keep them once, and use the space for something new.",
        "Swap the second “{quotation}” for a point that you have not made yet.",
    ),
    "weak": (
        "Find the slip in “{quotation}”, then rewrite it so that it says exactly what you mean.",
        "“{quotation}” does less work than your other sentences, so try it again in clearer, more exact words.",
        "Read “{quotation}” aloud, decide what your reader should learn from it, and write it again.",
        "Make “{quotation}” as clear and specific as your best sentence.",
    ),
    "ideas": (
        "After “{quotation}” add a sentence or two of detail that shows what you mean.",
        "Take “{quotation}” further by adding a specific example or detail.",
        "Imagine a reader asking “how?” or “why?” after “{quotation}” and write your answer there.",
        "Build on “{quotation}” with one more fact, example or explanation.",
    ),
    "order": (
        "Check that “{quotation}” leads on from what comes before it, and add a linking phrase if it does not.",
        "Show your reader how “{quotation}” connects to your main idea.",
        "List your points in order, then decide whether “{quotation}” is in the best place.",
        "Make the step into “{quotation}” easy to follow by pointing back to the idea before it.",
    ),
    "words": (
        "Choose the vaguest word in “{quotation}” and replace it with a more exact one.",
        "Try two other ways of wording “{quotation}” and keep the more precise.",
        "Find a stronger verb or a more specific noun for “{quotation}”",
        "Underline the plainest word in “{quotation}” and look for one that says more.",
    ),
    "sentences": (
        "Rewrite “{quotation}” with its parts in a different order, and keep whichever reads more smoothly.",
        "Read “{quotation}” aloud with the sentence before it, and reshape it if the two sound alike.",
        "Try opening “{quotation}” in a different way, to vary your rhythm.",
        "Say “{quotation}” aloud and smooth out any place where you stumble.",
    ),
    "accuracy": (
        "Proofread slowly for grammar and punctuation, beginning with “{quotation}”",
        "Read “{quotation}” aloud exactly as it is written, check its verbs and commas, then do the same for the rest.",
        "Check “{quotation}” word by word, then give every other sentence the same care.",
        "Starting at “{quotation}” read one sentence at a time, looking only at grammar and punctuation.",
    ),
    "ending": (
        "You finish with “{quotation}” – try another ending that tells your reader why it all matters.",
        "Ask what your reader should remember after “{quotation}” and make sure that your last lines say it.",
        "Set your ending, “{quotation}”, beside your opening, and make it add something new.",
        "Try following “{quotation}” with one closing thought that looks ahead.",
    ),
    "opening": (
        "You open with “{quotation}” – write a different first sentence, and keep the one that draws a reader in.",
        "Check that a stranger would know your main idea soon after “{quotation}”",
        "Try putting a striking detail or a question before “{quotation}”",
        "Reread your opening, “{quotation}”, and make it promise what your essay goes on to deliver.",
    ),
}

STRONG_TRAIT = "{trait} stands out among your skills in this piece."
WEAK_TRAIT = "{trait} is the area with most room to grow: "
