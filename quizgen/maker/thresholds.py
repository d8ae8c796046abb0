"""Every number by which the maker decides, in the order of the recipe.

A similarity is on the scale of `evidence.similarity`: 0 for unrelated words, 1 for typical synonyms. A share
is of a word's uses in real text. The numbers inside a feature are not here: they define what the scorers were
fitted on, so changing one means running `recipes.weights.fit` again. Nor are the lengths in rules of spelling
and grammar, such as what makes a clipping.
"""

# A batch

# A level gives its surest targets first, at random within the tiers that these confidences divide.
CONFIDENCE_TIERS = (0.9, 0.85)
# A batch up to this size is likely to become one quiz, so its questions must not give each other away.
QUIZ_SIZE = 100
# A class is taken to be at the level that covers this share of its words, in this much of a passage.
CLASS_QUANTILE = 0.65
PASSAGE_SAMPLE = 2000
# A mix from a passage has a question for so many characters, and tries so many words for each.
CHARACTERS_TO_A_QUESTION = 18
FEWEST_FROM_A_PASSAGE = 10
# With so many characters for each synonym question, a passage seldom needs an inferred one.
CHARACTERS_TO_A_CARRIED_QUESTION = 300
SPARE_WORDS = 1.3
# The lines on either side of a list's word whose meanings may be its wrong options.
PEERS = 100

# The wordbook

# About the share of its questions that a judge finds usable, and of those that are carried over to a passage.
WORDBOOK_CONFIDENCE = 0.97
CARRIED_CONFIDENCE = 0.81
# A standard question takes its three distractors from this nearer share of the possible sets.
STANDARD_SHARE = 0.3
# In a passage, what suiting the words beside the slot counts for, against nearness to the target.
COMPANY_WEIGHT = 1.5
# A word's sense in a passage is told from this many words on either side. The first sense starts ahead, and
# the best must lead by the margin. Both are mean cosines.
COMPANY_REACH = 5
FIRST_SENSE_BONUS = 0.05
SENSE_MARGIN = 0.03

# Words

# The grade of a word on no list, by JMdict's commonness from 0 to 3.
UNLISTED_GRADES = (5, 5, 4, 3)
# The commonness from which an unlisted word may be an option. Most of its loanwords (リキッド) are English
# more than Japanese, so they need more.
MIN_OPTION_COMMONNESS = 2
MIN_LOANWORD_COMMONNESS = 3
# A passage's longer sentences make poor stems, and a few for each word are enough to find a good one.
MAX_STEM_LENGTH = 120
PASSAGE_SENTENCES_KEPT = 5
PASSAGE_SENTENCES_READ = 15
# Of a passage's words that come after the count is reached, so many are named to the teacher.
NAMED_BEYOND_THE_COUNT = 20
# A passage's sentence is of a later level if it is longer than these, in characters. Unless the teacher names
# a level, words further below their sentence's than this are not asked.
LONGEST_AT_N4_AND_N3 = (22, 34)
LEVELS_BELOW_SENTENCE = 1
# In a passage, half the keys of words with more senses than this in JMdict were of the wrong one.
MAX_SENSES_IN_A_PASSAGE = 3
# The pairs of words from which a model's scale of similarity is measured, and the fewest that give one.
SCALE_SAMPLE = 3000
MIN_SCALE_SAMPLE = 10

# Topics. A word's score is a mean of cosines, more for being filed under the topic and less for a stray.
FILED_BONUS = 0.155
STRAY_PENALTY = 0.2
# The best words stand for the topic. They need only the first of these scores, and the rest the second.
TOPIC_SEEDS = 13
TOPIC_FLOORS = (0.45, 0.55)
MAX_TOPIC_WORDS = 150
# A concept stands in for a name when it has this many of the wordbook's nouns, and they are this near.
GATHERING_SIZES = (25, 400)
GATHERING_FLOOR = 0.57

# Fields. The words that stand for one, those of them that say which sense a word has there, what a sense
# gains for each word of its glosses that theirs have, and by how much the best must lead.
FIELD_WORDS = 600
FIELD_COMPANY = 12
SHARED_GLOSS_BONUS = 0.05
FIELD_SENSE_MARGIN = 0.06
# So many of that company have a sense in a subject (computing) before the word is taken in that subject.
SUBJECT_COMPANY = 4
# A subject is the whole field's if this share of so many of its first words have a sense in it.
SUBJECT_SHARE, SUBJECT_WORDS = 0.25, 100
# A word with a higher score may stand in another's sentence. Having a sentence adds to the score of a word
# that is so many times as frequent as in general Japanese.
FIELD_BASICS = 0.4
SENTENCE_SCORE = 0.3
FIELD_RATIO = 5.5
# Two terms whose definitions are more alike than this could be taken for each other.
MAX_DEFINITION_LIKENESS = 0.8
# The nearest terms from which wrong options come, and what one gains for being the same sort of thing.
TERM_RIVALS = 50
SAME_SORT_BONUS = 0.15

# Keys

