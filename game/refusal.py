"""The one error that Kosumi shows to people."""


class Refusal(Exception):
    """Bad input, explained in one line.

    The template stays apart from its fields so that it can be translated, and so that users'
    text is never read as a format string.
    """

    def __init__(self, template: str, /, **fields: object) -> None:
        super().__init__(template)
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return self.template.format(**self.fields)
