"""A frozen, instruction-tuned encoder and decoder that is asked whether a passage bears out a claim."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from learners.encoder import int8
from learners.encoder.windows import Text, pieces_of

ANSWERS = ("yes", "Yes", "no", "No")
ANSWER_DEPTH = 0.75  # of the decoder. Its last layers hold little but the answer itself
BATCH = 16
MOST_PIECES = 256


class Entailment:
    """A question's spans are the subject and the filler in the passage, the two in the claim, and the claim."""

    def __init__(self, model: Any, tokenizer: Any, *, in_int8: bool) -> None:
        self.model, self.tokenizer = model.eval().requires_grad_(False), tokenizer
        tokenizer.truncation_side = "left"  # the claim comes last
        for part in (model.get_encoder(), model.get_decoder()):
            part.set_attn_implementation("eager")  # which is as fast on texts this short
        pieces = [ids[0] for ids in tokenizer(list(ANSWERS), add_special_tokens=False)["input_ids"]]
        answers = nn.Linear(model.config.hidden_size, len(pieces), bias=False)
        answers.weight = nn.Parameter(model.get_output_embeddings().weight[pieces], requires_grad=False)
        if in_int8 and model.device.type == "cpu" and int8.is_supported():
            for part in (model.get_encoder(), model.get_decoder()):
                int8.quantize(part)
                for layer in part.modules():
                    if isinstance(layer, int8.Int8Linear):
                        layer.register_buffer("weight", None)  # T5 looks at its type
        model.set_output_embeddings(answers)

    def __call__(self, questions: Sequence[Text]) -> dict[str, np.ndarray]:
        """For each question the log-`odds` of yes, and `vectors`: the encoder's of each span, and the decoder's."""
        encoded = self.tokenizer(
            [question.string for question in questions],
            return_offsets_mapping=True,
            split_special_tokens=True,  # "</s>" in a document is text
            truncation=True,
            max_length=MOST_PIECES,
        )
        ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
        spans = [pieces_of(question, np.array(own)) for question, own in zip(questions, offsets, strict=True)]
        order = np.argsort(list(map(len, ids)), kind="stable")
        with torch.inference_mode():
            batches = (order[start : start + BATCH] for start in range(0, len(order), BATCH))
            read = [self._read([ids[at] for at in batch], np.array([spans[at] for at in batch])) for batch in batches]
        return {name: torch.cat([each[name] for each in read]).cpu().numpy()[np.argsort(order)] for name in read[0]}

    def _read(self, pieces: list[list[int]], spans: np.ndarray) -> dict[str, Tensor]:
        device, config = self.model.device, self.model.config
        batch = self.tokenizer.pad({"input_ids": pieces}, return_tensors="pt").to(device)
        output = self.model(
            **batch,
            decoder_input_ids=torch.full((len(pieces), 1), config.decoder_start_token_id, device=device),
            output_hidden_states=True,
            use_cache=False,
        )
        starts, stops = torch.as_tensor(spans, device=device)[..., None].unbind(1)
        places = torch.arange(batch["input_ids"].shape[1], device=device)
        means = ((places >= starts) & (places < stops)) / (stops - starts)  # over the pieces of each span
        yes, no = (each.logsumexp(1) for each in output.logits[:, 0].chunk(2, dim=1))
        answer = output.decoder_hidden_states[round(ANSWER_DEPTH * (len(output.decoder_hidden_states) - 1))][:, 0]
        vectors = (means @ _normalised(output.encoder_last_hidden_state)).flatten(1), _normalised(answer)
        return {"odds": (yes - no)[:, None], "vectors": torch.cat(vectors, dim=1)}


def _normalised(states: Tensor) -> Tensor:
    return nn.functional.rms_norm(states, states.shape[-1:])