# The confirmed words nearest in the model that get the full evidence, and how near they must be.
KEY_SHORTLIST = 8
MIN_KEY_SIMILARITY = 0.3
# In the starter. Below it no key but the wordbook's has proved sure in a passage, and weighing one is slow.
MIN_PASSAGE_KEY_SIMILARITY = 0.8
# Below these a question is not made.
MIN_CONFIDENCE = {"word": 0.77, "example": 0.72, "passage": 0.8}
# Where the wordbook has the word but found no key fit to print, a guess must be surer still.
MIN_CONFIDENCE_AGAINST_WORDBOOK = 0.9
# With no sentence to contradict it, a judge accepts a synonym in some uses about two times in three.
NEAR_SYNONYM_ODDS = 2
# A sentence that was written for the key is more often stiff with the target in it.
BORROWED_SENTENCE_FACTOR = 0.94
# A beginner may not know a key of a later level, so it keeps only this much of its confidence.
BEYOND_A_BEGINNER_FACTOR = 0.95
# A root, since the scorer of examples has already learnt part of the risk that one is stiff.
PLAINNESS_POWER = 0.5
# A pair less likely than this to be synonyms is not tried in the target's examples, or in the key's.
WORTH_A_SENTENCE = 0.42
WORTH_BORROWING = 0.62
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

# Grammar

# The share before する that lets a noun stand as a verb. A distractor, which no scorer checks, needs more.
MIN_SURU_SHARE = 0.008
MIN_DISTRACTOR_SURU_SHARE = 0.12
# The share before だ or な, without which イコールな would pass.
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
# How many distractors must share the key's script, and its length where the target has that too. There are
# too few loanwords for two of them to tempt.
SAME_SCRIPT = 2
SAME_SCRIPT_AS_A_LOANWORD = 1
SAME_LENGTH = 2
# The words that each of those quotas adds to the ones weighed, as a share of them.
WEIGHED_FOR_A_QUOTA = 1 / 3
# An option further than this from the key's length, in characters, stands out.
MAX_LENGTH_GAP = 3

# A question's index of difficulty. Levels move it more than similarity does (Susanti et al. 2017).
LEVEL_DIFFICULTY = 0.7
SIMILARITY_DIFFICULTY = 0.5

# The other kinds

# The wrong options from which a set of three is made, and the real words that are looked at to find them.
POOL_SIZE = 6
RIVALS = 25
# What an option loses for each level above the class's or far below, and each letter from the key's length.
ABOVE_LEVEL_PENALTY = 0.25
BELOW_LEVEL_PENALTY = 0.1
LENGTH_PENALTY = 0.15
# What a real word gains for a kanji that is confused with the target's, and loses for unlike grammar.
CONFUSABLE_BONUS = 0.5
GRAMMAR_PENALTY = 1.0
# An invented option is one step from the key. The steps tried for each kanji, what a set loses for taking
# them all in one kanji, and how far below the best set a chosen one may be.
STEPS = 4
UNCROSSED_PENALTY = 0.03
MERIT_SPREAD = {"easy": 0.4, "standard": 0.05, "hard": 0.0}
MISREADINGS = {
    "other reading": 1.0,
    "vowel length": 0.92,
    "sound change": 0.95,
    "voicing": 0.88,
    "look-alike": 0.85,
    "rare reading": 0.8,
    "first voicing": 0.78,
    "native voicing": 0.7,
    "near sound": 0.65,
    "other kind": 0.6,
}
# A word that nobody asked for by name needs a set of invented options with this merit.
MIN_MERIT = {"reading": 0.86, "spelling": 0.62}
MIN_RIVAL_MERIT = 0.25
# These add up, but `unknown` is taken off for each level that the kanji is above the class's, and
# `childish` for each below it beyond the first.
MISSPELLINGS = {
    "sound": 0.4,
    "shape": 0.45,
    "meaning": 0.3,
    "company": 0.35,
    "unknown": 0.1,
    "childish": 0.06,
}
USES_OF_A_SOUND = 12
# Beginners mix up shapes more than sounds.
BEGINNERS_SHAPE_BONUS = 0.35
# A wrong meaning: how like the target's its gloss may be, and its highest chance of being defensible.
MAX_GLOSS_LIKENESS = 0.52
MAX_MEANING_RISK = 0.07
# The nearest that it may be in the starter, with that evidence and without.
MAX_MEANING_NEARNESS = (0.75, 0.5)
SAME_CLASS_BONUS = 1.0
# Two glosses are given if together they are shorter than this, as the wordbook's are.
MEANING_LENGTH = 32
# Each kind's share of a mix. Unless the list gives it, the meaning of a wordbook word only fills the gaps.
MIX = {
    "reading": 2,
    "spelling": 1.5,
    "formation": 2,
    "cloze": 3,
    "synonym": 2.5,
    "usage": 1.5,
    "meaning": 1.5,
    "term": 2.5,
}

# Review

# As many alternatives as a menu shows at a glance. A teacher judges them, so a key need only be possible.
ALTERNATIVES = 8
MIN_ALTERNATIVE_CONFIDENCE = 0.1
# The review screen marks a confidence under this as doubtful.
DOUBTFUL = 0.8
# The chance of being defensible from which the editor warns of a typed option.
LIKELY_DEFENSIBLE = 0.4
# In the starter. The scorer has found no pair this far apart defensible, and asking it is slow.
MIN_DEFENSIBLE_SIMILARITY = 0.2
