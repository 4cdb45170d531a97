"""Translations, shared by the window and the figures. The English text is the key."""

import json
from importlib.resources import files

from game.refusal import Refusal

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue: dict[str, str] = {}


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _language
    _language = language
    _catalogue.clear()
    if language != "en":
        for part in (files("assets") / "translations" / language).iterdir():
            if part.name.endswith(".json"):
                _catalogue.update(json.loads(part.read_bytes()))


def tr(template: str, /, **fields: object) -> str:
    """The template in the current language, with its {fields} filled in."""
    filled = {name: explain(it) if isinstance(it, Refusal) else it for name, it in fields.items()}
    return _catalogue.get(template, template).format(**filled)


def explain(refusal: Refusal) -> str:
    return tr(refusal.template, **refusal.fields)
