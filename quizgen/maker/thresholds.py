"""Every number by which the maker decides, in the order of the recipe.

A similarity is on the scale of `evidence.similarity`: 0 for unrelated words, 1 for typical synonyms. A share
is of a word's uses in real text. The numbers inside a feature are not here: they define what the scorers were
fitted on, so changing one means running `recipes.weights.fit` again.
"""

# A batch

# A level gives its surest targets first, at random within the tiers that these confidences divide.
CONFIDENCE_TIERS = (0.85, 0.78)
# A batch up to this size is likely to become one quiz, so its questions must not give each other away.
QUIZ_SIZE = 100
# The exam always gives a sentence, so few questions of a quiz may go without.
MAX_BARE_SHARE = 0.28

# Words

# A passage's longer sentences make poor stems, and a few for each word are enough to find a good one.
MAX_STEM_LENGTH = 120
PASSAGE_SENTENCES_KEPT = 5
# The pairs of words from which a model's scale of similarity is measured, and the fewest that give one.
SCALE_SAMPLE = 3000
MIN_SCALE_SAMPLE = 10

# Keys

# The confirmed words nearest in the model that get the full evidence, and how near they must be.
KEY_SHORTLIST = 8
MIN_KEY_SIMILARITY = 0.3
# Below these a question is not made. At each, judges pass about four questions in five.
MIN_CONFIDENCE = {"word": 0.74, "example": 0.7, "composed": 0.64, "passage": 0.68}
# With no sentence to contradict it, a judge accepts a synonym in some uses about two times in three.
NEAR_SYNONYM_ODDS = 2
# A sentence that was written for the key is more often stiff with the target in it.
BORROWED_SENTENCE_FACTOR = 0.94
# A beginner may not know a key of a later level, so it keeps only this much of its confidence.
BEYOND_A_BEGINNER_FACTOR = 0.95
# A root, since the scorer of examples has already learnt part of the risk that one is stiff.
PLAINNESS_POWER = 0.5
# A pair less likely than this to be synonyms is not tried in the target's examples, the key's, or our own.
WORTH_A_SENTENCE = 0.42
WORTH_BORROWING = 0.62
WORTH_COMPOSING = 0.52
# What the choice between keys gives up in confidence to have a sentence, and to have an easier word.
SENTENCE_BONUS = 0.25
HARDER_KEY_PENALTY = 0.05
# How far the chosen model, where it differs from the starter, moves the choice among sure keys.
MODEL_WEIGHT = 0.2
# The further keys that are tried when the best has no distractors, with a sentence and without.
SENTENCES_TRIED = 3
BARE_KEYS_TRIED = 2

# Sentences

# Of a word's examples, how many are read and how many kept. The rest seldom hold a better one.
EXAMPLES_READ = 40
EXAMPLES_KEPT = 8
# The count from which real text attests a pair: it holds the examples themselves, and their kin twice.
ATTESTED = 4
# Composed sentences under this chance of being natural were usable 58% of the time.
MIN_NATURAL = 0.76
# Of a word's clauses, how many are read, how many of those are written out, and how many are kept.
CLAUSES_READ = 600
CLAUSES_TRIED = 60
CLAUSES_KEPT = 24
# A shorter sentence gives no context.
MIN_COMPOSED_LENGTH = 8
# An adverb commoner than this (もう, やはり) leans on what was said before.
MAX_ADVERB_COUNT = 8000
# A verb that follows 彼は or the like this often is something that people do.
MIN_PERSONAL = 0.002
# One that follows を more often than this cannot do without an object.
MAX_OBJECTS = 0.3
# One that takes ている this often describes a state: 持っている, 似ている.
MIN_ONGOING = 0.17
# A noun that opens a clause by itself less often than this wants その.
MIN_BARE_NOUN = 0.2
# A noun whose habits are this like a person's is one.
MIN_PERSON_LIKENESS = 0.5

# Grammar

# The share before する that lets a noun stand as a verb. A distractor, which no scorer checks, needs more.
MIN_SURU_SHARE = 0.008
MIN_DISTRACTOR_SURU_SHARE = 0.12
# The shares before a verb, and before だ or な, without which 重要に and イコールな would pass.
MIN_ADVERBIAL_SHARE = 0.15
MIN_COPULA_SHARE = 0.25
# A distractor takes the slot's particle this often, and this part as often as the target and the key do.
MIN_PARTICLE_SHARE = 0.04
MIN_PARTICLE_RATIO = 0.4
# JMdict gives no voice for a noun that takes する, but the share of its uses after を shows it.
FEW_OBJECTS = 0.04
MANY_OBJECTS = 0.25
# An adverb is printed with と or に if it has that share of its uses.
ADVERB_PARTICLE_SHARE = 0.6

# Distractors

# The most similar to the target or the key that a distractor may be. The band reaches down from there as far
# as it must to hold the words counted below, but not below the floor, or this part of an easy ceiling.
CEILINGS = {"easy": 0.35, "standard": 0.85, "hard": 1.0}
FLOOR = 0.15
FLOOR_OF_CEILING = 0.25
# How many words join the band for being near, on the topic, like the key or target to look at, or siblings.
NEAREST = 30
ON_TOPIC = 25
LOOK_ALIKES = 15
SIBLINGS = 10
# What makes a word near. The target counts most, since that is the word which the learner half knows.
TARGET_WEIGHT = 0.6
KEY_WEIGHT = 0.4
HABITS_WEIGHT = 0.25
TOPIC_WEIGHT = 0.4
# Rarer words have no counts to check their grammar by.
MIN_DISTRACTOR_COUNT = 20
# A distractor more levels than this below the key is too easy to tempt.
MAX_LEVELS_BELOW_KEY = 3
# The highest chance that a distractor is defensible or ungrammatical, and what that chance weighs against
# its chance of tempting. By temptation alone, 13% would be a second answer.
MAX_RISK = 0.07
FAULT_COST = 7
# A word less likely than this to tempt is absurd beside the key, and so points to it.
MIN_TEMPTING = 0.1
# How many words of the band get the full evidence, at first and if those make no set of three.
WEIGHED = (9, 36)
# The words tried for each place of a set, which bounds the search.
TRIED_FOR_A_PLACE = 4
# The spread of the seed's say in a word's merit.
LUCK = 0.02
# Being a sibling concept in WordNet counts for this much more chance of tempting.
SIBLING_BONUS = 0.1
# An option further than this from the key's length, in characters, stands out.
MAX_LENGTH_GAP = 3

# A question's index of difficulty. Levels move it more than similarity does (Susanti et al. 2017).
LEVEL_DIFFICULTY = 0.7
SIMILARITY_DIFFICULTY = 0.5

# Review

# As many alternatives as a menu shows at a glance. A teacher judges them, so a key need only be possible.
ALTERNATIVES = 8
MIN_ALTERNATIVE_CONFIDENCE = 0.1
# The chance of being defensible from which the editor warns of a typed option.
LIKELY_DEFENSIBLE = 0.4
