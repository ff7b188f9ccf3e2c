"""The characters or numbers that a phrase lists, such as "lowercase English letters, '.' and '*'"."""

import re

from visualizer.judge.rules.terms import Unread

_LOWER, _UPPER, _DIGITS = "'a'-'z'", "'A'-'Z'", "'0'-'9'"
_LETTERS = r"(?:english |latin )?(?:letters?|characters?|alphabets?)"
_CLASSES = {
    r"(?:english )?(?:(?:lower[- ]?(?:case)? (?:and|or|and/or) upper"
    rf"|upper[- ]?(?:case)? (?:and|or|and/or) lower)[- ]?case) {_LETTERS}"
    r"|大小写的?(?:英文)?字母|(?:大写|小写)[和或与](?:大写|小写)的?(?:英文)?字母": f"{_LOWER}, {_UPPER}",
    rf"(?:english )?lower[- ]?case(?: {_LETTERS})?|小写的?(?:英文|英语)?字[母符]|英文小写字母"
    r"|英小文字": _LOWER,
    rf"(?:english )?upper[- ]?case(?: {_LETTERS})?|大写的?(?:英文|英语)?字[母符]|英文大写字母"
    r"|英大文字": _UPPER,
    r"english letters?|英文字母": f"{_LOWER}, {_UPPER}",
}
_ONE = r"""(?:'[^']'|"[^"]"|[A-Za-z\d](?![A-Za-z\d]))"""
_RANGE = re.compile(rf"\[?({_ONE}) ?(?:-|to|through|到|至|から|~) ?({_ONE})\]?")
_QUOTED = re.compile(r"""'([^']+)'|"([^"]+)\"""")
_NUMBER = re.compile(r"-?\d+(?![A-Za-z\d])")
_BARE = re.compile(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])|[!-/:-@\[-`{-~]")
_DIGIT_WORD = re.compile(r"(?:decimal |numerical )?digits?\b|数字", re.IGNORECASE)
_SPACE_WORD = re.compile(r"spaces?\b|空格", re.IGNORECASE)
_FILLER = re.compile(
    r"[ ,]+|\(inclusive\)"
    r"|(?:and|or|either|only|the|from|of|one|characters?|letters?|values?|integers?|an?(?= [a-z]{3}))\b"
    r"|要么是?|就是|不是|或者?是?|以及|和|与|及|字符|字母|从|的数(?!字)|之间|之一|中的一个|的|または"
    r"|か|と|および|のいずれか|のみ",
    re.IGNORECASE,
)


def options_in(phrase: str, as_text: bool) -> str:
    """Returns them in the notation. Raises Unread if any word is left over."""
    options: list[str] = []
    has_digit_word = False
    position = 0
    while position < len(phrase):
        classes = (
            (re.compile(words, re.IGNORECASE).match(phrase, position), one) for words, one in _CLASSES.items()
        )
        if named := next(((found, one) for found, one in classes if found), None):
            found: re.Match[str] | None = named[0]
            options.append(named[1])
        elif found := _RANGE.match(phrase, position):
            first, last = (one[len(one) // 2] for one in found.groups())
            if not as_text and not (first + last).isdigit():
                raise Unread
            options += [f"{first!r}-{last!r}"] if as_text else map(str, range(int(first), int(last) + 1))
        elif found := _QUOTED.match(phrase, position):
            options.append(repr(found[1] or found[2]) if as_text else found[1] or found[2])
        elif found := _DIGIT_WORD.match(phrase, position):
            has_digit_word = True
        elif found := _SPACE_WORD.match(phrase, position):
            options.append("' '")
        elif found := _FILLER.match(phrase, position):
            pass
        elif found := _NUMBER.match(phrase, position) or _BARE.match(phrase, position):
            if found[0] in "()" and options and len(phrase) > 12:
                raise Unread  # an aside, and not two more characters
            options.append(repr(found[0]) if as_text else found[0])
        if not found:
            raise Unread
        position = found.end()
    # "Digits '0' and '1'" lists its digits, and "digits and '*'" means all ten.
    if has_digit_word and not any(character.isdigit() for option in options for character in option):
        options.append(_DIGITS if as_text else ", ".join("0123456789"))
    if not options:
        raise Unread
    return "{" + ", ".join(options) + "}"
