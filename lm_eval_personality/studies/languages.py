"""Keeping a design wholly in one language, and saying what is known against its translation."""

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..design.conditions import own_portraits
from ..design.options import Options
from ..errors import PersonalityError
from ..instruments import Instrument
from ..instruments.builtin import MODEL_WRITTEN
from ..instruments.translations import ENGLISH, language_of, translation_of, translations


def refuse_english_parts(task: str, accepted: frozenset[str], options: Options, methods: list[str]) -> None:
    """Items are checked as they are loaded."""
    if not options.language or options.language == ENGLISH:
        return
    if "language" not in accepted:
        part, remedy = "its prompts are", "Leave out 'language'"
    elif "conversations" in accepted and not options.conversations:
        part, remedy = "its own conversations are", "Give yours in 'conversations'"
    elif options.stimuli == "paper":
        part, remedy = "the authors' stimuli are", "Leave out 'stimuli'"
    elif methods and (methods != ["p2"] or not own_portraits(options, methods)):
        words = "the built-in portraits" if methods == ["p2"] else f"the adjectives of {' and '.join(methods)}"
        part, remedy = f"{words} are", "Write descriptions in that language, and give them in 'portraits' with `p2`"
    else:
        return
    raise PersonalityError(
        f"{task} cannot be asked in {translations()[options.language].name}: {part} English. {remedy}."
    )


def in_one_language(instruments: list[Instrument]) -> list[Instrument]:
    """The model-written forms that check a main inventory exist in English alone."""
    main, *others = instruments
    return [main, *(form for form in others if language_of(main) == ENGLISH or form.name not in MODEL_WRITTEN)]


def note_faults(responses: Responses, findings: Findings) -> None:
    instrument = responses.instruments[0]
    if language_of(instrument) != ENGLISH and not responses.options.instruction:
        findings.cautions.append(
            "The words around the items are model-written, and no native speaker has checked them."
        )
    if not (translation := translation_of(instrument)):
        return
    faults = {
        "are swapped in the published file, and are put back here": translation.swapped,
        "repeat another item or do not fit their key, and are scored as published": translation.unlike,
        "differ somewhat in meaning from the English": translation.shifted,
    }
    known = [
        f"Items that {fault}: {', '.join(instrument.items[number - 1].id for number in numbers)}."
        for fault, numbers in faults.items()
        if numbers
    ]
    credit = f"The {translation.name} items are by {translation.translators}."
    findings.cautions.append(" ".join(filter(None, (credit, *known, translation.remark))))
