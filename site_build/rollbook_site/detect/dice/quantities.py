"""Reads the name of a number that a roll depends on."""

from rollbook_site.detect.dice.tokens import CLAUSE, Words, kinds_of


def level_named(words: Words) -> str:
    """Reads "level", "caster level" or "slot level above 2nd"."""
    start = words.start
    for _ in range(3):
        if words.take("level"):
            if words.at("beyond") and (clause := CLAUSE.match(words.text, words.start)) and len(clause[1]) < 24:
                words.go_to(clause.end())
            return words.since(start)
        if words.at("count", "time") or not words.take("plain", "owner"):
            break
    return ""


def number_named(words: Words, is_doubtful: bool = False) -> str:
    """A name has a word like "modifier", a capital or an owner, as "poison" has not."""
    start = words.start
    words.take("part")
    owner = words.take("owner", "article")
    first = words.start
    if words.token == "number" and words.advance() and words.take("of") and words.skip("noun", most=2):
        return words.since(start)
    for _ in range(4):
        if words.take("score", "level"):
            words.skip("score")
            return words.since(start)
        if not words.take("plain", "capital"):
            break
    words.go_to(first)
    if (words.token.isupper() or owner or not is_doubtful) and words.skip("capital", most=3):
        if words.token == "or" and Words(words.text, words.end).at("capital"):
            words.advance()
            words.advance()
        return words.since(start)
    return words.since(start) if "owner" in kinds_of(owner) and words.skip("noun", most=2) else ""


def name_ending(before: list[str]) -> str:
    """The name that these tokens end with. They are nearest first."""
    kinds = [kinds_of(token) for token in before]
    if kinds[0].isdisjoint(("score", "level", "capital")) or "link" in kinds[0] or len(before[0]) < 2:
        return ""
    length = 2 if "score" in kinds[0] and "plain" in kinds[1] else 1
    while not kinds[length].isdisjoint(("owner", "whose", "part")):
        length += 1
    return " ".join(reversed(before[:length]))
