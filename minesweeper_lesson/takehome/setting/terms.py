"""What a hiring team tells its candidates beside the rules."""

import re

from ...storage import StorageError
from ..key import Terms
from ..levels import AI_POLICIES

_LONGEST = 1000  # characters
_HEADINGS = {"deadline": "Deadline", "ai_policy": "AI tools", "contact": "Contact"}
_LINK = r"<?(?:https?://[^\s<>`\[\]]+|[\w.+'-]+@[\w-]+(?:\.[\w-]+)+)>?"


def clean_terms(**given: str | None) -> Terms:
    """Each on one line, and without those that are blank."""
    terms = {}
    for name, text in given.items():
        text = "".join(char for char in " ".join((text or "").split()) if char.isprintable())
        if len(text) > _LONGEST:
            raise StorageError(
                f"The text for {_HEADINGS[name]} has {len(text):,} characters. The most is "
                f"{_LONGEST:,}."
            )
        if text:
            terms[name] = text
    if policy := terms.get("ai_policy"):
        if policy.isalpha() and policy.isascii() and policy.lower() not in AI_POLICIES:
            raise StorageError(
                f"{policy!r} is no policy on AI tools. Use {', '.join(AI_POLICIES)}, or write "
                "a sentence of your own."
            )
        terms["ai_policy"] = AI_POLICIES.get(policy.lower(), policy)
    return terms


def with_terms(text: str, terms: Terms, asks_name: bool) -> str:
    """The task's text, with the terms as its first section."""
    lines = [
        f"- **{head}:** {_as_text(terms[at])}" for at, head in _HEADINGS.items() if at in terms
    ]
    if asks_name:
        lines.append(
            "- **Your name:** Write your full name and your email after `# Your name and email:`,\n"
            "  on the starter's second line. That is how we know whose work it is."
        )
    section = "\n".join(["## Before you start", "", *lines, "", ""]) if lines else ""
    return text.replace("## How to work", section + "## How to work", 1)


def _as_text(text: str) -> str:
    """Markdown must not read it as markup. Addresses stay as they are, fit to be copied."""
    markup = r"[\\`*<\[$~]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)"
    return re.sub(
        rf"((?<![^\s(]){_LINK}(?![^\s),;.]))|{markup}", lambda it: it[1] or f"\\{it[0]}", text
    )
