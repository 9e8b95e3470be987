"""Totals in figures or in words: 25, twenty-five, a hundred and five."""

from rules.reading.language import CardWords, Kind, Said

_HUNDRED = 100
_LONGEST_FIGURE = 6


def total_at(words: list[str], at: int, language: CardWords) -> tuple[int, int] | None:
    """The longest total that begins here, and the place of the next word."""
    signs = ("-", *language.said(Said.MINUS))
    if at < len(words) and words[at] in signs and (found := _unsigned(words, at + 1, language)):
        return -found[0], found[1]
    return _unsigned(words, at, language)


def _unsigned(words: list[str], at: int, language: CardWords) -> tuple[int, int] | None:
    if at < len(words) and words[at].isdecimal() and len(words[at]) <= _LONGEST_FIGURE:
        return int(words[at]), at + 1
    numbers, ands = language.numbers, language.said(Said.AND)
    articles = language.small_words[Kind.ARTICLE].split()
    total, found, room = 0, None, None
    for end in range(at, len(words)):
        number, after = numbers.get(words[end]), numbers.get("".join(words[end + 1 : end + 2]), 0)
        if end == at and words[end] in articles and after < _HUNDRED:
            # "un punto" is 1, but "un cinque" is a card.
            is_points = "".join(words[at + 1 : at + 2]) in language.said(Said.POINTS)
            return (number, at + 1) if number and is_points else None
        if number is None:
            is_article = end == at and words[end] in articles
            is_link = words[end] == "-" or (words[end] in ands and total >= language.and_from)
            if is_article or (found and is_link and after):
                continue
            break
        if number in (_HUNDRED, 1000) and total % 1000 < 10:
            total += (total % 1000 or 1) * number - total % 1000
        elif room is None or 0 < number < room:
            total += number
        else:
            break
        # "twenty" leaves room for "five", and "fifteen" for nothing.
        is_teen = number == 0 or number % _HUNDRED == 10
        room = 0 if is_teen else next((n for n in (1000, _HUNDRED, 10) if number % n == 0), 0)
        found = total, end + 1
    return found
