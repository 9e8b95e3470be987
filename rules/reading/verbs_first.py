"""Italian and Spanish put the verb first: "ha chiuso Mia, Pilar 15"."""

from rules.game.scores import SITS_OUT
from rules.reading.language import Kind, Said
from rules.reading.mentions import Mention
from rules.reading.said_score import Sentence


def with_names_first(sentence: Sentence, mentions: list[Mention]) -> str:
    """The text, with each verb that is plainly the next player's put after that name."""
    text, is_turned = sentence.text, True
    starts, ends = [0, *(m.end for m in mentions)], [m.start for m in mentions]
    gaps = [*map(sentence.part_verb, map(range, starts, ends))]
    afters = [*(rest for rest, _ in gaps[1:]), range(starts[-1], len(sentence.words))]
    pieces, done = [], 0
    for mention, (before, verb), after in zip(mentions, gaps, afters, strict=False):
        opens = sentence.is_closed(before) if sentence.trimmed(before) else is_turned
        # In "bussa Mia, 4" the score is hers, unless scores come before names.
        has_score = opens and sentence.trimmed(after) and sentence.trimmed(afters[-1])
        is_spare = bool(verb) and (opens or _is_whole(sentence, before))
        is_turned = is_spare and bool(has_score or _needs(sentence, verb, after))
        if is_turned:
            name = sentence.typed(range(mention.start, mention.end))
            pieces += [text[done : sentence.spoken[verb.start].start], name, sentence.typed(verb)]
            done = sentence.spoken[mention.end - 1].end
    return " ".join([*pieces, text[done:]])


def _is_whole(sentence: Sentence, before: range) -> bool:
    """In "Mia zero ha chiuso Pilar" the verb may still be Mia's."""
    score = sentence.reads(before)
    _, own_verb = sentence.part_verb(sentence.trimmed(before))
    return score is not None and (score.points > 0 or bool(own_verb))


def _needs(sentence: Sentence, verb: range, after: range) -> bool:
    """Whether the name has no score of its own. "no juegan Mia y Pilar" is about both."""
    if sentence.trimmed(after):
        # "bussa Mia con 4".
        return sentence.says(after.start, Said.FILLER) and sentence.can_be(after.start, Kind.BREAK)
    has_and = any(sentence.says(at, Said.AND) for at in after)
    return not (has_and and sentence.reads(verb) == SITS_OUT)
