"""The one way in which the package itself drives a model: whole tasks through the harness, and single prompts."""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lm_eval import evaluator
from lm_eval.utils import set_torch_seed

from ..backends import model_checks
from ..backends.cache import ResumingLM
from ..backends.cache_files import cache_files
from ..backends.identity import Identity, identity_of
from ..backends.output_layer import mend_stock_model
from ..backends.rendering import Renderer, generation_settings
from ..backends.request import Request
from ..backends.sampling import DRAW, draw_apart, draws_apart
from ..design.catalogue import spec_of, task_configs
from ..design.options import KEY
from ..design.prompts import Prompt
from ..errors import PersonalityError, log
from ..files import digest
from ..runs.results_file import new_results_path, results_heading, write_results
from ..runs.run import Run
from .task import PersonalityTask


def build_task(name: str, options: dict[str, Any], *, max_gen_toks: int | None = None) -> PersonalityTask:
    """It checks the options and finds the item text, so that mistakes show before a model loads."""
    config = task_configs()[spec_of(name).name]
    task = PersonalityTask(config | {"metadata": config["metadata"] | {KEY: options}})
    if max_gen_toks and task.config.generation_kwargs:
        task.set_config("generation_kwargs", {"max_gen_toks": max_gen_toks}, update=True)
    return task


class Driver:
    def __init__(
        self,
        lm: Any,
        name: str,
        *,
        apply_chat_template: bool = False,
        model_type: str = "",
        arguments: dict[str, Any] | None = None,
    ) -> None:
        mend_stock_model(lm)
        draw_apart(lm)
        self.lm, self.name, self.is_chat = lm, name, apply_chat_template or model_checks.takes_messages(lm)
        self.can_score = model_checks.gives_logprobs(lm)
        self._model_type, self._arguments = model_type or type(lm).__name__, (arguments or {}) | {"pretrained": name}

    @cached_property
    def _identity(self) -> Identity:
        return identity_of(self.lm)

    @property
    def settings(self) -> dict[str, Any]:
        """How the model was loaded, for the record of what it wrote."""
        heading = results_heading(self._model_type, self._arguments, chat=self.is_chat, system=None)
        versions = {name: value for name, value in heading.items() if name.endswith("_version")}
        weights = {"weights_hash": self._identity.weights} if self._identity.weights else {}
        return heading["config"] | weights | {"apply_chat_template": self.is_chat} | versions

    @cached_property
    def _writer(self) -> Renderer:
        writer = Renderer(self.lm, chat=self.is_chat, scoring=False)
        if writer.notice:
            log.warning("%s", writer.notice)
        return writer

    def run(
        self, tasks: Sequence[PersonalityTask], *, system: str | None, output: Path | None, resume: bool
    ) -> list[Run]:
        """Each task's responses are saved in `output` before they are analysed."""
        # Where the weights cannot be seen, the model may be another next time. Its cache then lasts until all is done.
        # A server's model is taken at its name within one output folder, so that a study can be extended.
        is_lasting = bool(self._identity.weights or (output and model_checks.is_a(self.lm, "ChatAPI", "TemplateAPI")))
        purpose = [] if is_lasting else [system, *((task.task_name, task.plan.saved_options) for task in tasks)]
        with ExitStack() as stack:
            folder = output if resume else Path(stack.enter_context(TemporaryDirectory()))
            files = stack.enter_context(cache_files(folder, digest(repr((self._identity.hash, purpose)))))
            cached = ResumingLM(self.lm, *files)
            stack.callback(cached.close)
            runs = [self._run(task, cached, system, output) for task in tasks]
        if not is_lasting and not any(run.has_server_errors for run in runs):
            for path in (files.own, *files.earlier):
                path.unlink(missing_ok=True)
        return runs

    def _run(self, task: PersonalityTask, cached: ResumingLM, system: str | None, output: Path | None) -> Run:
        name = task.task_name
        path = output and new_results_path(output, name, shard=task.plan.options.shard)
        heading = results_heading(self._model_type, self._arguments, chat=self.is_chat, system=system)
        heading["config"] |= self.lm.get_model_info() if hasattr(self.lm, "get_model_info") else {}

        def keep(content: dict[str, Any]) -> dict[str, Any]:
            if path:
                write_results(path, content | heading)
            return content | heading

        task.identity, task.keep_responses = self._identity, lambda content: (keep(content), path)
        results = evaluator.evaluate(
            cached,
            {"tasks": {name: task}, "groups": {}},
            bootstrap_iters=0,
            log_samples=False,
            system_instruction=system,
            apply_chat_template=self.is_chat,
        )
        assert task.run
        keep(results)
        return task.run

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        """The log-probability of each prompt's options."""
        if not self.can_score:
            raise PersonalityError("This command needs log-likelihoods, which chat back ends do not give.")
        rendered = list(map(Renderer(self.lm, chat=self.is_chat, scoring=True).for_scoring, prompts))
        model_checks.check_length(self.lm, [context for context, _ in rendered], model_checks.OPTION_TOKENS)
        requests = [
            Request("loglikelihood", {}, (context, choice), 0) for context, choices in rendered for choice in choices
        ]
        scores = iter(self.lm.loglikelihood(requests) if requests else [])
        by_prompt = [[float(score[0]) for score in islice(scores, len(prompt.choices))] for prompt in prompts]
        for logprobs in by_prompt:
            model_checks.check_probabilities(self.lm, logprobs)
        return by_prompt

    def write(self, prompts: Sequence[Prompt], *, tokens: int, temperature: float = 0.0, seed: int = 0) -> list[str]:
        contexts = [self._writer.for_writing(prompt) for prompt in prompts]
        model_checks.check_length(self.lm, contexts, tokens)
        settings = generation_settings(tokens, temperature)
        if temperature:
            set_torch_seed(seed)
            if model_checks.takes_seed(self.lm) or model_checks.is_a(self.lm, "ChatAPI"):
                settings["seed"] = zlib.crc32(str(seed).encode()) % 2**31
            if draws_apart(self.lm):
                settings[DRAW] = str(seed)
        requests = [Request("generate_until", {}, (context, dict(settings)), 0) for context in contexts]
        replies = self.lm.generate_until(requests) if requests else []
        return [self._writer.whole_reply(p, reply) for p, reply in zip(prompts, replies, strict=True)]
