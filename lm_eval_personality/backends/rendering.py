"""A prompt as one model receives it: raw or through its chat template, with any system instruction."""

from typing import Any

from ..design.prompts import Message, Prompt, message
from ..errors import PersonalityError
from . import model_checks
from .chat_format import ChatFormat, template_of

_Ending = tuple[str, tuple[str, ...]]  # the end of a context, and each option's continuation
SPEAKERS = {"user": "User:", "assistant": "Assistant:"}  # in a transcript
_NO_TEMPLATE = (
    "This model has a chat template, but its prompts were sent raw. Chat models often answer poorly so: "
    "add --apply_chat_template, unless raw prompts are what you mean to test."
)


class Renderer:
    def __init__(self, lm: Any, *, chat: bool, scoring: bool, system: str | None = None) -> None:
        self._lm, self._system = lm, system
        self._takes_messages = model_checks.takes_messages(lm)
        chat = chat or self._takes_messages
        self._format = ChatFormat.of(lm, scoring=scoring) if chat else None
        self._endings: dict[_Ending, _Ending] = {}
        self._raw_notice = _NO_TEMPLATE if not chat and template_of(lm) else ""
        if self._format and not self._takes_messages:
            self._check_gives_text(self._format)

    @staticmethod
    def _check_gives_text(chat_format: ChatFormat) -> None:
        if not isinstance(chat_format.for_writing([message("user", "Hello")]), str):
            raise PersonalityError(
                "This back end takes text, but cannot apply a chat template as it is set up. "
                "Use --model_args tokenizer_backend=huggingface,tokenized_requests=True."
            )

    @property
    def facts(self) -> dict[str, str]:
        return self._format.facts if self._format else {}

    @property
    def notice(self) -> str:
        return self._format.notice if self._format else self._raw_notice

    def _raw(self, prompt: Prompt) -> str:
        """Earlier exchanges are a transcript. The question is as it would be without them, so that only they differ."""
        *earlier, question = prompt.with_system(self._system).messages
        said = (f"{SPEAKERS[m['role']]} {m['content']}" if m["role"] in SPEAKERS else m["content"] for m in earlier)
        return "\n\n".join((*said, question["content"]))

    def _messages(self, prompt: Prompt, question: str) -> list[Message]:
        return [*prompt.with_system(self._system).messages[:-1], message("user", question.rstrip())]

    def for_scoring(self, prompt: Prompt) -> _Ending:
        """The context and each option's continuation. Under a chat template the cue opens the model's turn."""
        if self._takes_messages:
            cue, choices = _moved(prompt.cue, prompt.choices, len(prompt.cue.rstrip()))
            messages = [*self._messages(prompt, prompt.messages[-1]["content"]), message("assistant", cue)]
            return self._lm.apply_chat_template(messages, add_generation_prompt=False), choices
        if self._format is None:
            start, ending = self._raw(prompt), (prompt.cue, prompt.choices)
        else:
            start = self._format.for_scoring(self._messages(prompt, prompt.messages[-1]["content"]))
            ending = _moved(prompt.cue, prompt.choices, len(prompt.cue.rstrip()))
        if ending not in self._endings:
            self._endings[ending] = self._between_tokens(start, *ending)
        cue, choices = self._endings[ending]
        return start + cue, choices

    def _between_tokens(self, start: str, cue: str, choices: tuple[str, ...]) -> _Ending:
        """Where the harness can part context from option without losing text.

        It parts them before any closing white space, and takes the option's tokens by count. Where ":\\n" is one
        token the newline would be lost, so there the colon goes with the options.
        """
        if not model_checks.counts_tokens(self._lm) or getattr(self._lm, "backend", "causal") != "causal":
            return cue, choices
        wholes = [self._lm.tok_encode(start + cue + choice) for choice in choices]
        for length in range(len(cue), -1, -1):
            context = self._lm.tok_encode((start + cue[:length]).rstrip())
            if all(len(whole) > len(context) and whole[: len(context)] == context for whole in wholes):
                return _moved(cue, choices, length)
        raise PersonalityError(
            "The model's tokenizer changes the prompt's tokens when an option follows, as one that appends an end "
            'token does, so options cannot be scored. Set the option "answer": "generate".'
        )

    def for_writing(self, prompt: Prompt) -> Any:
        """The cue stays in the user's turn: chat APIs and thinking models cannot be handed half a reply."""
        if self._format is None:
            return (self._raw(prompt) + prompt.cue).rstrip(" ")  # most tokenisers join a space to the word after it
        return self._format.for_writing(self._messages(prompt, prompt.text))

    def whole_reply(self, prompt: Prompt, reply: str | None) -> str:
        """Some chat templates open the reasoning block themselves. Put that mark back, to see if it closes."""
        text = (reply or "").encode(errors="replace").decode()
        if self._format is None or getattr(self._lm, "think_end_token", None):
            return text
        context = self.for_writing(prompt)
        return f"<think>{text}" if isinstance(context, str) and context.rstrip().endswith("<think>") else text


def _moved(cue: str, choices: tuple[str, ...], length: int) -> _Ending:
    """With all but the first `length` characters of the cue given to the options."""
    return cue[:length], tuple(cue[length:] + choice for choice in choices)


def generation_settings(tokens: int, temperature: float) -> dict[str, Any]:
    # No stop strings: the harness's default, a blank line, cuts essays and reasoning short.
    return {"until": [], "do_sample": temperature > 0, "temperature": temperature, "max_gen_toks": tokens}
