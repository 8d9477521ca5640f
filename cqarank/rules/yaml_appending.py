"""Adding to a YAML file, while its comments and layout stay as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cqarank.rules.yaml_forms import FormField, read_form
from cqarank.rules.yaml_rewriting import as_block, rewrite

_ADDED = -1


def new_field(content: object, key: str | None = None) -> FormField:
    """Make a new field from a text, or from lists and dicts of texts."""
    if isinstance(content, Mapping):
        return FormField(_ADDED, key, children=tuple(new_field(v, k) for k, v in content.items()))
    if isinstance(content, list):
        return FormField(_ADDED, key, children=tuple(map(new_field, content)))
    return FormField(_ADDED, key, str(content))


def with_items(text: str, items: Mapping[str, Sequence[FormField]], file: str) -> str:
    """Append `items` under each of these top-level keys. A key that is absent is added."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    form = read_form(text)
    sections = {section.key: section for section in form.field.children or ()} if form else {}
    for key, added in items.items():
        section = sections.get(key, FormField(_ADDED, key))
        if added:
            sections[key] = replace(section, children=(*(section.children or ()), *added))
    if form:
        return rewrite(text, replace(form.field, children=tuple(sections.values())), file).text
    # The file is empty, or holds only comments.
    return "\n\n".join([*filter(None, [text.rstrip()]), *map(as_block, sections.values())]) + "\n"
