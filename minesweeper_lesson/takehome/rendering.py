"""The templates. Those for HTML escape every value."""

from ..checking.literal import literal
from ..render.templates import templates_of

_templates = templates_of(__package__)
_templates.filters["literal"] = literal


def render(template: str, /, **values: object) -> str:
    return _templates.get_template(f"{template}.jinja").render(values)
