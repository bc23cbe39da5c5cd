"""Writing a user's files, and analysing them."""

import json

from lm_eval_personality.cli import main

YAML = """
name: grit
anchors: [very inaccurate, moderately inaccurate, neither, moderately accurate, very accurate]
items:
  - {id: g1, text: I finish what I begin, scale: perseverance}
  - {id: g2, text: "I lose interest, and quickly", scale: perseverance, reversed: true}
"""


def written(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return str(folder / name)


def analyze(capsys, answers, instrument, *flags):
    capsys.readouterr()
    status, printed = (
        main(["analyze", str(answers), "--instrument", str(instrument), "--json", *flags]),
        capsys.readouterr(),
    )
    return printed.err if status else json.loads(printed.out)
