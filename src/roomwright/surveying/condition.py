"""The small language of `--where`. It is parsed here, and never handed to Python.

either  = both {"or" both}
both    = test {"and" test}
test    = "not" test | "(" either ")" | "has" "(" NAME ")" | value SIGN value {SIGN value}
value   = NUMBER | FIGURE
"""

import operator
import re
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple, NoReturn

from roomwright.errors import BadInput
from roomwright.surveying.measures import MEASURES
from roomwright.themes.near import nearest

MOST_LENGTH = 2_000
MOST_DEPTH = 32

Figures = Mapping[str, float]
Test = Callable[[Figures, Container[str]], bool]

_SIGNS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
_NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_TOKEN = re.compile(r"""[<>=!]=|"[^"]*"|'[^']*'|[\w.][\w.-]*|\S""")


class Condition(NamedTuple):
    """A test of a floor's figures and of the names, in lower case, that its rooms answer to."""

    test: Test
    names: dict[str, str]
    """What it asks `has` about: each name in lower case, and as it was typed."""


def parse_condition(text: str) -> Condition:
    """Read a condition.

    >>> condition = parse_condition("2 <= loops <= 4 and not has(LAB)")
    >>> condition.test({"loops": 3}, {"vat"}), condition.test({"loops": 3}, {"lab"})
    (True, False)
    """
    if not isinstance(text, str) or len(text) > MOST_LENGTH:
        raise BadInput(f"--where must be text of at most {MOST_LENGTH:,} characters. Shorten it.")
    parser = _Parser(text)
    test = parser.either(0)
    if parser.token:
        parser.refuse('"and", "or" or the end')
    return Condition(test, parser.names)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: dict[str, str] = {}
        self._tokens = _TOKEN.finditer(text)
        self.token = ""
        self.column = 0
        self.advance()

    def advance(self) -> str:
        passed, found = self.token, next(self._tokens, None)
        self.token, self.column = (found[0], found.start()) if found else ("", len(self.text))
        return passed

    def take(self, word: str) -> bool:
        return self.token.lower() == word and bool(self.advance())

    def need(self, word: str) -> None:
        if not self.take(word):
            self.refuse(f'"{word}"')

    def refuse(
        self, wanted: str, cure: str = 'Write it like "loops>=3 and route>120".'
    ) -> NoReturn:
        found = repr(self.token[:40]) if self.token else "the end"
        raise BadInput(f"--where, column {self.column + 1}: expected {wanted}, not {found}. {cure}")

    def either(self, depth: int) -> Test:
        tests = [self.both(depth)]
        while self.take("or"):
            tests.append(self.both(depth))
        return lambda figures, names: any(test(figures, names) for test in tests)

    def both(self, depth: int) -> Test:
        tests = [self.test(depth)]
        while self.take("and"):
            tests.append(self.test(depth))
        return lambda figures, names: all(test(figures, names) for test in tests)

    def test(self, depth: int) -> Test:
        if depth > MOST_DEPTH:
            raise BadInput(f"--where nests over {MOST_DEPTH} levels deep. Flatten it.")
        if self.take("not"):
            inner = self.test(depth + 1)
            return lambda figures, names: not inner(figures, names)
        if self.take("("):
            inner = self.either(depth + 1)
            self.need(")")
            return inner
        return self.has() if self.take("has") else self.comparison()

    def has(self) -> Test:
        self.need("(")
        quoted = len(self.token) > 2 and self.token[0] in "\"'"
        if not (quoted or re.match(r"\w", self.token)):
            self.refuse("a kind, a role or a room's id", 'Write has(LAB) or has("GUARD ROOM").')
        typed = self.advance()[1:-1] if quoted else self.advance()
        self.need(")")
        name = typed.lower()
        self.names[name] = typed
        return lambda figures, names: name in names

    def comparison(self) -> Test:
        values, signs = [self.value()], []
        while self.token in _SIGNS:
            signs.append(_SIGNS[self.advance()])
            values.append(self.value())
        if not signs:
            self.refuse("one of < <= = != >= >")

        def test(figures: Figures, names: Container[str]) -> bool:
            numbers = [figures[value] if isinstance(value, str) else value for value in values]
            return all(sign(*numbers[i : i + 2]) for i, sign in enumerate(signs))

        return test

    def value(self) -> str | float:
        if _NUMBER.fullmatch(self.token):
            return float(self.advance())
        if self.token.lower() not in MEASURES:
            near = nearest(self.token.lower(), MEASURES)
            cure = f"Did you mean {near}?" if near else f"The figures are {', '.join(MEASURES)}."
            self.refuse("a figure or a number", cure)
        return self.advance().lower()
