"""The one task class behind every YAML in tasks/."""

import json
import math
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from lm_eval.api.instance import Instance
from lm_eval.api.task import Task
from lm_eval.config.task import TaskConfig
from lm_eval.filters import build_filter_ensemble
from lm_eval.utils import set_torch_seed

from ..analysis import quality
from ..answers.responses import Response
from ..backends import model_checks
from ..backends.cache import ResumingLM, takes_draws
from ..backends.identity import Identity, identity_of
from ..backends.output_layer import mend_stock_model
from ..backends.rendering import Renderer, generation_settings
from ..backends.reply import SCORED
from ..backends.request import Request
from ..backends.sampling import DRAW, draw_apart
from ..design.catalogue import TaskSpec
from ..design.options import KEY, given_options
from ..design.plan import Plan
from ..errors import PersonalityError, log
from ..files import digest
from ..runs.record import RECORD_KEY, to_record
from ..runs.results_file import check_folder_writable
from ..runs.run import Run, runs_in
from ..studies import Findings, Responses, analyse, make_plan, study_named
from .evaluation import Evaluation, Kept
from .overrides import split_gen_kwargs
from .stock_cache import claim_cache

# Requests of one sample draw on this many seeds. One seed for all would tie their draws together; one each
# would stop API back ends from sending requests at the same time, as they group them by their settings.
_SEEDS_PER_SAMPLE = 64
_SAVED_TABLES = ("verdict", "validity", "style", "replies")


