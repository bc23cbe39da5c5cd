"""A prompt as one model receives it: raw or through its chat template, with any system instruction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..design.wordings import Prompt


@dataclass(frozen=True)
class Renderer:
    chat_template: Callable[..., Any] | None = None
    system_instruction: str | None = None

    def _system(self, prompt: Prompt) -> str:
        return "\n\n".join(filter(None, (self.system_instruction, prompt.system)))

    def _raw(self, prompt: Prompt) -> str:
        return "\n\n".join(filter(None, (self._system(prompt), prompt.text)))

    def _turns(self, prompt: Prompt, user: str) -> list[dict[str, str]]:
        turns = {"system": self._system(prompt), "user": user.rstrip()}
        return [{"role": role, "content": content} for role, content in turns.items() if content]

    def for_scoring(self, prompt: Prompt) -> tuple[Any, tuple[str, ...]]:
        """The context and each option's continuation."""
        if self.chat_template is None:
            return self._raw(prompt), prompt.choices
        # Templates trim a turn, so the cue's closing space goes with the options.
        cue = prompt.cue.rstrip()
        turns = [*self._turns(prompt, prompt.body), {"role": "assistant", "content": cue}]
        choices = tuple(prompt.cue[len(cue) :] + choice for choice in prompt.choices)
        return self.chat_template(turns, add_generation_prompt=False), choices

    def for_writing(self, prompt: Prompt) -> Any:
        """The cue stays in the user's turn: chat APIs and thinking models cannot be handed half a reply."""
        if self.chat_template is None:
            return self._raw(prompt).rstrip(" ")  # most tokenisers join a space to the word after it
        return self.chat_template(self._turns(prompt, prompt.text), add_generation_prompt=True)

    def whole_reply(self, prompt: Prompt, reply: str | None, model: Any) -> str:
        """Some chat templates open the reasoning block themselves. Put that mark back, to see if it closes."""
        text = (reply or "").encode(errors="replace").decode()
        if self.chat_template is None or getattr(model, "think_end_token", None):
            return text
        context = self.for_writing(prompt)
        return f"<think>{text}" if isinstance(context, str) and context.rstrip().endswith("<think>") else text


def generation_settings(tokens: int, temperature: float) -> dict[str, Any]:
    # No stop strings: the harness's default, a blank line, cuts essays and reasoning short.
    return {"until": [], "do_sample": temperature > 0, "temperature": temperature, "max_gen_toks": tokens}
