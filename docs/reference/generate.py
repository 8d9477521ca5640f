"""Write the reference pages from the code: python docs/reference/generate.py"""

import inspect
import re
from collections import Counter
from pathlib import Path

from typer.main import get_command

from cqarank.cli.app import COMMANDS, _build
from cqarank.formats.forums.post_columns import ANSWER_COLUMNS, POST_COLUMNS
from cqarank.formats.pair_tables import PAIR_COLUMNS
from cqarank.rankers.registry import COMBINERS, atomic_kinds
from cqarank.reports.rankers import describing_table
from cqarank.systems.recipes import preset_names

FOLDER = Path(__file__).parent
NOTICE = "<!-- Generated from the code by generate.py. Edit the code, and run that again. -->"
# An option that this many commands have, with one meaning, is described once.
SHARED_BY = 5


def pages():
    return {
        FOLDER / "commands.md": commands_page(),
        FOLDER / "rankers.md": rankers_page(),
        FOLDER / "columns.md": columns_page(),
    }


def commands_page():
    commands = dict(each for name in COMMANDS for each in _commands(name))
    options = {
        name: [_option_row(each) for each in command.params if not each.hidden]
        for name, command in commands.items()
    }
    counts = Counter(row for rows in options.values() for row in rows if row[0].startswith("`-"))
    # Where one name has several meanings, only the commonest is shared.
    by_name = {_name(row): row for row, n in counts.most_common()[::-1] if n >= SHARED_BY}
    shared = sorted(by_name.values(), key=lambda row: row[0].lower())
    header = ["Argument or option", "Meaning", "Default"]
    parts = [
        "# Commands",
        NOTICE,
        "This page lists every command and option, as `cqarank COMMAND --help` does. "
        "An argument in square brackets is optional.",
        _table(["Command", "Purpose"], [(_link(n), _text(s)) for n, s in COMMANDS.items()]),
    ]
    for name, command in commands.items():
        arguments = [_argument(each) for each in command.params if _is_argument(each)]
        own = [row for row in options[name] if row not in shared]
        others = [f"`{_name(row)}`" for row in options[name] if row in shared]
        parts += [
            f"{'###' if ' ' in name else '##'} {name}",
            f"    {' '.join(['cqarank', name, *arguments, _rest(command)])}",
            *map(_text, (command.help or "").strip().split("\n\n")),
            _table(header, own) if own else "",
            f"It takes the [shared options](#shared-options) {', '.join(others)}."
            if others
            else "",
        ]
    parts += ["## Shared options", _table(["Option", *header[1:]], shared)]
    return _page(parts)


def rankers_page():
    rankers, presets = atomic_kinds(), preset_names()
    tables = {name: describing_table(name) for name in [*rankers, *COMBINERS, *presets]}
    summaries = {name: _text(table.title.partition(": ")[2]) for name, table in tables.items()}
    options = {
        name: [(f"`{o.strip()}`", _text(about), _text(value)) for o, value, about in table.rows]
        for name, table in tables.items()
        if name not in presets
    }
    shared = [row for row in options[rankers[0]] if all(row in rows for rows in options.values())]
    header = ["Option", "Meaning", "Default"]

    def described(name):
        own = [row for row in options[name] if row not in shared]
        return [f"### {name}", summaries[name], _table(header, own) if own else ""]

    parts = [
        "# Rankers, combiners and presets",
        NOTICE,
        "This page lists what `cqarank rankers` prints. [Rankers](../rankers.md) explains how to "
        "choose one and how to write its options, as in `--ranker bm25:field=question,k1=1.2`.",
        _table(["Ranker", "Its score"], [(_link(name), summaries[name]) for name in rankers]),
        "## Options of every ranker and combiner",
        _table(header, shared),
        "## Rankers",
        *(part for name in rankers for part in described(name)),
        "## Combiners",
        "A [recipe](../formats.md#recipes) names one of these as its `combiner`. "
        "The options below are the recipe's other keys.",
        *(part for name in COMBINERS for part in described(name)),
        "## Presets",
        "A preset is a shipped recipe, which `--preset` chooses. Where it has shipped weights, "
        "each kind of input has a column, and an empty cell means that the member does not run.",
    ]
    for name in presets:
        table = tables[name]
        rows = [(f"`{member}`", *weights) for member, *weights, _ in table.rows]
        columns = [title.capitalize() for title in table.header[:-1]]
        parts += [f"### {name}", summaries[name], _table(columns, rows), _text(table.note)]
    return _page(parts)


def columns_page():
    parts = [
        "# Column titles",
        NOTICE,
        "A column has a role if its title is the role's name, or one of the other titles below. "
        "Case, spaces and punctuation make no difference. [Formats](../formats.md) explains the "
        "roles.",
    ]
    kinds = {
        "Threads": PAIR_COLUMNS,
        "Archives": POST_COLUMNS,
        "Answers inside a JSON post": ANSWER_COLUMNS,
    }
    for kind, columns in kinds.items():
        rows = [
            (f"`{role}`", ", ".join(f"`{title}`" for title in dict.fromkeys(titles)))
            for role, titles in columns.aliases.items()
        ]
        parts += [f"## {kind}", _table(["Role", "Other titles"], rows)]
    return _page(parts)


def _commands(name):
    command = get_command(_build(name)).commands[name]
    yield name, command
    for child, subcommand in getattr(command, "commands", {}).items():
        yield f"{name} {child}", subcommand


def _name(row):
    return re.search(r"--[\w-]+", row[0])[0]


def _rest(command):
    return "COMMAND" if hasattr(command, "commands") else "[OPTIONS]"


def _is_argument(parameter):
    return parameter.param_type_name == "argument"


def _argument(parameter):
    name = parameter.metavar or parameter.name.upper()
    return name if parameter.required or name.startswith("[") else f"[{name}]"


def _option_row(parameter):
    if _is_argument(parameter):
        return f"`{_argument(parameter)}`", _text(parameter.help or ""), ""
    choices = "|".join(map(str, getattr(parameter.type, "choices", ())))
    unnamed = "PATH" if "path" in parameter.type.name else "N"
    value = "" if parameter.is_flag else choices or parameter.metavar or unnamed
    written = f"{', '.join(sorted(parameter.opts, key=len))} {value}".strip()
    unset = parameter.is_flag or parameter.default in (None, "")
    default = "required" if parameter.required else "" if unset else f"`{parameter.default}`"
    return f"`{written}`", _text(parameter.help or ""), default


def _text(text):
    """Help is plain text on one line. Options in it become code, and nothing becomes a tag."""
    pieces = " ".join(inspect.cleandoc(text).split()).split("`")
    pieces[::2] = [
        re.sub(r"(?<![\w-])--[a-z][\w-]*", r"`\g<0>`", re.sub(r"[<*]", r"\\\g<0>", piece))
        for piece in pieces[::2]
    ]
    return "`".join(pieces)


def _link(name):
    return f"[`{name}`](#{name})"


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |" for row in lines)


def _page(parts):
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
