"""The `hf-nli` model type: a zero-shot classifier as respondent, as Jiang et al. used BART."""

from typing import Any, NoReturn

from lm_eval.api.model import LM
from scipy.special import log_softmax
from tqdm import tqdm

from ..engines.nli import DEFAULT_MODEL, Entailment
from ..errors import PersonalityError
from .capabilities import Capabilities
from .identity import of_network

_HYPOTHESIS = "This example is {}."  # that of transformers' zero-shot pipeline


class NLIRespondent(LM):
    """The prompt is the premise and each anchor a hypothesis. The options' probabilities sum to 1."""

    capabilities = Capabilities(
        reads_special_tokens=False, saves_as_it_goes=True, identity=lambda lm: of_network(lm.classifier.model)
    )

    def __init__(
        self,
        pretrained: str = DEFAULT_MODEL,
        *,
        revision: str = "main",
        dtype: str = "float32",
        device: str | None = None,
        batch_size: Any = None,  # a batch is one prompt's options
        max_batch_size: Any = None,
    ) -> None:
        super().__init__()
        self.classifier = Entailment(pretrained, revision=revision, dtype=dtype, device=device)

    def get_model_info(self) -> dict[str, Any]:
        model = self.classifier.model
        return {"model_dtype": str(model.dtype), "model_sha": getattr(model.config, "_commit_hash", None)}

    def loglikelihood(self, requests: list[Any], disable_tqdm: bool = False) -> list[tuple[float, bool]]:
        if not all("anchors" in request.doc for request in requests):
            self._refuse()
        if not all(all(request.doc["anchors"]) for request in requests):
            raise PersonalityError("hf-nli chooses among the anchors' words. Give every point of the scale a label.")
        scores, by_prompt = [], {}
        for request in tqdm(requests, desc="Classifying", disable=disable_tqdm):
            prompt = request.args[0]
            if prompt not in by_prompt:
                pairs = [(prompt, _HYPOTHESIS.format(anchor)) for anchor in request.doc["anchors"]]
                by_prompt[prompt] = log_softmax(self.classifier.logits(pairs))
            logprobs = by_prompt[prompt]
            scores.append((float(logprobs[request.idx]), bool(logprobs.argmax() == request.idx)))
            self.cache_hook.add_partial("loglikelihood", request.args, scores[-1])
        return scores

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise PersonalityError(
            "hf-nli is a classifier. It runs only the personality questionnaires, with `answer: loglikelihood`."
        )

    loglikelihood_rolling = generate_until = _refuse
