"""The HTML templates. Everything in them is escaped unless it is marked safe."""

from typing import Any

import jinja2

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("spacy_absa.analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "number": "{:,}".format,
    "signed_percent": "{:+.0%}".format,
    "fixed": lambda value, sign="": "–" if value is None else format(value, f"{sign}.2f"),
}
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render_page(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)
