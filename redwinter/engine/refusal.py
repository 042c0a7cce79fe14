"""Why something may not be done."""

from redwinter.engine.refusal_words import sentence_for


class Refusal:
    """A rule's number, a stable code and its figures. Few are ever read, so `reason` is worded on demand."""

    __slots__ = ("code", "figures", "rule")

    def __init__(self, rule: str, code: str, /, **figures: object) -> None:
        self.rule = rule
        self.code = code
        self.figures = figures

    @property
    def reason(self) -> str:
        return sentence_for(self.code, self.figures)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.rule, self.code, *sorted(self.figures.items())

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason

    def __repr__(self) -> str:
        return f"<Refusal {self.code}: {self}>"


class IllegalCommand(ValueError):
    """The engine refused a command, and nothing changed. `reason` is a sentence and `rule` its number."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason
        self.refusal = Refusal(rule, "other", text=reason)

    @classmethod
    def of(cls, refusal: Refusal) -> "IllegalCommand":
        error = cls(refusal.rule, refusal.reason)
        error.refusal = refusal
        return error

    @property
    def code(self) -> str:
        return self.refusal.code

    def __str__(self) -> str:
        return str(self.refusal)