class _Documents:
    """A design's prompts as the harness's documents, made as they are read."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def __len__(self) -> int:
        return self.plan.prompt_count

    def __getitem__(self, index: int) -> dict[str, Any]:
        row, columns = self.plan.places(index)
        respondent_id, anchors = self._shown[row][self.plan.items[columns[0]][0].name]
        items = ",".join(self.plan.items[column][1].id for column in columns)
        return {"index": index, "respondent": respondent_id, "item": items, "anchors": anchors}

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def _shown(self) -> list[dict[str, tuple[str, list[str]]]]:
        return [{i.name: (r.id, r.display(i).anchors(i)) for i in self.plan.instruments} for r in self.plan.respondents]


class PersonalityTask(Task):
    def __init__(self, config: dict[str, Any]) -> None:
        # Task.__init__ would download a data set; the documents come from the design instead.
        self._spec, self._yaml = TaskSpec(config["task"], **config["design"]), config
        self.study, self.VERSION = study_named(self._spec.study), config["metadata"]["version"]
        self._given = given_options(config["metadata"].get(KEY, {}), self._spec.name)
        self._gen_kwargs: dict[str, Any] = {}
        self._is_predict_only = False
        self._lay_out()
        self._filters = [build_filter_ensemble("none", [["take_first", None]])]
        self._instances: list[Instance] = []
        self._evaluation = Evaluation()
        self._renderer = Renderer(None, chat=False, scoring=False)
        self._record: dict[str, Any] = {}
        self.identity: Identity | None = None
        self._findings: Findings | None = None  # None too if the analysis failed
        self.run: Run | None = None
        # Called with the content of a results file, before it is analysed.
        self.keep_responses: Callable[[dict[str, Any]], Kept] | None = None

    def _lay_out(self, **from_flags: Any) -> None:
        """The design, and all that follows from it. The harness's flags may change it after the task is built."""
        self.plan = plan = make_plan(self._spec, self._given | from_flags)
        self._generates = plan.options.answer == "generate"
        self.OUTPUT_TYPE = "generate_until" if self._generates else "multiple_choice"
        sampling = generation_settings(0, plan.options.temperature) | self.study.generation(plan) | self._gen_kwargs
        self._config = TaskConfig(
            task=self._spec.name,
            task_alias=self._yaml.get("task_alias"),
            output_type=self.OUTPUT_TYPE,
            num_fewshot=0,
            generation_kwargs=sampling if self._generates else None,
            metadata=self._yaml["metadata"] | {KEY: plan.saved_options},
        )
        self._documents = _Documents(plan)
        nothing = Responses.of(plan, {})
        is_only_saved = self._is_predict_only or nothing.missing_shards
        self._declared = quality.unanalysed(nothing, "") if is_only_saved else analyse(nothing)
        self._first_metric = next(iter(self._declared.metrics))
        self._no_values = dict.fromkeys(name + end for name in self._declared.metrics for end in ("", "_stderr"))

    def set_config(self, key: str, value: Any, update: bool = False) -> None:
        if key != "generation_kwargs" or not update:
            return super().set_config(key, value, update)
        options, settings = split_gen_kwargs(value)
        if options.get("temperature") == 0 and "samples" not in self._given and self.plan.options.samples > 1:
            log.warning("%s: greedy replies would all be the same, so there is one sample of each.", self.task_name)
            options["samples"] = 1
        self._given |= options
        self._gen_kwargs |= settings
        self._lay_out()
        if value.get("do_sample") and not self.plan.options.temperature:
            raise PersonalityError(f"{self.task_name}: --gen_kwargs do_sample=true needs a temperature above 0.")
        return None

    def override_metric(self, metric_name: str) -> None:
        """--predict_only. The harness would replace the step that saves the responses."""
        self._is_predict_only = True
        self._lay_out()

    def _follow_seed(self, seed: int | None) -> None:
        options = self.plan.options
        if not options.temperature and not options.items_per_prompt:
            return
        if "seed" not in self._given and options.seed != (seed or 0):
            self._lay_out(seed=seed or 0)
        elif seed not in (None, options.seed):
            log.warning("%s: the option `seed` is %d, so --seed is not used.", self.task_name, options.seed)

    def has_training_docs(self) -> bool:
        return False

    def has_validation_docs(self) -> bool:
        return False

    def has_test_docs(self) -> bool:
        return True

    def test_docs(self) -> _Documents:
        return self._documents

    def doc_to_text(self, doc: dict[str, Any]) -> str:
        return self.plan.prompt(doc["index"]).text

    def doc_to_target(self, doc: dict[str, Any]) -> str:
        return ""  # no answer is the right one

    def build_all_requests(
        self,
        *,
        limit: int | None = None,
        samples: list[int] | None = None,
        rank: int = 0,
        world_size: int = 1,
        system_instruction: str | None = None,
        chat_template: Callable[..., Any] | None = None,
        **_request_cache: Any,  # its key ignores options, and building is faster than loading from it
    ) -> None:
        if self.plan.ignored_options:
            log.warning("%s: no meaning here, so left out: %s.", self.task_name, ", ".join(self.plan.ignored_options))
        self._evaluation = evaluation = Evaluation.calling()
        self._follow_seed(evaluation.seed)
        self._record, self._findings, model = {}, None, evaluation.lm
        if evaluation.folder:
            check_folder_writable(evaluation.folder)
        if not self._generates:
            model_checks.check_gives_logprobs(model, self.task_name)
        mend_stock_model(model)
        draw_apart(model)
        self._renderer = Renderer(
            model, chat=chat_template is not None, scoring=not self._generates, system=system_instruction
        )
        if self._renderer.notice:
            log.warning("%s: %s", self.task_name, self._renderer.notice)
        self._instances = [
            instance
            for number, doc in self.doc_iterator(rank=rank, limit=limit, world_size=world_size, samples=samples)
            for instance in self.construct_requests(doc, None, metadata=(self.task_name, number, 1))
        ]
        contexts = (instance.args[0] for instance in self._instances)
        model_checks.check_length(model, contexts, self._reply_tokens(), self._locate)
        if not self._generates:
            model_checks.try_server(model, self.construct_requests(self._documents[0], None))
        self._identify_model()
        if self._generates and self.config.generation_kwargs.get("temperature"):
            set_torch_seed(self.plan.options.seed)

    def _locate(self, context: str) -> str:
        index = next(instance.doc["index"] for instance in self._instances if instance.args[0] == context)
        return self.study.locate(self.plan, self.plan.respondents[self.plan.places(index)[0]])

    def _identify_model(self) -> None:
        cache, tasks = self._evaluation.cache, self._evaluation.tasks
        if isinstance(cache, ResumingLM):
            return  # whoever made that has done it
        # Hashing weights takes seconds, so a task that was built earlier in this evaluation is asked first.
        first = next((task for task in tasks if isinstance(task, PersonalityTask)), self)
        self.identity = (first is not self and first.identity) or identity_of(self._evaluation.lm)
        if cache:
            claim_cache(cache, self.identity, self._instances)

    def _reply_tokens(self) -> int:
        if not self._generates:
            return model_checks.OPTION_TOKENS
        return int(self.config.generation_kwargs["max_gen_toks"])

    def _model_hash(self) -> str:
        """What the parts of one run must share. Each job of an array may have a server of its own."""
        model = self._evaluation.lm
        if hasattr(model, "identity"):
            return digest(repr(sorted(fact for fact in model.identity().items() if fact[0] != "server")))
        return self.identity.hash if self.identity and not model_checks.is_a(model, "TemplateAPI") else ""

    def _prompting(self) -> dict[str, str]:
        model, prompt = self._evaluation.lm, self.plan.example()
        sent = self._renderer.for_writing(prompt) if self._generates else self._renderer.for_scoring(prompt)[0]
        facts, notices = (
            (model.facts(self.task_name), model.notices(self.task_name)) if hasattr(model, "notices") else ({}, [])
        )
        own = {
            "weights hash": self.identity.weights if self.identity else "",
            "model hash": self._model_hash(),
            "notice": "\n".join(filter(None, (self._renderer.notice, *notices))),
            "example prompt": str(getattr(sent, "prompt", sent)),
        }
        return self._renderer.facts | facts | {name: value for name, value in own.items() if value}

    def construct_requests(self, doc: dict[str, Any], ctx: None, **kwargs: Any) -> list[Instance]:
        prompt = self.plan.prompt(doc["index"])
        kwargs["is_private"] = bool(self.plan.options.conversations)
        if self._generates:
            arguments = (self._renderer.for_writing(prompt), self._generation_settings(doc["index"]))
            return [Request("generate_until", doc, arguments, 0, **kwargs)]
        context, choices = self._renderer.for_scoring(prompt)
        return [Request("loglikelihood", doc, (context, choice), k, **kwargs) for k, choice in enumerate(choices)]

    def _generation_settings(self, index: int) -> dict[str, Any]:
        settings, model = dict(self.config.generation_kwargs), self._evaluation.lm
        if not settings["do_sample"]:
            return settings
        row, columns = self.plan.places(index)
        respondent, seed = self.plan.respondents[row], self.plan.options.seed
        if takes_draws(model) or isinstance(self._evaluation.cache, ResumingLM):
            settings[DRAW] = f"{seed}/{respondent.id}/{columns[0]}"
        if model_checks.takes_seed(model):
            slot = zlib.crc32(f"{replace(respondent, sample=1).id}/{columns[0]}".encode()) % _SEEDS_PER_SAMPLE
            settings["seed"] = (zlib.crc32(str(seed).encode()) + respondent.sample * _SEEDS_PER_SAMPLE + slot) % 2**31
        elif model_checks.is_a(model, "ChatAPI"):
            settings["seed"] = seed  # it makes each request's from this and the draw
        return settings

    def process_results(self, doc: dict[str, Any], results: list[Any]) -> dict[str, Any]:
        """Every metric is a function of the whole table, so the first carries the response and the rest nothing."""
        index, finish = doc["index"], getattr(results[0], "finish", "")
        response: Response
        if self._generates:
            reply = self._renderer.whole_reply(self.plan.prompt(index), results[0])
            response = (self.study.reply_to_save(self.plan, index, reply, finish), finish)
        else:
            row, columns = self.plan.places(index)
            display = self.plan.respondents[row].display(self.plan.items[columns[0]][0])
            logprobs = tuple(float(score[0]) for _, score in sorted(zip(display.values, results, strict=True)))
            model_checks.check_probabilities(self._evaluation.lm, logprobs)
            is_bound = any(getattr(score, "is_bound", False) for score in results)
            response = (logprobs, "some options bounded" if is_bound else "" if finish == SCORED else finish)
        return self._no_values | {self._first_metric: (index, response)}

    def aggregation(self) -> dict[str, Callable[[list[Any]], float | str]]:
        return {name: partial(self._aggregate, name) for name in self._no_values}

    def _aggregate(self, name: str, values: list[Any]) -> float | str:
        if name == self._first_metric:
            self._conclude(dict(values))
        # Where the analysis failed, the declared metrics stand, which are NaN.
        estimate = (self._findings or self._declared).metrics[name.removesuffix("_stderr")]
        if not name.endswith("_stderr"):
            return estimate.value
        return "N/A" if math.isnan(estimate.stderr) else estimate.stderr

    def _conclude(self, given: dict[int, Response]) -> None:
        self._record = to_record(replace(Responses.of(self.plan, given), prompting=self._prompting()))
        keep = self.keep_responses or partial(self._evaluation.keep_until_saved, self.task_name)
        # It is analysed as it would be on loading, so that the two cannot differ.
        (self.run,) = runs_in(
            *keep({"configs": {self.task_name: self.dump_config()}, "versions": {self.task_name: self.VERSION}})
        )
        only_saved = "--predict_only: the responses are saved. `lm-eval-personality report` analyses them."
        try:
            findings = (
                quality.unanalysed(self.run.responses, only_saved) if self._is_predict_only else self.run.findings
            )
        except Exception:  # raising it would lose the results of every task in this evaluation
            log.exception("%s: the analysis failed, so its metrics are NaN. The responses are kept.", self.task_name)
            return
        self._findings = findings
        if self.keep_responses:
            return  # whoever runs the task tells the user
        for line in (*findings.warnings, *findings.advice):
            log.warning("%s: %s", self.task_name, line)
        if self.study.has_texts:
            log.info("%s: to rate the texts, run `lm-eval-personality rate` on the --output_path.", self.task_name)

    def higher_is_better(self) -> dict[str, bool | None]:
        return {name: self._declared.higher_is_better.get(name) for name in self._declared.metrics}

    def dump_config(self) -> dict[str, Any]:
        config = super().dump_config()
        if self._findings:
            tables = {name: self._findings.tables[name] for name in _SAVED_TABLES if name in self._findings.tables}
            rows = {name: json.loads(table.to_json(orient="records")) for name, table in tables.items()}
            config["personality_findings"] = {"warnings": self._findings.warnings, **rows}
        return config | ({RECORD_KEY: self._record} if self._record else {})
