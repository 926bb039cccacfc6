"""Write the default config, both schemas and the manual's reference pages from the code.

Run it after changing a key, a docstring, a learner or a test: python -m conflearn.pipeline.reference
"""

import json
from collections.abc import Iterator
from typing import Any, get_args

import yaml

from conflearn.bundle import BUNDLE
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.documents import Document
from conflearn.pipeline.manual import reference_pages


def reference_files() -> dict[str, str]:
    """Each file's text, by its path in the checkout."""
    schemas = {
        f"workflow/schemas/{name}.schema.yaml": "# Written by conflearn.pipeline.reference, for editors.\n"
        + yaml.safe_dump(
            kind.model_json_schema(), sort_keys=False, default_flow_style=None, allow_unicode=True
        )
        for name, kind in (("config", Config), ("dataset", Descriptor))
    }
    config = [
        "# Every setting and its default. docs/methods.md says which ones the papers leave open.",
        *_settings(Config()),
    ]
    keys = [
        "# The keys of a descriptor\n",
        "[Describing a dataset](descriptor.md) shows how they fit together. `conflearn.load` takes the same "
        "keys.\n",
        "| Key | Default | Meaning |\n| --- | --- | --- |",
        *_keys(Descriptor),
    ]
    texts = {"config/config.yaml": "\n".join(config) + "\n", "docs/keys.md": "\n".join(keys) + "\n"}
    return schemas | texts | reference_pages()


def _plain(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_plain, value))}]"
    return (
        f"{value:g}" if isinstance(value, float) else value if isinstance(value, str) else json.dumps(value)
    )


def _settings(document: Document, indent: str = "") -> Iterator[str]:
    for name, value in document:
        description = type(document).model_fields[name].description
        if isinstance(value, Document):
            yield from (f"\n{indent}{name}: # {description}", *_settings(value, indent + "  "))
        else:
            yield f"{indent}{name}: {_plain(value)} # {description}"


def _keys(kind: type[Document], prefix: str = "") -> Iterator[str]:
    for name, field in ((name, field) for name, field in kind.model_fields.items() if field.description):
        nested = [
            each
            for each in (field.annotation, *get_args(field.annotation))
            if isinstance(each, type) and issubclass(each, Document)
        ]
        default, text = "required" if field.is_required() else "", str(field.description)
        if not (default or nested or field.default in (None, "", {}, ())):
            default = f"`{_plain(field.default)}`"
        yield f"| `{prefix}{name}` | {default} | {text[:1].upper()}{text[1:]}. |"
        for each in nested:
            yield from _keys(each, f"{prefix}{name}.")


if __name__ == "__main__":
    for path, text in reference_files().items():
        (BUNDLE / path).write_text(text, encoding="utf-8")
