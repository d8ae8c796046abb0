"""言い換え類義: a word, one option that means the same, and three that do not."""

from quizgen.items.interface import Kind
from quizgen.items.synonym import concealing, giveaways, making, text

KIND = Kind(
    title="言い換え類義",
    writer=making.Writer,
    recognises=lambda typing: True,
    parse=text.parse,
    follow_stem=text.follow_stem,
    layout=text.layout,
    conceal=concealing.conceal,
    is_given_away=giveaways.is_given_away,
    subjects=giveaways.subjects,
)
